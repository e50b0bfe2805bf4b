"""The best result in each category."""

from typing import Any, NotRequired, TypedDict

from game.language import phrase_in, tr_count
from game.store.document import Document

FURTHEST = "/furthest"  # After a race's category: the most progress in a game that was not won.
_NUMBERS = ("score", "ticks", "lines", "pieces")


class Record(TypedDict):
    """The best result of a category."""

    by: str  # "score": higher is better. "time": fewer ticks is better.
    score: int
    ticks: int
    lines: int
    pieces: int
    pace: NotRequired[list[int]]  # Progress at even steps through the game.
    splits: NotRequired[list[int]]  # In a race for lines or rows, the tick of each quarter.
    levels: NotRequired[list[int]]  # Where each partner got to, in a game that was not won.
    replay: NotRequired[str]  # Its name in the archive.


def merit_of(record: Record | None) -> int:
    """Return a record as a number where higher is better, or 0 if there is none."""
    return 0 if record is None else -record["ticks"] if record["by"] == "time" else record["score"]


class Records(Document[Record]):
    """The records, by category."""

    name = "records"
    contents = phrase_in("what is stored", "records")

    def counted(self, count: int) -> str:
        return tr_count("{count} record", "{count} records", count)

    def gained(self, count: int) -> str:
        return tr_count("{count} better record", "{count} better records", count)

    def is_valid(self, key: str, value: Any) -> bool:
        return (
            isinstance(value, dict)
            and value.get("by") in ("score", "time")
            and isinstance(value.get("replay", ""), str)
            and isinstance(pace := value.get("pace", []), list)
            and isinstance(levels := value.get("levels", []), list)
            and isinstance(splits := value.get("splits", []), list)
            and len(pace + levels + splits) <= 1000
            and all(
                type(n) is int and abs(n) < 10**15
                for n in (*pace, *levels, *splits, *map(value.get, _NUMBERS))
            )
        )

    def replaces(self, new: Record, old: Record) -> bool:
        return new["ticks"] < old["ticks"] if new["by"] == "time" else new["score"] > old["score"]

    def best(self, category: str) -> Record | None:
        """Return a category's record."""
        return self.values.get(category)

    def best_or_furthest(self, category: str) -> Record | None:
        """Return a category's record or, for a race never finished, the furthest try."""
        return self.best(category) or self.best(category + FURTHEST)

    def offer(self, category: str, record: Record) -> bool:
        """Keep the record if it is the best so far, and return whether it is."""
        self.refresh()
        is_best = (record["by"] == "time" or record["score"] > 0) and self.takes(category, record)
        if is_best:
            self.update({category: record})
        return is_best
