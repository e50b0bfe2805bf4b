"""Binding each device's keys and buttons. The menus' own keys are not among them."""

import re
from functools import partial
from typing import Any

from game.host.signals import KEYBOARD, Blurred, Down, Input, Pointer, Signal
from game.language import listed, phrase, sentences, tr, tr_in
from game.match.seats import gamepad
from game.modes import CATALOGUE
from game.screens.routes import Route
from game.screens.screen import MenuScreen
from game.screens.services import Services
from game.store.settings import MOST_CODES
from game.view.menus.page import Item, Page

_LISTEN_MS = 6000.0
_KEYBOARDS = {
    "keyboard": phrase("Keyboard"),
    "left": phrase("Shared, left"),
    "right": phrase("Shared, right"),
}
_NEIGHBOURS = {"left": "right", "right": "left"}
_UNBINDABLE = {
    "Tab": phrase("Tab moves on to the rest of the page, so it cannot be a game key."),
    "(Alt|Meta|OS)(Left|Right)": phrase(
        "That key belongs to the browser's and the system's shortcuts."
    ),
    "F[0-9]+|(Audio|Media|Browser|Launch).*|PrintScreen|": phrase(
        "The browser keeps that key for itself."
    ),
}
_ABOUT_CTRL = phrase("Take care: with Ctrl down, the browser still closes the tab on W.")
_TAKEN = {  # By the side of the keyboard, if it is the other player's, and whether a key is left.
    ("", True): phrase("{key} was taken from {action}."),
    ("", False): phrase("{key} was taken from {action}, which now has no key."),
    ("left", True): phrase("{key} was taken from {action} on the left side."),
    ("left", False): phrase(
        "{key} was taken from {action} on the left side, which now has no key."
    ),
    ("right", True): phrase("{key} was taken from {action} on the right side."),
    ("right", False): phrase(
        "{key} was taken from {action} on the right side, which now has no key."
    ),
}
_ACTIONS = {
    "left": phrase("Move left"),
    "right": phrase("Move right"),
    "soft": phrase("Soft drop"),
    "hard": phrase("Hard or sonic drop"),
    "cw": phrase("Rotate right"),
    "ccw": phrase("Rotate left"),
    "flip": phrase("Half turn"),
    "hold": phrase("Hold"),
    "pause": phrase("Pause"),
    "restart": phrase("Restart"),
    "mute": phrase("Mute"),
    "view": phrase("Switch view"),
    "undo": phrase("Undo (Practice)"),
    "redo": phrase("Redo (Practice)"),
    "suggest": phrase("Hint (Practice)"),
}


def _keyboard_label(keymap: str) -> str:
    if keymap in _KEYBOARDS:
        return tr(_KEYBOARDS[keymap])
    owner = next(mode for mode in CATALOGUE.values() if mode.keys.name == keymap)
    return tr("Keys, {mode}", mode=tr(owner.title))


