"""Taking seats for a game of two: each by pressing a button on the device they will use."""

from functools import partial
from typing import Any

from game.host.base import KEYBOARD, Signal
from game.modes import CATALOGUE, rules_for
from game.screens import wording
from game.screens.menu import MenuScreen
from game.screens.options import ON_OFF, choice, chosen_request, option_item
from game.screens.request import ANYONE, COMPUTER, KEYS, LEFT_KEYS, RIGHT_KEYS
from game.screens.seating import layout_for, name_of
from game.screens.shell import Shell
from game.view.menus import panels
from game.view.menus.page import Item, Page

_TOUCH = "touch"
_ABOUT = {
    "doubles": "Each piece and each line is a level. The last level takes a line.",
    "versus": "Clears send garbage. The last one standing wins.",
}


class JoinScreen(MenuScreen):
    name = "join"

    def __init__(self, shell: Shell, mode: str) -> None:
        super().__init__(shell)
        self._mode = mode
        self._joined: list[str] = []

    def _source_of(self, signal: Signal) -> str:
        if signal.device != KEYBOARD:
            return signal.device
        left = self.shell.devices.layout(LEFT_KEYS)
        return LEFT_KEYS if any(signal.code in codes for codes in left.values()) else RIGHT_KEYS

    def signal(self, signal: Signal) -> None:
        if signal.kind == "unplug" and signal.device in self._joined:
            self._joined.remove(signal.device)
        if signal.kind == "down" and len(self._joined) < 2:
            source = self._source_of(signal)
            if source not in self._joined and self.shell.devices.move_for(signal) != "back":
                return self._join(source)
        return super().signal(signal)

    def _join(self, source: str) -> None:
        self._joined.append(source)
        if set(self._joined) == {LEFT_KEYS, RIGHT_KEYS}:
            self._joined.sort()  # So that each pair of hands is on the side of its own piece.
        self.menu.selected = 0
        self.shell.sound("hold")

    def _join_by_pointer(self) -> None:
        free = [half for half in (RIGHT_KEYS, LEFT_KEYS) if half not in self._joined]
        self._join(_TOUCH if self.shell.devices.in_use == _TOUCH else free[0])

    def _seats(self) -> list[str]:
        """One person on the keyboard has all of it."""
        shared = {LEFT_KEYS, RIGHT_KEYS} <= set(self._joined)
        return [
            KEYS if who in (LEFT_KEYS, RIGHT_KEYS) and not shared else who for who in self._joined
        ]

    def _start(self) -> None:
        alone = COMPUTER in self._joined
        players = tuple(ANYONE if alone and who != COMPUTER else who for who in self._seats())
        self.shell.start_game(chosen_request(self.shell, self._mode, players), None)

    def _card(self, seat: int) -> panels.SeatCard:
        devices, seats = self.shell.devices, self._seats()
        if seat >= len(seats):
            left = wording.key_for("cw", devices.layout(LEFT_KEYS), devices.labels)
            key = f"{left} to share the keyboard" if RIGHT_KEYS in self._joined else "Enter"
            if devices.in_use == _TOUCH:
                return panels.SeatCard("", note="Tap below, or press a button on a gamepad")
            return panels.SeatCard("", note=f"Press {key}, or any button on a gamepad")
        if seats[seat] in (COMPUTER, _TOUCH):
            note = (
                "Gestures or buttons"
                if seats[seat] == _TOUCH
                else "It uses the same buttons as you"
            )
            return panels.SeatCard(name_of(seats[seat]), note=note)
        layout = layout_for(devices, seats[seat], self._mode)
        keys = wording.key_list(layout, devices.labels, rules_for(self._mode), brief=True)
        return panels.SeatCard(name_of(seats[seat]), keys)

    def page(self) -> Page:
        shell, count = self.shell, len(self._joined)
        if count == 2:
            items = [
                Item("Start", self._start),
                Item("Change seats", self._joined.clear, beside=True),
            ]
        else:
            items = [Item("Add the computer", partial(self._join, COMPUTER), beside=not count)]
            if _TOUCH not in self._joined or shell.devices.in_use != _TOUCH:
                items.insert(count, Item("Join", self._join_by_pointer, beside=bool(count)))
        items += [option_item(shell, name) for name in CATALOGUE[self._mode].options]
        if self._mode == "doubles":
            items.append(choice(shell, "ghost", "Ghost piece", ON_OFF))
        else:
            items.append(option_item(shell, "strength"))
        best = shell.records.best(chosen_request(shell, self._mode).category)
        footer = f"Best time {wording.best(best)}" if best else _ABOUT[self._mode]
        figure = partial(panels.seats, [self._card(0), self._card(1)])
        return Page(
            CATALOGUE[self._mode].title, items, footer=footer, figure=figure, figure_units=200
        )

    def narration(self) -> dict[str, Any]:
        cards = enumerate(map(self._card, (0, 1)), 1)
        seats = (f"Player {seat}: {card.who or card.note}" for seat, card in cards)
        return super().narration() | {"note": ". ".join(seats)}

    def state(self) -> dict[str, Any]:
        return super().state() | {"seats": [self._card(seat)._asdict() for seat in (0, 1)]}
