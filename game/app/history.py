"""The browser's history, kept in step with the screens so that Forward and a reload find them."""

import json
import re
from typing import NamedTuple
from urllib.parse import unquote

from game.host.base import Tab
from game.text.documents import parse, versioned

_NOTE = "history"
_VERSION = 1


class HistoryEntry(NamedTuple):
    """One entry of the browser's history."""

    shown: str  # The query or fragment in the address bar.
    address: str | None = None  # Opens its screen. None if it belongs to the screen before it.
    place: int = 0  # Where the player was on that screen.


class History:
    """Knows what each entry held, also those that lie ahead. The tab keeps that over a reload."""

    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        self._entries = self._recall()
        self._depth = max(0, tab.depth)
        self._shown: list[str] | None = None

    def _recall(self) -> list[HistoryEntry]:
        """Return the noted entries, if they are those of the page that has just been loaded."""
        try:
            noted = versioned(parse(self._tab.recall(_NOTE)), _VERSION)["entries"]
        except ValueError:
            return []
        entries, depth = [HistoryEntry(*entry) for entry in noted], self._tab.depth
        ending = unquote(re.sub("^[^?#]*", "", self._tab.address))
        is_this_page = 0 <= depth < len(entries) and unquote(entries[depth].shown) == ending
        return entries if is_this_page else []

    def up_to_here(self) -> list[HistoryEntry]:
        """Return the entries from home to the present one. A new visit has none."""
        return self._entries[: self._depth + 1]

    def moved(self, steps: int) -> list[HistoryEntry]:
        """Note that the browser has moved. After Forward, return the entries that it passed."""
        start, self._depth, self._shown = self._depth + 1, max(0, self._depth + steps), None
        ahead = self._entries[start : self._depth + 1]
        return ahead + [HistoryEntry("")] * (steps - len(ahead))

    def show(self, entries: list[HistoryEntry]) -> None:
        """Have the browser's history hold these entries, with the last as the present one."""
        # A new entry makes the browser drop those ahead.
        is_longer = len(entries) > self._depth + 1
        known = entries if is_longer else entries + self._entries[len(entries) :]
        self._depth = len(entries) - 1
        if known != self._entries:
            self._entries = known
            self._tab.note(_NOTE, json.dumps({"version": _VERSION, "entries": known}))
        if (shown := [entry.shown for entry in entries]) != self._shown:
            self._shown = shown
            self._tab.show_trail(shown)
