"""Versioned JSON documents that survive blocked, full, damaged and newer storage."""

import json
from collections.abc import Callable
from typing import Any, Generic, Protocol, TypeVar
from zlib import crc32

T = TypeVar("T")
Data = dict[str, Any]

_PREFIX = "tetraglow."
_BLOCKED = "Storage is blocked, so nothing will be saved."
_FULL = "Storage is full, so the latest changes are not saved."


class KeyValues(Protocol):
    def get(self, key: str) -> str | None: ...
    def set(self, key: str, text: str) -> None: ...
    def remove(self, key: str) -> None: ...
    def names(self) -> list[str]: ...


class NewerError(ValueError):
    """The data was written by a later version of the game."""


class Storage:
    """Storage that never raises. What goes wrong is told once, through `notices`."""

    def __init__(self, storage: KeyValues) -> None:
        self._storage = storage
        self._told: set[str] = set()
        self.notices: list[str] = []
        self.make_room: Callable[[], bool] = lambda: False  # True if it freed anything.

    def tell(self, message: str) -> None:
        if message not in self._told:
            self._told.add(message)
            self.notices.append(message)

    def get(self, name: str) -> str | None:
        try:
            return self._storage.get(_PREFIX + name)
        except OSError:
            self.tell(_BLOCKED)
            return None

    def set(self, name: str, text: str) -> bool:
        while True:
            try:
                self._storage.set(_PREFIX + name, text)
                return True
            except OSError as error:
                full = "full" in str(error) or "No space" in str(error)
            if not (full and self.make_room()):
                self.tell(_FULL if full else _BLOCKED)
                return False

    def remove(self, name: str) -> bool:
        try:
            self._storage.remove(_PREFIX + name)
        except OSError:
            return False
        return True

    def names(self) -> list[str]:
        try:
            keys = self._storage.names()
        except OSError:
            return []
        return [key.removeprefix(_PREFIX) for key in keys if key.startswith(_PREFIX)]


def read_json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise ValueError("it is cut short or is not JSON") from None


def check_version(data: Any, version: int) -> Data:
    found = data.get("version") if isinstance(data, dict) else None
    if type(found) is not int or found < 1:
        raise ValueError("it has no version number")
    if found > version:
        raise NewerError("it is from a newer version of the game")
    return dict(data)


class Document(Generic[T]):
    """A dict under one key. Changes apply to what is stored now, so tabs do not undo each other."""

    def __init__(
        self, storage: Storage, name: str, version: int, parse: Callable[[Data], dict[str, T]]
    ) -> None:
        self._storage = storage
        self._name = name
        self._version = version
        self._parse = parse  # Raises ValueError for damaged data.
        self._unsaved: list[Callable[[dict[str, T]], object]] = []
        self.values: dict[str, T] = {}
        self.refresh()

    def refresh(self) -> bool:
        """Read storage again. False if what is there must not be overwritten."""
        text = self._storage.get(self._name)
        writable = True
        self.values = {}
        try:
            if text is not None:
                self.values = self.read(read_json(text))
        except NewerError:
            writable = False
            self._storage.tell(
                f"Your {self._name} are from a newer version. They are left as they are, "
                "and changes will not be saved."
            )
        except ValueError as error:
            assert text is not None
            mark = crc32(text.encode(errors="replace"))
            writable = self._storage.set(f"{self._name}.damaged-{mark:08x}", text)
            self._storage.tell(f"Your {self._name} could not be read: {error}. A copy is kept.")
        for change in self._unsaved:
            change(self.values)
        return writable

    def stored(self) -> dict[str, T]:
        """What storage holds now. Raises ValueError if that cannot be read."""
        text = self._storage.get(self._name)
        return {} if text is None else self.read(read_json(text))

    def read(self, data: Any) -> dict[str, T]:
        values = check_version(data, self._version).get(self._name)
        if not isinstance(values, dict):
            raise ValueError(f"it has no {self._name}")
        return self._parse(values)

    def export(self) -> Data:
        return {"version": self._version, self._name: self.values}

    def change(self, edit: Callable[[dict[str, T]], object]) -> None:
        self._unsaved.append(edit)
        if self.refresh() and self._storage.set(self._name, json.dumps(self.export())):
            self._unsaved.clear()
