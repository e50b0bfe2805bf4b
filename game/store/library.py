"""Stored games: finished ones to watch, and unfinished ones to go on with. Each has its own key."""

import json
from typing import NamedTuple

from game.store.records import Records
from game.store.storage import Data, NewerError, Storage, check_version, read_json

VERSION = 1
MOST_ORDINARY = 50
FINISHED = "replay."
SUSPENDED = "suspended."


class Entry(NamedTuple):
    name: str  # The time it began in ms, then its seed; so names sort by age.
    title: str
    result: str
    replay: str
    request: Data  # What a suspended game needs besides its replay.


class Library:
    def __init__(self, storage: Storage, records: Records) -> None:
        self._storage = storage
        self._records = records
        storage.make_room = self._drop_oldest

    def names(self, kind: str) -> list[str]:
        """Newest first."""
        stored = [name for name in self._storage.names() if name.startswith(kind)]
        return sorted((name.removeprefix(kind) for name in stored), reverse=True)

    def get(self, kind: str, name: str) -> Entry:
        """Raises ValueError with the cause."""
        text = self._storage.get(kind + name)
        if text is None:
            raise ValueError("it is no longer stored")
        return read_entry(name, read_json(text))

    def put(self, kind: str, entry: Entry) -> bool:
        saved = self._storage.set(kind + entry.name, json.dumps(entry_data(entry)))
        if kind == FINISHED:
            for name in self._ordinary()[MOST_ORDINARY:]:
                self.remove(FINISHED, name)
        return saved

    def remove(self, kind: str, name: str) -> None:
        self._storage.remove(kind + name)

    def _ordinary(self) -> list[str]:
        """The replays that hold no record. None at all, if the records cannot be read."""
        try:
            records = self._records.stored()
        except ValueError:
            return []
        kept = {
            record.get("replay") for record in (*records.values(), *self._records.values.values())
        }
        return [name for name in self.names(FINISHED) if name not in kept]

    def _drop_oldest(self) -> bool:
        for name in reversed(self._ordinary()):
            try:
                self.get(FINISHED, name)
            except NewerError:
                continue
            except ValueError:
                pass
            return self._storage.remove(FINISHED + name)
        return False


def entry_data(entry: Entry) -> Data:
    data = {"version": VERSION, **entry._asdict()}
    del data["name"]
    return data


def read_entry(name: str, data: object) -> Entry:
    values = check_version(data, VERSION)
    texts = [values.get(key) for key in ("title", "result", "replay")]
    request = values.get("request")
    if not all(isinstance(text, str) for text in texts) or not isinstance(request, dict):
        raise ValueError("it is damaged")
    title, result, replay = map(str, texts)
    return Entry(name, title[:60], result[:60], replay, request)
