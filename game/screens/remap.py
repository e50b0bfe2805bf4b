"""Binding each device's keys and buttons. The menus' own keys are not among them."""

from functools import partial

from game.host.base import KEYBOARD, Signal
from game.input.bindings import Keymap, clashes, layout_of
from game.screens.menu import MenuScreen
from game.screens.seating import name_of
from game.screens.shell import Shell
from game.store.settings import MOST_CODES
from game.view.menus.page import Item, Page

_LISTEN_MS = 6000.0
_KEYBOARDS = {
    "keyboard": "Keyboard",
    "doubles": "Keys, Doubles",
    "left": "Shared, left",
    "right": "Shared, right",
}
_NEIGHBOURS = {"left": "right", "right": "left"}
_ACTIONS = {
    "left": "Move left",
    "right": "Move right",
    "soft": "Soft drop",
    "hard": "Hard or sonic drop",
    "cw": "Rotate right",
    "ccw": "Rotate left",
    "flip": "Half turn",
    "hold": "Hold",
    "pause": "Pause",
    "restart": "Restart",
    "mute": "Mute",
    "view": "Switch view",
    "undo": "Undo (Practice)",
    "redo": "Redo (Practice)",
    "suggest": "Hint (Practice)",
}


class RemapScreen(MenuScreen):
    name = "controls"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        in_use = shell.devices.in_use
        self._name = shell.devices.layout_name(in_use) if in_use.startswith("pad") else "keyboard"
        self._adding = False
        self._listening = ""  # The action that waits for a press.
        self._until_ms = 0.0

    def _layout(self, name: str) -> Keymap:
        return layout_of(name, self.shell.settings[f"keys.{name}"])

    def _devices(self) -> dict[str, str]:
        devices = self.shell.devices
        names = dict(_KEYBOARDS)
        for pad in devices.pads.known:
            names.setdefault(devices.layout_name(pad.device), name_of(pad.device))
        names.setdefault(self._name, "Unplugged pad")
        return names

    def _switch_device(self, step: int) -> None:
        names = list(self._devices())
        self._name = names[(names.index(self._name) + step) % len(names)]

    def _switch_adding(self, step: int) -> None:
        self._adding = not self._adding

    def _listen(self, action: str) -> None:
        self._listening, self._until_ms = action, self.shell.now_ms + _LISTEN_MS

    def signal(self, signal: Signal) -> None:
        if not self._listening:
            super().signal(signal)
        elif signal.kind in ("press", "blur") or (signal.kind, signal.code) == ("down", "Escape"):
            self._listening = ""
        elif signal.kind == "down" and self._is_from_the_device(signal):
            self._bind(signal.code)

    def _is_from_the_device(self, signal: Signal) -> bool:
        if signal.device == KEYBOARD:
            return self._name in _KEYBOARDS
        return self.shell.devices.layout_name(signal.device) == self._name

    def _bind(self, code: str) -> None:
        settings, action = self.shell.settings, self._listening
        kept = self._layout(self._name)[action] if self._adding else ()
        codes = [*[other for other in kept if other != code][: MOST_CODES - 1], code]
        settings[f"keys.{self._name}"] = settings[f"keys.{self._name}"] | {action: codes}
        self._listening = ""

    def update(self, now_ms: float) -> bool:
        if self._listening and now_ms > self._until_ms:
            self._listening, self.shell.stale = "", True
        return super().update(now_ms) or bool(self._listening)

    def _action(self, action: str) -> Item:
        devices = self.shell.devices
        layout = self._layout(self._name)
        if action == self._listening:
            detail = "Escape, or six seconds of nothing, leaves it as it was"
            return Item(_ACTIONS[action], value="Press it now…", detail=detail)
        neighbour = self._layout(_NEIGHBOURS[self._name]) if self._name in _NEIGHBOURS else None
        others = ", ".join(_ACTIONS[other] for other in clashes(action, layout, neighbour))
        shown = [code for code in layout[action] if code in layout[action][:1] or "Hat" not in code]
        keys = ", ".join(map(devices.labels, shown)) or "None"
        return Item(
            _ACTIONS[action],
            partial(self._listen, action),
            f"Conflict: {keys}" if others else keys,
            detail=f"The same key is also bound to: {others}" if others else "",
            warning=bool(others),
        )

    def page(self) -> Page:
        settings = self.shell.settings
        about = (
            self._name.partition(":")[2] or "A gamepad is listed once one of its buttons is pressed"
        )
        items = [
            Item(
                "Device",
                value=self._devices()[self._name],
                adjust=self._switch_device,
                detail=about,
            ),
            *map(self._action, self._layout(self._name)),
            Item(
                "A new key",
                value="Is added" if self._adding else "Replaces",
                adjust=self._switch_adding,
            ),
            Item("Restore defaults", partial(settings.reset, f"keys.{self._name}")),
        ]
        return Page("Controls", items, footer="Escape always pauses, and menus keep their own keys")
