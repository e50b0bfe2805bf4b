"""Sending a result as a challenge, signed with up to three initials."""

from functools import partial

from game.host.base import Exchange
from game.host.signals import Down, Input
from game.match import challenge
from game.match.match import Match
from game.screens.occasions import table
from game.screens.screen import MenuScreen
from game.screens.ui import Ui
from game.store.saves import Saves
from game.view.menus.page import Item, Page

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_TYPED = _LETTERS + "0123456789"


class SendScreen(MenuScreen):
    name = "send"

    def __init__(self, ui: Ui, saves: Saves, exchange: Exchange, match: Match) -> None:
        super().__init__(ui)
        self._saves, self._exchange, self._match = saves, exchange, match
        self._claim = f"Beat my {challenge.result(match)}"
        self._typed = 0

    @property
    def _initials(self) -> str:
        return "".join(filter(_TYPED.__contains__, self._saves.settings["initials"]))

    def _add(self, letter: str) -> None:
        """The first letter of a visit starts afresh."""
        kept = self._initials[: self._typed % 3]
        self._saves.settings["initials"], self._typed = kept + letter, len(kept) + 1

    def _delete(self) -> None:
        self._saves.settings["initials"] = kept = self._initials[:-1]
        self._typed = len(kept)

    def input(self, signal: Input) -> None:
        letter = signal.label.upper() if isinstance(signal, Down) else ""
        if len(letter) == 1 and letter in _TYPED:
            self._add(letter)
        elif isinstance(signal, Down) and signal.code == "Backspace":
            self._delete()
        else:
            super().input(signal)

    def _send(self) -> None:
        replay = self._match.replay()._replace(by=self._initials)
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

    def page(self) -> Page:
        keys = [Item(letter, partial(self._add, letter)) for letter in _LETTERS]
        keys.append(Item("Del", self._delete))
        grid = (it._replace(beside=n % 7 > 0, cell=(n % 7, 7)) for n, it in enumerate(keys))
        send = Item("Send the link", self._send, self._initials and f"From {self._initials}")
        note = "A friend gets the same pieces, races your ghost, and can answer with a link."
        footer = "Type or pick up to three initials, to tell you apart in the table."
        return Page("Challenge", [send, *grid], note, footer, headline=self._claim)
