"""The best result in each category."""

from typing import Any, NotRequired, TypedDict

from game.store.storage import Data, Document, Storage

VERSION = 1
_NUMBERS = ("score", "ticks", "lines", "pieces")


class Record(TypedDict):
    by: str  # "score": higher is better. "time": fewer ticks is better.
    score: int
    ticks: int
    lines: int
    pieces: int
    pace: NotRequired[list[int]]  # Progress at even steps through the game.
    replay: NotRequired[str]  # Its name in the library.


def _parse(values: Data) -> dict[str, Record]:
    for category, record in values.items():
        if not _is_record(record):
            raise ValueError(f"the record for {category[:30]} is damaged")
    return values


def _is_record(record: Any) -> bool:
    return (
        isinstance(record, dict)
        and record.get("by") in ("score", "time")
        and isinstance(record.get("replay", ""), str)
        and isinstance(pace := record.get("pace", []), list)
        and len(pace) <= 1000
        and all(type(n) is int and abs(n) < 10**15 for n in (*pace, *map(record.get, _NUMBERS)))
    )


def beats(record: Record, other: Record | None) -> bool:
    if record["by"] == "time":
        return other is None or record["ticks"] < other["ticks"]
    return record["score"] > (other["score"] if other else 0)


class Records(Document[Record]):
    def __init__(self, storage: Storage) -> None:
        super().__init__(storage, "records", VERSION, _parse)

    def best(self, category: str) -> Record | None:
        return self.values.get(category)

    def offer(self, category: str, record: Record) -> bool:
        """Keep the record if it is the best so far, and say whether it is."""

        def keep(values: dict[str, Record]) -> None:
            if beats(record, values.get(category)):
                values[category] = record

        self.refresh()
        if not beats(record, self.best(category)):
            return False
        self.change(keep)
        return True
