"""Sending a result as a challenge, signed with up to three initials."""

from game.host.base import Exchange
from game.host.signals import Down, Input
from game.match import challenge
from game.match.match import Match
from game.screens.occasions import table
from game.screens.screen import MenuScreen
from game.screens.ui import Ui
from game.store.saves import Saves
from game.view.menus.page import Item, Page, Slider

_LETTERS = " ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
_PLACES = ("First initial", "Second", "Third")


class SendScreen(MenuScreen):
    name = "send"

    def __init__(self, ui: Ui, saves: Saves, exchange: Exchange, match: Match) -> None:
        super().__init__(ui)
        self._saves, self._exchange, self._match = saves, exchange, match
        self._claim = f"Beat my {challenge.result(match)}"
        self._typed = 0

    @property
    def _initials(self) -> str:
        stored: str = self._saves.settings["initials"]
        return "".join(letter if letter in _LETTERS else " " for letter in stored).ljust(3)

    def _set(self, place: int, number: int) -> None:
        letters = list(self._initials)
        letters[place] = _LETTERS[number % len(_LETTERS)]
        self._saves.settings["initials"] = "".join(letters).rstrip()

    def input(self, signal: Input) -> None:
        letter = signal.label.upper() if isinstance(signal, Down) else ""
        if len(letter) == 1 and letter in _LETTERS[1:]:
            typed = self._initials[: self._typed % 3] + letter
            self._saves.settings["initials"], self._typed = typed, len(typed)
        elif isinstance(signal, Down) and signal.code == "Backspace":
            self._saves.settings["initials"] = typed = self._initials.rstrip()[:-1]
            self._typed = len(typed)
        else:
            super().input(signal)

    def _send(self) -> None:
        replay = self._match.replay()._replace(by=self._initials.replace(" ", ""))
        table.enter(self._saves, self._match, replay, own=True)
        title, link = (
            challenge.request_to_beat(replay).title,
            replay.to_link(self._exchange.page, "beat"),
        )
        how = ":" if self._exchange.page else ". Open TetraGlow and paste this:"
        self._exchange.share(
            f"{self._claim} at {title}{how} {link}",
            "The challenge is copied. Paste it into a chat.",
        )

    def _letter_item(self, place: int) -> Item:
        now, last = _LETTERS.index(self._initials[place]), len(_LETTERS) - 1
        slider = Slider(now / last, lambda share: self._set(place, round(share * last)))
        value = _LETTERS[now].strip() or "—"
        return Item(
            _PLACES[place], None, value, lambda step: self._set(place, now + step), slider=slider
        )

    def page(self) -> Page:
        items = [Item("Send the link", self._send), *map(self._letter_item, range(3))]
        note = "A friend gets the same pieces, races your ghost, and can answer with a link."
        footer = "Initials tell you apart in the table. You can type them, or leave them out."
        return Page("Challenge", items, note, footer, headline=self._claim)
