"""Everything that a player has stored."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from game.store.dailies import Dailies
from game.store.document import Document
from game.store.library import Outbox, Unfinished
from game.store.records import Records
from game.store.settings import Settings
from game.store.storage import KeyValues, Storage

if TYPE_CHECKING:
    from game.store.archive import Archive, Database
    from game.store.challenges import Challenges
    from game.store.learning import Habits, Lessons, Puzzles
    from game.store.progress import Progress
    from game.store.rule_sets import RuleSets


class Saves:
    """All the stored documents and games. What home does not show is read when first used."""

    def __init__(self, values: KeyValues, database: "Database") -> None:
        self._database = database
        self.storage = Storage(values)
        # The Lab's page writes these keys, and backups carry them.
        self.lab = Storage(values, "tetraglow-lab.")
        self.settings = Settings(self.storage)
        self.records = Records(self.storage)
        self.dailies = Dailies(self.storage)
        self.outbox = Outbox(self.storage)
        self.unfinished = Unfinished(self.storage)

    @cached_property
    def archive(self) -> "Archive":
        """Every finished game."""
        from game.store.archive import Archive

        return Archive(self._database, self.outbox)

    @cached_property
    def lessons(self) -> "Lessons":
        """The lessons that have been passed."""
        from game.store.learning import Lessons

        return Lessons(self.storage)

    @cached_property
    def puzzles(self) -> "Puzzles":
        """The puzzles made from the player's mistakes."""
        from game.store.learning import Puzzles

        return Puzzles(self.storage)

    @cached_property
    def habits(self) -> "Habits":
        """What each kind of mistake cost in the games that were reviewed last."""
        from game.store.learning import Habits

        return Habits(self.storage)

    @cached_property
    def challenges(self) -> "Challenges":
        """The tables of challenges."""
        from game.store.challenges import Challenges

        return Challenges(self.storage)

    @cached_property
    def progress(self) -> "Progress":
        """The totals, top tens and latest results."""
        from game.store.progress import Progress

        return Progress(self.storage, self.outbox)

    @cached_property
    def rule_sets(self) -> "RuleSets":
        """The rule sets that the player has named."""
        from game.store.rule_sets import RuleSets

        return RuleSets(self.storage)

    @property
    def documents(self) -> tuple[Document[Any], ...]:
        """The documents that go into a backup."""
        at_home = self.settings, self.records, self.dailies
        learnt = self.lessons, self.puzzles, self.habits
        return *at_home, *learnt, self.challenges, self.progress, self.rule_sets

    def refresh(self) -> None:
        """Read again whatever other tabs may have changed."""
        for document in vars(self).values():
            if isinstance(document, Document):
                document.refresh()
        self.outbox.needs_filing |= bool(self.outbox.stored())

    def retry_unsaved(self) -> None:
        """Try again to store what there was no room for."""
        self.unfinished.retry_unsaved()
        for document in vars(self).values():
            if isinstance(document, Document):
                document.retry_unsaved()

    def room_was_made(self) -> None:
        """Note that the player has deleted something, so that what is waiting is tried again."""
        self.storage.forget_troubles()
        self.outbox.needs_filing = True
