"""A dict under one key, which survives other tabs and blocked, full, damaged or newer storage."""

import json
from collections.abc import Mapping
from typing import Any, Generic, TypeVar
from zlib import crc32

from game.language import phrase, phrase_from, sentences, tr
from game.store.storage import Storage
from game.text.documents import Data, NewerError, parse, versioned

T = TypeVar("T")

_NEWER = phrase(
    "Your {things} are from a newer version. They are left as they are, and changes are not saved."
)
_UNREADABLE = phrase("Your {things} could not be read: {cause}.")
_PARTLY_UNREADABLE = phrase("Part of your {things} could not be read ({cause}). The rest is whole.")


class Document(Generic[T]):
    """A stored dict. To store something new, subclass this and add it to `Saves.documents`."""

    name: str  # Its key in storage and in a backup.
    contents: str  # What messages call it.
    version = 1

    def is_valid(self, key: str, value: Any) -> bool:
        """Say whether a stored or imported entry is whole."""
        raise NotImplementedError

    def replaces(self, new: T, old: T) -> bool:
        """Say whether a new value, made here or imported, takes the place of the stored one."""
        return new != old

    def counted(self, count: int) -> str:
        """Return words for a number of its entries."""
        raise NotImplementedError

    def gained(self, count: int) -> str:
        """Return words for a number of entries that a backup brings."""
        return self.counted(count)

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self.unsaved: dict[str, T | None] = {}
        self.values: dict[str, T] = {}
        self.refresh()

    def refresh(self) -> bool:
        """Read storage again, and return False if what is there must not be overwritten."""
        text = self._storage.get(self.name)
        self.values = {}
        writable = text is None or self._load(text)
        for key, value in self.unsaved.items():
            if value is None:
                self.values.pop(key, None)
            elif self.takes(key, value):
                self.values[key] = value
        return writable

    def _load(self, text: str) -> bool:
        try:
            self.values, damaged = self.read(parse(text))
        except NewerError:
            self._storage.tell(phrase_from(lambda: tr(_NEWER, things=tr(self.contents))))
            return False
        except ValueError as error:
            return self._set_aside(text, _UNREADABLE, str(error))
        if not damaged:
            return True
        return self._set_aside(json.dumps(damaged), _PARTLY_UNREADABLE, ", ".join(damaged)[:60])

    def _set_aside(self, text: str, trouble: str, cause: str) -> bool:
        key = f"{self.name}.damaged-{crc32(text.encode(errors='replace')):08x}"
        if self._storage.get(key) == text:
            return True
        copied = self._storage.set(key, text)

        def notice() -> str:
            fate = tr("A copy is kept.") if copied else tr("It is left as it is.")
            return sentences(tr(trouble, things=tr(self.contents), cause=cause), fate)

        self._storage.tell(phrase_from(notice))
        return copied

    def read(self, data: Any) -> tuple[dict[str, T], Data]:
        """Return the good entries of a stored or exported document, and the damaged ones."""
        values = versioned(data, self.version).get(self.name)
        if not isinstance(values, dict):
            raise ValueError(tr("it has no {things}", things=tr(self.contents)))
        good = {key: value for key, value in values.items() if self.is_valid(key, value)}
        return good, {key: value for key, value in values.items() if key not in good}

    def export(self) -> Data:
        """Return the document as it is stored, and as a backup holds it."""
        return {"version": self.version, self.name: self.values}

    def takes(self, key: str, value: T) -> bool:
        """Say whether this value would be kept under this key."""
        return key not in self.values or self.replaces(value, self.values[key])

    def imports(self, key: str, value: T) -> bool:
        """Say whether a backup's value would be kept under this key."""
        return self.takes(key, value)

    def update(self, changes: Mapping[str, T | None]) -> bool:
        """Apply changes to what is stored now, so that tabs do not undo each other. None deletes.

        True if they are stored. Otherwise they hold in this tab, and go with the next update.
        """
        self.unsaved |= changes
        saved = self.refresh() and self._storage.set(self.name, json.dumps(self.export()))
        if saved:
            self.unsaved.clear()
        return saved

    def retry_unsaved(self) -> None:
        """Try again to store the changes that there was no room for."""
        if self.unsaved:
            self.update({})
