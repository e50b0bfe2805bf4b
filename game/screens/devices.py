"""The devices at hand: which one is in use, and what its keys mean."""

from game.host.base import KEYBOARD, Signal
from game.input.bindings import Keymap, settled
from game.input.labels import Labels
from game.input.navigation import MOVE_OF, MOVE_OF_ACTION
from game.input.pads import Pads
from game.store.settings import Settings

_FROM_A_PORT = ("plug", "unplug", "button", "axis")


class Devices:
    def __init__(self, settings: Settings, by_touch: bool) -> None:
        self._settings = settings
        self.pads = Pads()
        self.labels = Labels()
        self.in_use = "touch" if by_touch else KEYBOARD  # Or a pad. Hints follow it.

    def translate(self, signal: Signal) -> list[Signal]:
        """A gamepad's raw readings become presses of a named pad. Other signals pass through."""
        signals = self._from_pad(signal) if signal.kind in _FROM_A_PORT else [signal]
        for each in signals:
            if each.kind in ("down", "label") and each.device == KEYBOARD:
                self.labels.learn(each.code, each.text)
            if each.kind in ("down", "press"):
                self.in_use = KEYBOARD if each.device == "mouse" else each.device
        return signals

    def _from_pad(self, signal: Signal) -> list[Signal]:
        if signal.kind == "plug":
            new = self.pads.plug(signal.device, signal.text, signal.code == "standard")
            return [signal._replace(device=new.device)]
        pad = self.pads.at(signal.device)
        if pad is None:
            return []
        if signal.kind == "unplug":
            pad.port = ""
            edges = [("up", code) for code in sorted(pad.down)] + [("unplug", "")]
        elif signal.kind == "button":
            edges = pad.button(signal.code, bool(signal.x))
        else:
            edges = pad.axis(int(signal.code), signal.x)
        return [Signal(kind, signal.time_ms, pad.device, code) for kind, code in edges]

    def layout_name(self, device: str) -> str:
        """Pads of one model share their bindings."""
        pad = self.pads.named(device)
        return f"pad:{pad.name}" if pad else "pad"

    def layout(self, name: str) -> Keymap:
        return settled(name, self._settings[f"keys.{name}"])

    def move_for(self, signal: Signal) -> str:
        """The menu move that a press makes, if any."""
        pad = self.pads.named(signal.device)
        if pad and not pad.standard:
            changes = self._settings[f"keys.{self.layout_name(pad.device)}"]
            for action, move in MOVE_OF_ACTION.items():
                if signal.code in changes.get(action, ()):
                    return move
        return MOVE_OF.get(signal.code, "")
