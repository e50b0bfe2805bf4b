"""The devices at hand: which one is in use, what is held on them, and what their keys mean."""

from collections.abc import Mapping
from typing import Any, Protocol

from game.input.bindings import DEFAULTS, Keymap, changed
from game.input.labels import Labels
from game.input.navigation import MOVE_OF, MOVE_OF_ACTION
from game.input.pads import Pads


class Chosen(Protocol):
    values: dict[str, Any]


class Devices:
    def __init__(self, settings: Chosen, keyboards: Mapping[str, Keymap], in_use: str) -> None:
        """`keyboards` are the keymaps that modes bring, besides the usual ones."""
        self._settings = settings
        self.defaults = {"keyboard": DEFAULTS["keyboard"], **keyboards, **DEFAULTS}
        self.pads = Pads()
        self.labels = Labels()
        self.in_use = in_use  # The keyboard, touch or a pad. Hints follow it.
        self.held: dict[tuple[str, str], float] = {}  # A device and a code, and since when.

    @property
    def on_pad(self) -> bool:
        return self.pads.named(self.in_use) is not None

    def keymap_name(self, device: str) -> str:
        """Each pad has its own bindings: `pad:MODEL#2` is the second of that model."""
        pad = self.pads.named(device)
        return f"pad:{pad.model}#{self.pads.twin_number(pad)}" if pad else "pad"

    def changes(self, name: str) -> dict[str, list[str]]:
        """A pad that has none of its own has its model's."""
        values = self._settings.values
        return dict(values.get(f"keys.{name}", values.get(f"keys.{name.rpartition('#')[0]}", {})))

    def keymap(self, name: str) -> Keymap:
        return changed(self.defaults[name.partition(":")[0]], self.changes(name))

    def move_for(self, device: str, code: str) -> str:
        """The menu move that a press makes, if any."""
        pad = self.pads.named(device)
        if pad and not pad.standard:
            changes = self.changes(self.keymap_name(device))
            for action, move in MOVE_OF_ACTION.items():
                if code in changes.get(action, ()):
                    return move
        return MOVE_OF.get(code, "")
