"""Each player's auto-shift and soft drop, in milliseconds and in frames."""

from functools import partial

from game.engine.rules import TICK, TICKS_PER_SECOND
from game.host.base import Signal
from game.modes import MAX_HANDLING_CENTITICKS
from game.screens.menu import MenuScreen
from game.screens.options import choice
from game.screens.shell import Shell
from game.store.settings import HANDLING
from game.view.menus.page import Item, Page

_STEP = TICK // 10
_TYPING_MS = 1500.0
_TIMES = {
    "das": ("Auto-shift delay", "DAS: how long a direction is held before it repeats."),
    "arr": ("Repeat rate", "ARR: the time between repeats. 0 goes to the wall at once."),
    "soft": ("Soft drop", "The time for one row. 0 goes to the floor at once."),
    "cut": ("DAS cut delay", "How long auto-shift waits after a spawn or a turn."),
}


def _duration(centiticks: int) -> str:
    return f"{centiticks * 1000 / TICK / TICKS_PER_SECOND:.0f} ms · {centiticks / TICK:g} f"


class HandlingScreen(MenuScreen):
    name = "handling"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._player = 1
        self._typed = ("", -1, 0.0)  # The digits so far, their row, and when the last one came.

    def _set(self, name: str, centiticks: int) -> None:
        value = max(0, min(centiticks, MAX_HANDLING_CENTITICKS))
        self.shell.settings[f"{name}.{self._player}"] = value

    def _step(self, name: str, step: int) -> None:
        now = self.shell.settings[f"{name}.{self._player}"]
        self._set(name, (now // _STEP + 1 if step > 0 else (now - 1) // _STEP) * _STEP)

    def signal(self, signal: Signal) -> None:
        row, digit = (
            self.menu.selected - 1,
            signal.code.removeprefix("Digit").removeprefix("Numpad"),
        )
        if signal.kind != "down" or not digit.isdigit() or not 0 <= row < len(_TIMES):
            return super().signal(signal)
        digits, last_row, last_ms = self._typed
        going_on = row == last_row and signal.time_ms - last_ms < _TYPING_MS and len(digits) < 4
        digits = (digits if going_on else "") + digit
        self._typed = (digits, row, signal.time_ms)
        return self._set(list(_TIMES)[row], round(int(digits) * TICK * TICKS_PER_SECOND / 1000))

    def _switch_player(self, step: int) -> None:
        self._player = 3 - self._player

    def _restore(self) -> None:
        for name in HANDLING:
            self.shell.settings.reset(f"{name}.{self._player}")

    def page(self) -> Page:
        shell, player = self.shell, self._player
        items = [Item("Player", value=str(player), adjust=self._switch_player)]
        for name, (label, detail) in _TIMES.items():
            value = shell.settings[f"{name}.{player}"]
            words = "Instant" if name == "soft" and not value else _duration(value)
            adjust = partial(self._step, name)
            items.append(
                Item(label, None, words, adjust, f"{detail} Type a number to set it in ms.")
            )
        charges = {False: "Stays charged", True: "Charges again"}
        about = "What a held direction does when its opposite is let go."
        items += [
            choice(shell, f"recharge.{player}", "Opposite direction", charges, about),
            Item("Try it", partial(shell.try_handling, player)),
            Item("Restore defaults", self._restore, beside=True),
        ]
        return Page(
            "Handling", items, footer="f is frames. Applies from the next game, but not to Doubles."
        )
