"""A game together with its recording and its statistics."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.buttons import ALL
from game.engine.events import Event
from game.engine.game import Game
from game.engine.rules import TICKS_PER_SECOND
from game.engine.state import PLAYING
from game.match.replay.formats import Replay
from game.match.replay.tape import Tape
from game.match.setup import Setup
from game.match.statistics import Statistics
from game.modes import CATALOGUE

PACE_POINTS = 61


class Moment(NamedTuple):
    game: Game
    statistics: list[Statistics]


class Match:
    def __init__(self, setup: Setup, computers: tuple[str, ...] = ()) -> None:
        self.setup = setup
        self.computers = computers
        self.mode = CATALOGUE[setup.mode]
        self.game = setup.start()
        self.tapes = [Tape() for _ in self.game.players]
        self.statistics = [Statistics(self.game.rules, each.level) for each in self.game.players]
        self._has_undo = self.mode.sandbox or "still" in setup.position
        self.moments = [self.moment()]  # Where there is undo: the start, and after each lock.
        self._by_second = [self.progress()[1]]

    @classmethod
    def from_replay(cls, replay: Replay) -> "Match":
        """Play it all. Raises ValueError if it does not end as it says."""
        match = cls(replay.setup, replay.computers)
        match.play_to(replay.ticks, replay.masks())
        match.confirm(replay)
        return match

    def play_to(self, tick: int, masks: Sequence[Sequence[int]]) -> None:
        """Go on by a recording of the whole game, one row of masks a seat."""
        for buttons in zip(*(row[self.game.tick : tick] for row in masks), strict=True):
            self.step(buttons)

    def progress(self) -> tuple[str, int]:
        """What the mode is a race for, and how much of it there is so far."""
        return self.mode.ranking.progress(self.game)

    def progress_in_words(self) -> str:
        """Such as `1 line` or `7 rows dug`."""
        name, count = self.progress()
        things, *rest = name.lower().split()
        return " ".join([str(count), things.removesuffix("s" * (count == 1)), *rest])

    def confirm(self, replay: Replay) -> None:
        if (self.game.tick, self.game.checksum()) != (replay.ticks, replay.checksum):
            raise ValueError("its buttons do not lead to its checksum")

    def step(self, masks: Sequence[int]) -> list[Event]:
        game = self.game
        if game.status != PLAYING:
            return []
        if any(masks):
            pressed = [
                m & ALL & ~player.held for m, player in zip(masks, game.players, strict=True)
            ]
            events = game.step_recorded(masks)
            for seat in (seat for seat, buttons in enumerate(pressed) if buttons):
                held = any(event.kind == "hold" and event.seat == seat for event in events)
                self.statistics[seat].press(pressed[seat], held)
        else:
            events = game.step()
        for tape, mask in zip(self.tapes, masks, strict=True):
            tape.masks.append(mask)
        for event in events:
            self.statistics[event.seat].notice(event)
        if game.tick == len(self._by_second) * TICKS_PER_SECOND:
            self._by_second.append(self.progress()[1])
        if self._has_undo and any(event.kind == "lock" for event in events):
            self.moments.append(self.moment())
        return events

    def pass_quietly(self, most: int) -> int:
        ticks = self.game.pass_quietly(most)
        for tape in self.tapes:
            tape.masks += [0] * ticks
        while self.game.tick >= len(self._by_second) * TICKS_PER_SECOND:
            self._by_second.append(self.progress()[1])
        return ticks

    def moment(self) -> Moment:
        return Moment(self.game.copy(), [counts.copy() for counts in self.statistics])

    def rewind(self, moment: Moment) -> None:
        """Go back to an earlier moment of this match, and forget what followed it."""
        self.game = moment.game.copy()
        self.statistics = [counts.copy() for counts in moment.statistics]
        self.tapes = [Tape(tape.masks[: self.game.tick]) for tape in self.tapes]
        self.moments = [each for each in self.moments if each.game.tick <= self.game.tick]
        del self._by_second[self.game.tick // TICKS_PER_SECOND + 1 :]

    def pace(self) -> list[int]:
        """Progress at even steps from the first tick to the last."""
        series = [*self._by_second, self.progress()[1]]
        count = min(PACE_POINTS, len(series))
        return [series[step * (len(series) - 1) // (count - 1)] for step in range(count)]

    def replay(self) -> Replay:
        tapes = tuple(tape.packed() for tape in self.tapes)
        return Replay(self.setup, self.game.tick, self.game.checksum(), tapes, self.computers)
