"""Each category's totals, top ten and latest results. Their size does not grow with the games."""

import os
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, NamedTuple, NotRequired, TypedDict

from game.language import phrase_in, tr_count
from game.store.document import Document
from game.store.library import Outbox
from game.store.storage import Storage

TOP = 10
LATEST = 50
TOTALS = ("games", "ticks", "lines", "pieces")


class Played(NamedTuple):
    """One game, as the totals count it."""

    began_ms: int
    merit: int | None  # The score, or minus the ticks of a win. A race that is not won has none.
    ticks: int
    lines: int
    pieces: int
    sections: list[int]


class Tally(TypedDict):
    """The totals of one category on one device, or of several merged."""

    games: int
    ticks: int
    lines: int
    pieces: int
    top: list[list[int]]  # Pairs of when a game began and its merit, the best first.
    latest: list[list[int]]  # The same, the oldest first.
    sections: list[int]  # The fewest ticks that each has taken.
    earlier: NotRequired[int]  # When the game began, if the last one counted is from before totals.


def merged(*tallies: Any) -> Tally:
    """Add tallies together."""

    def results(name: str) -> set[tuple[int, ...]]:
        return {tuple(pair) for tally in tallies for pair in tally[name]}

    games, ticks, lines, pieces = (sum(tally[name] for tally in tallies) for name in TOTALS)
    top = sorted(results("top"), key=lambda pair: (-pair[1], pair[0]))[:TOP]
    sections = zip_longest(*(tally["sections"] for tally in tallies))
    return Tally(
        games=games,
        ticks=ticks,
        lines=lines,
        pieces=pieces,
        top=list(map(list, top)),
        latest=list(map(list, sorted(results("latest"))[-LATEST:])),
        sections=[min(filter(None, times), default=0) for times in sections],
    )


def _are_numbers(values: Any, most: int) -> bool:
    is_short = isinstance(values, list) and len(values) <= most
    return is_short and all(type(each) is int and abs(each) < 10**14 for each in values)


class _Device(Document[Any]):
    """Its `name`, and the `uncounted` replays from before progress was kept. No backup has it."""

    name = "device"
    contents = phrase_in("what is stored", "device")

    def is_valid(self, key: str, value: Any) -> bool:
        return isinstance(value, str)


class Progress(Document[Tally]):
    """The tallies. A key is a category, `|` and a device, so that backups merge exactly."""

    name = "progress"
    contents = phrase_in("what is stored", "totals")

    def counted(self, count: int) -> str:
        return tr_count("{count} top-ten list", "{count} top-ten lists", count)

    def __init__(self, storage: Storage, replays: Outbox) -> None:
        super().__init__(storage)
        self._device, self._replays = _Device(storage), replays
        if replays.names():
            self.begin()
        self._earlier_games = self.uncounted()

    def begin(self) -> None:
        """Note which replays are older than the totals. Call this before storing a replay."""
        self._device.refresh()
        if not self._device.values:
            self._note_uncounted([] if self.values else self._replays.names())

    def is_valid(self, key: str, value: Any) -> bool:
        return (
            isinstance(value, dict)
            and _are_numbers([value.get(name) for name in TOTALS], len(TOTALS))
            and _are_numbers(value.get("sections"), 20)
            and all(
                isinstance(pairs := value.get(name), list)
                and len(pairs) <= LATEST
                and all(_are_numbers(pair, 2) and len(pair) == 2 for pair in pairs)
                for name in ("top", "latest")
            )
        )

    def replaces(self, new: Tally, old: Tally) -> bool:
        return (new["games"], new["ticks"]) > (old["games"], old["ticks"])

    def add(self, category: str, game: Played, counted: Sequence[int] = ()) -> None:
        """Count a game. If it was counted before, `counted` has that time's three totals."""
        earlier = [it for it in self.uncounted() if it.startswith(f"{game.began_ms:014}-")]
        self.refresh()
        key = f"{category}|{self.device_name()}"
        tally, result = merged(*filter(None, [self.values.get(key)])), [[game.began_ms, game.merit]]
        new = game._asdict() | {"games": 0 if counted else 1}
        new |= {"top": result if game.merit else [], "latest": [] if game.merit is None else result}
        for name, before in zip(("ticks", "lines", "pieces"), counted, strict=False):
            new[name] -= before
        if counted:  # Its earlier result makes way for the new one.
            tally["top"] = [pair for pair in tally["top"] if pair[0] != game.began_ms]
            tally["latest"] = [pair for pair in tally["latest"] if pair[0] != game.began_ms]
        # The page may die between these two writes, so the first notes which earlier game it has.
        if not (earlier and self.values.get(key, tally).get("earlier") == game.began_ms):
            total = merged(new, tally)
            self.update({key: total | {"earlier": game.began_ms} if earlier else total})
        for name in earlier:
            self._cross_off(name)

    def device_name(self) -> str:
        """Return this device's random name, which is drawn when it is first needed."""
        self.begin()
        if "name" not in self._device.values:
            self._device.update({"name": os.urandom(4).hex()})
        return str(self._device.values["name"])

    def still_to_count(self) -> list[str]:
        """Return the earlier replays that must stay, since storage does not yet say they count."""
        self.retry_unsaved()
        is_stored = not (self.unsaved or self._device.unsaved) or not self._earlier_games
        return self.uncounted() if is_stored else self._earlier_games

    def retry_unsaved(self) -> None:
        super().retry_unsaved()
        if not self.unsaved:
            self._device.retry_unsaved()

    def of(self, category: str) -> Tally:
        """Return a category's totals over all devices."""
        return merged(*(it for key, it in self.values.items() if key.startswith(f"{category}|")))

    def categories(self) -> set[str]:
        """Return the categories in which a game has been counted."""
        return {key.partition("|")[0] for key in self.values}

    def uncounted(self) -> list[str]:
        """Return the replays from before totals were kept that are still to be counted."""
        self._device.refresh()
        names: list[str] = self._device.values.get("uncounted", "").replace("_", "-").split()
        return names

    def count_earlier(self, name: str, category: str, game: Played | None) -> None:
        """Count one of those replays, once only, however many tabs have played it through."""
        if name in self.uncounted() and game and category:
            self.add(category, game)
        self._cross_off(name)

    def _cross_off(self, name: str) -> None:
        self._note_uncounted([each for each in self.uncounted() if each != name])

    def _note_uncounted(self, names: list[str]) -> None:
        """Note the names, with `_` in place of `-`, as the format has it."""
        self._device.update({"uncounted": " ".join(names).replace("-", "_")})
