"""Games in the key-value store: unfinished ones, and finished ones on their way to the archive."""

import json
import os
import re
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple, TypeGuard

from game.language import tr
from game.store.storage import Storage
from game.text.documents import Data, parse, versioned

VERSION = 2  # Version 1 has its title and result in English.
NAME = re.compile(r"[0-9]{1,15}-[0-9a-f]{1,16}")  # The time a game began in ms, then its seed.
_MOST_WAITING_CHARACTERS = 2_000_000  # So that replays never leave records without room.
_MOST_WORDING_CHARACTERS = 2000

# A title or a result: data, or the English that an earlier release stored. See `saving.listing`.
Wording = Data | str


def is_wording(value: object) -> TypeGuard[Wording]:
    """Say whether a stored value can be a title or a result."""
    if isinstance(value, dict):
        return len(json.dumps(value)) <= _MOST_WORDING_CHARACTERS
    return isinstance(value, str)


def name_at(moment: datetime) -> str:
    """Return what the name of a game that began at this moment begins with."""
    return f"{int(moment.timestamp() * 1000):014}"


def began_at(name: str) -> datetime:
    """Return when a game began, by the player's clock. A name that does not say gives 1970."""
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromtimestamp(int(name.partition("-")[0]) / 1000)
    return datetime(1970, 1, 1)


class Entry(NamedTuple):
    """A stored game: its replay, and what lists say of it."""

    name: str  # The time it began in ms, then its seed; so names sort by age.
    title: Wording
    result: Wording
    replay: str
    request: Data  # What an unfinished game needs besides its replay.

    def to_json(self) -> Data:
        """Return the entry as it is stored, without its name."""
        version = 1 if isinstance(self.title, str) and isinstance(self.result, str) else VERSION
        return {"version": version, **dict(zip(self._fields[1:], self[1:], strict=True))}

    @classmethod
    def from_json(cls, name: str, data: object) -> "Entry":
        """Read what `to_json` wrote, or raise ValueError with the cause."""
        values = versioned(data, VERSION)
        title, result, replay, request = map(values.get, cls._fields[1:])
        is_listed = is_wording(title) and is_wording(result)
        if not (is_listed and isinstance(replay, str) and isinstance(request, dict)):
            raise ValueError(tr("it is damaged"))
        return cls(name, values["title"], values["result"], replay, request)


class _Games:
    """A game that cannot be stored stays in memory, for as long as the tab is open."""

    kind: str

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._unsaved: dict[str, Entry] = {}

    def stored(self) -> set[str]:
        """Return the names of the games that are really in storage."""
        return {key.removeprefix(self.kind) for key in self._storage.names(self.kind)}

    def names(self) -> list[str]:
        """Return the names of all the games, newest first."""
        return sorted(self.stored().union(self._unsaved), reverse=True)

    def get(self, name: str) -> Entry:
        """Return a game, or raise ValueError with the cause."""
        if name in self._unsaved:
            return self._unsaved[name]
        text = self._storage.get(self.kind + name)
        if text is None:
            raise ValueError(tr("it is no longer stored"))
        return Entry.from_json(name, parse(text))


class Outbox(_Games):
    """Finished games that have not been moved to the archive yet."""

    kind = "replay."

    def __init__(self, storage: Storage) -> None:
        super().__init__(storage)
        self.needs_filing = bool(self.stored())
        self.has_new = False  # Whether this tab has added a game since they were last filed.

    @property
    def has_unsaved(self) -> bool:
        """Whether a game is held only in this tab's memory."""
        return bool(self._unsaved)

    def put(self, entry: Entry) -> None:
        """Take a game. If there is no room for it here, it waits in memory for the archive."""
        text, self._unsaved[entry.name] = json.dumps(entry.to_json()), entry
        waiting = sum(len(self._storage.get(self.kind + name) or "") for name in self.stored())
        has_room = waiting + len(text) <= _MOST_WAITING_CHARACTERS
        if has_room and self._storage.set(self.kind + entry.name, text, is_needed=False):
            del self._unsaved[entry.name]
        self.needs_filing = self.has_new = True

    def remove(self, name: str) -> None:
        """Delete a game."""
        self._unsaved.pop(name, None)
        self._storage.remove(self.kind + name)

    def remove_if_unchanged(self, entry: Entry) -> None:
        """Delete a game that the archive has taken, unless it has been written again since."""
        with suppress(ValueError):
            if self.get(entry.name) == entry:
                self.remove(entry.name)


class Unfinished(_Games):
    """One tab owns a game at a time: the one that wrote it last.

    A tab remembers what it wrote. If anything else is there, another tab has taken the game or
    finished it, and this one must let go. So no lock is needed, and a killed tab blocks nothing.
    """

    kind = "suspended."

    def __init__(self, storage: Storage) -> None:
        super().__init__(storage)
        self._tab = os.urandom(4).hex()
        self._written: dict[str, str | None] = {}

    def names(self) -> list[str]:
        self._unsaved = {name: entry for name, entry in self._unsaved.items() if self.owns(name)}
        return super().names()

    def owns(self, name: str) -> bool:
        """Say whether the game is this tab's, as one that was never stored is."""
        stored = self._storage.get(self.kind + name)
        return stored == self._written.get(name) or not self._storage.names()

    def take(self, name: str) -> Entry:
        """Become the game's owner and return it, or raise ValueError if it cannot be read."""
        if not self.owns(name):
            self._unsaved.pop(name, None)
        entry = self.get(name)
        self._written[name] = self._storage.get(self.kind + name)
        self.put(entry)
        return entry

    def put(self, entry: Entry) -> bool:
        """Store a game that is this tab's, and return whether that worked."""
        if not self.owns(entry.name):
            return False
        entry = self._unsaved[entry.name] = entry._replace(
            request=entry.request | {"tab": self._tab}
        )
        if saved := self._storage.set(self.kind + entry.name, json.dumps(entry.to_json())):
            del self._unsaved[entry.name]
        self._written[entry.name] = self._storage.get(self.kind + entry.name)
        return saved

    def adopt(self, entry: Entry) -> bool:
        """Store a game from a backup, which belongs to no tab yet. Return whether that worked."""
        self._written.pop(entry.name, None)
        return self._storage.set(self.kind + entry.name, json.dumps(entry.to_json()))

    def rename(self, entry: Entry) -> None:
        """Name a game as if it began just now. A tab that has it open no longer owns it."""
        seed = entry.name.partition("-")[2]
        if self.adopt(entry._replace(name=f"{name_at(datetime.now())}-{seed}")):
            self._storage.remove(self.kind + entry.name)
            self._unsaved.pop(entry.name, None)

    def retry_unsaved(self) -> None:
        """Try again to store the games that there was no room for."""
        for entry in list(self._unsaved.values()):
            self.put(entry)

    def discard(self, name: str) -> None:
        """Delete a game at the player's word, whichever tab wrote it last."""
        self._written[name] = self._storage.get(self.kind + name)
        self.remove(name)

    def remove(self, name: str) -> None:
        """Delete the game, if it is this tab's."""
        if self.owns(name):
            self._storage.remove(self.kind + name)
            self._written.pop(name, None)
        self._unsaved.pop(name, None)