class ControlsScreen(MenuScreen):
    """Lists one device's actions. Choosing one waits for the key that is to do it."""

    name = "controls"

    def __init__(self, services: Services, route: Route) -> None:
        super().__init__(services, route)
        devices = self.ui.devices
        self._name = devices.keymap_name(devices.in_use) if devices.on_pad else "keyboard"
        self._adding = False
        self._restored: dict[str, dict[str, list[str]]] = {}
        self._listening = ""  # The action that waits for a press.
        self._until_ms = 0.0

    def _keymaps(self) -> dict[str, str]:
        devices = self.ui.devices
        names = {name: _keyboard_label(name) for name in devices.defaults if name != "pad"}
        for pad in devices.pads.known:
            names[devices.keymap_name(pad.device)] = gamepad(pad.device).label
        names.setdefault(self._name, tr("Unplugged pad"))
        return names

    def _switch_device(self, step: int) -> None:
        names = list(self._keymaps())
        self._name = names[(names.index(self._name) + step) % len(names)]

    def _switch_adding(self, step: int) -> None:
        self._adding = not self._adding

    def _restore(self) -> None:
        """Go back to the default keys or, if that was just done, to the player's own."""
        own = self._restored.pop(self._name, None)
        if own is None and (changes := self.ui.devices.changes(self._name)):
            self._restored[self._name] = changes
        self.settings[f"keys.{self._name}"] = own or {}
        self.ui.say(tr("Your own keys are back.") if own else tr("These are the default keys."))

    def _listen(self, action: str) -> None:
        self._listening, self._until_ms = action, self.ui.now_ms + _LISTEN_MS

    def notice(self, signal: Signal) -> None:
        if isinstance(signal, Blurred):
            self._listening = ""

    def input(self, signal: Input) -> None:
        if not self._listening:
            return super().input(signal)
        match signal:
            case Pointer(phase="press") | Down(code="Escape"):
                self._listening = ""
            case Down(device=device, code=code) if self._is_the_device(device):
                self._try(code)
        return None

    def _is_the_device(self, device: str) -> bool:
        if device == KEYBOARD:
            return not self._name.startswith("pad")
        return self.ui.devices.keymap_name(device) == self._name

    def _rivals(self, action: str, codes: set[str]) -> list[tuple[str, str]]:
        """Return the keymap and name of each other action that has any of these keys."""
        return [
            (name, other)
            for name in filter(None, (self._name, _NEIGHBOURS.get(self._name)))
            for other, theirs in self.ui.devices.keymap(name).items()
            if codes.intersection(theirs) and (name, other) != (self._name, action)
        ]

    def _try(self, code: str) -> None:
        for pattern, why in _UNBINDABLE.items():
            if re.fullmatch(pattern, code):
                return self.ui.say(sentences(tr(why), tr("Press another.")))
        self._bind(code)
        return self.ui.say(tr(_ABOUT_CTRL)) if code.startswith("Control") else None

    def narration(self) -> dict[str, Any]:
        return super().narration() | {"keys": ["*"] if self._listening else []}

    def _bind(self, code: str) -> None:
        """Give the key to the action that is waiting, and take it from whatever had it."""
        devices, action, self._listening = self.ui.devices, self._listening, ""
        kept = devices.keymap(self._name)[action] if self._adding else ()
        changes = {self._name: devices.changes(self._name)}
        for name, other in self._rivals(action, {code}):
            left = [each for each in devices.keymap(name)[other] if each != code]
            changes.setdefault(name, devices.changes(name))[other] = left
            words = _TAKEN["" if name == self._name else name, bool(left)]
            self.ui.say(tr(words, key=devices.labels(code), action=tr(_ACTIONS[other])))
        others = [each for each in kept if each != code]
        self._restored.pop(self._name, None)
        changes[self._name][action] = [*others[: MOST_CODES - 1], code]
        self.settings.update({f"keys.{name}": chosen for name, chosen in changes.items()})

    def update(self, now_ms: float) -> bool:
        if self._listening and now_ms > self._until_ms:
            self._listening, self.ui.stale = "", True
        return super().update(now_ms) or bool(self._listening)

    def _action(self, action: str, codes: tuple[str, ...]) -> Item:
        if action == self._listening:
            detail = tr("Escape, or six seconds of nothing, leaves it as it was")
            return Item(tr(_ACTIONS[action]), value=tr("Press it now…"), detail=detail)
        others = listed([tr(_ACTIONS[other]) for _, other in self._rivals(action, set(codes))])
        shown = [code for code in codes if code in codes[:1] or "Hat" not in code]
        keys = listed([*map(self.ui.devices.labels, shown)]) or tr_in("no key", "None")
        had_one = self.ui.devices.defaults[self._name.partition(":")[0]][action]
        return Item(
            tr(_ACTIONS[action]),
            partial(self._listen, action),
            tr("Conflict: {keys}", keys=keys) if others else keys,
            detail=tr("The same key is also bound to: {actions}", actions=others) if others else "",
            warning=bool(others or (had_one and not codes)),
        )

    def page(self) -> Page:
        keymap, device = self.ui.devices.keymap(self._name), self._keymaps()[self._name]
        model = self._name.partition(":")[2].rpartition("#")[0]
        about = model or tr("A gamepad is listed once one of its buttons is pressed")
        items = [
            Item(tr("Device"), value=device, adjust=self._switch_device, detail=about),
            *(self._action(action, codes) for action, codes in keymap.items()),
            Item(
                tr("A new key"),
                None,
                tr_in("what a new key does", "Is added")
                if self._adding
                else tr_in("what a new key does", "Replaces"),
                self._switch_adding,
            ),
            Item(
                tr("Undo the restore") if self._name in self._restored else tr("Restore defaults"),
                self._restore,
            ),
        ]
        return Page(
            tr("Controls"), items, footer=tr("Escape always pauses, and menus keep their own keys")
        )
