"""Everything that a player has stored."""

from typing import Any

from game.store.document import Document
from game.store.library import Replays, Unfinished
from game.store.records import Records
from game.store.settings import Settings
from game.store.storage import KeyValues, Storage


class Saves:
    def __init__(self, values: KeyValues) -> None:
        self.storage = Storage(values)
        self.settings = Settings(self.storage)
        self.records = Records(self.storage)
        self.replays = Replays(self.storage)
        self.unfinished = Unfinished(self.storage)
        # Each of these goes into a backup, and follows what other tabs change.
        self.documents: tuple[Document[Any], ...] = (self.settings, self.records)

    def refresh(self) -> None:
        for document in self.documents:
            document.refresh()
