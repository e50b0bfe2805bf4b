"""What outlives the page: this tab's place in a room, and what other tabs need to know of it."""

import json
import os
from base64 import urlsafe_b64encode
from typing import Any, NamedTuple

from game.host.base import Tab
from game.screens.online import SEAT_NOTE
from game.store.storage import Storage
from game.text.documents import Data, parse, versioned

VERSION = 1
_MOST_KEYS = 4


def secret(size: int = 16) -> str:
    return urlsafe_b64encode(os.urandom(size)).decode().rstrip("=")


def _read(text: str | None) -> Data:
    try:
        return versioned(parse(text or ""), VERSION)
    except ValueError:
        return {}


class Place(NamedTuple):
    """Kept by the tab. A direct line has no key."""

    room: str = ""
    key: str = ""
    seat: int | None = None
    play: Any = None  # As `Room.to_json` gives it.

    @classmethod
    def recall(cls, tab: Tab) -> "Place":
        room, _, rest = tab.recall(SEAT_NOTE).partition(" ")
        key, _, more = rest.partition(" ")  # The first release noted only the room and the key.
        data = _read(more)
        return cls(room, key, {0: 0, 1: 1}.get(data.get("seat", -1)), data.get("play"))

    def note(self, tab: Tab) -> None:
        more = json.dumps({"version": VERSION, "seat": self.seat, "play": self.play})
        tab.note(SEAT_NOTE, f"{self.room} {self.key} {more}" * bool(self.room))


class Board:
    """Shared by the browser's tabs. Each name holds words about one room, the latest."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    def read(self, name: str, room: str) -> list[str]:
        data = _read(self._storage.get(f"online.{name}"))
        words = data.get("words") if data.get("room") == room else None
        return list(map(str, words)) if isinstance(words, list) else []

    def write(self, name: str, room: str, words: list[str]) -> None:
        if words == self.read(name, room):
            return
        if words:
            text = json.dumps({"version": VERSION, "room": room, "words": words})
            self._storage.set(f"online.{name}", text)
        else:
            self._storage.remove(f"online.{name}")

    def add_key(self, room: str, key: str) -> list[str]:
        """Gives the keys that other tabs have had there."""
        others = [each for each in self.read("keys", room) if each != key]
        self.write("keys", room, [key, *others][:_MOST_KEYS])
        return others
