"""Finding a plan whose gain can be counted, and playing it in the engine to be sure of it."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from game.bot.beam import Ply
from game.bot.work import Work
from game.coach.proof.figures import Counting, Figures
from game.coach.proof.trial import Played, holes_in, play
from game.coach.turns import Turn, moves_within_reach
from game.engine.game import Game
from game.engine.moves.position import Move
from game.engine.rules import Clear

PLAN_PIECES = 3  # To this depth, every continuation of the player's move can be tried.
_MOST_TRIALS = 3
_LEAST_ROWS_SENT = 2
_LEAST_ROWS_LOWER = 2
_DANGER_ROOM_ROWS = 6  # Height matters once no more than this many visible rows are left.


class Measure(Enum):
    """What a plan is better at."""

    ALIVE = auto()
    SENT = auto()
    POINTS = auto()
    DUG = auto()
    HOLES = auto()
    HEIGHT = auto()
    COMBO = auto()


# What each aim rewards, in the order in which it is worth telling.
_MEASURES = {
    "attack": (Measure.SENT, Measure.HOLES, Measure.HEIGHT),
    "score": (Measure.POINTS, Measure.HOLES, Measure.HEIGHT),
    "digging": (Measure.DUG, Measure.HOLES, Measure.HEIGHT),
    "speed": (Measure.HOLES, Measure.HEIGHT),
    "survival": (Measure.HOLES, Measure.HEIGHT),
}


class Claim(NamedTuple):
    """A plan that has been played, and one figure in which it beats the player's move."""

    line: tuple[Move, ...]
    measure: Measure
    reached: int  # The figure at the end of `line`.
    otherwise: int  # The best that as many pieces can reach, starting with the player's move.
    is_perfect: bool = False  # Whether the line ends in a perfect clear.
    is_brief: bool = False  # Whether the player's move can catch up by the third piece.
    needs_repair: bool = False  # Whether the next piece can mend the player's move, and must.


def _figure(measure: Measure, figures: Figures) -> int:
    return int(getattr(figures, measure.name.lower()))


def _needed(measure: Measure, plan: Sequence[Figures]) -> int:
    """Return the length of a plan, without the pieces at its end that earn nothing more."""
    if measure in (Measure.HOLES, Measure.HEIGHT):
        return len(plan)
    earned = [_figure(measure, figures) for figures in plan]
    return earned.index(earned[-1]) + 1


class Prover:
    """Tests plans against one move of the player's.

    `own_line` is the best line that the long search found after that move.
    """

    def __init__(self, turn: Turn, aim: str, counting: Counting, own_line: Sequence[Ply]) -> None:
        self._turn, self._measures, self._counting = turn, _MEASURES[aim], counting
        self._own_in_the_end = counting.along(own_line)[-1]
        self._own_at_best: list[Figures] = []
        self._tried: set[object] = set()
        self._is_fatal = False

    def prepare(self) -> Work[None]:
        """Find the best that the player's move can lead to. Call this before `prove`."""
        position, move, _, trial = self._turn
        self._own_at_best = yield from self._counting.best_after(move, PLAN_PIECES)
        rows = max(len(position.field), *(y for _, y in move.cells)) + position.incoming
        if rows >= position.rules.visible_rows - _DANGER_ROOM_ROWS and position.next_after(move):
            played = yield from play(trial, move)
            self._is_fatal = bool(played and played.game.players[0].top_out)

    def prove(self, plan: Sequence[Ply], only_holes: bool = False) -> Work[Claim | None]:
        """Return what the start of `plan` gains, or None unless the engine bears a gain out."""
        on_paper, start = self._counting.along(plan), tuple(plan[:PLAN_PIECES])
        wanted = [Measure.HOLES] if only_holes else self._measures
        measures = [each for each in wanted if self._lasts(each, on_paper)]
        is_hopeful = self._is_fatal or any(self._lengths(measures, on_paper))
        if not is_hopeful or start in self._tried or len(self._tried) >= _MOST_TRIALS:
            return None
        self._tried.add(start)
        line, played = yield from _play_out(self._turn.trial, start)
        if self._is_fatal and line:
            return Claim(tuple(line[:1]), Measure.ALIVE, 1, 0)
        real = _figures_of(line, played)
        for measure, longest in self._lengths(measures, on_paper) if line else ():
            # Garbage may cut the line short. The gain must then show before it rises.
            pieces = _needed(measure, real[:longest])
            if self._is_ahead(measure, real, pieces):
                return Claim(
                    tuple(line[:pieces]),
                    measure,
                    _figure(measure, real[pieces - 1]),
                    _figure(measure, self._own_at_best[pieces - 1]),
                    is_perfect=not played[pieces - 1].rows,
                    is_brief=longest < self._longest(on_paper),
                )
        return None

    def prove_needless_hole(self, first: Ply) -> Work[Claim | None]:
        """Return the claim that this one move avoids holes which the player's move covers."""
        line, played = yield from _play_out(self._turn.trial, [first])
        real, (own, *later) = _figures_of(line, played), self._own_at_best
        before = self._turn.position.holes
        if not line or not real[0].holes <= before < own.holes:
            return None
        needs_repair = bool(later) and later[0].holes <= before
        figures = real[0].holes, own.holes
        return Claim(tuple(line), Measure.HOLES, *figures, is_brief=True, needs_repair=needs_repair)

    def _longest(self, plan: Sequence[Figures]) -> int:
        return min(len(plan), len(self._own_at_best))

    def _lengths(
        self, measures: Sequence[Measure], plan: Sequence[Figures]
    ) -> Iterator[tuple[Measure, int]]:
        """Yield each measure in which the plan is ahead, with the pieces after which it is."""
        pieces = self._longest(plan)
        for measure in measures:
            lead = self._lead(measure, plan[pieces - 1], self._own_at_best[pieces - 1])
            needed = _needed(measure, plan[:pieces])
            if lead >= self._margin(measure) and self._is_ahead(measure, plan, needed):
                yield measure, pieces
        # A needless hole that the next piece cannot mend counts, even if a later piece can.
        if pieces > 2 and self._covers(plan) and self._is_ahead(Measure.HOLES, plan, 2):
            yield Measure.HOLES, 2

    def _covers(self, plan: Sequence[Figures]) -> bool:
        """Return whether the player's move adds holes that the plan's first move avoids."""
        return self._own_at_best[0].holes > max(self._turn.position.holes, plan[0].holes)

    def _is_ahead(self, measure: Measure, plan: Sequence[Figures], pieces: int) -> bool:
        position, mine, own = self._turn.position, plan[pieces - 1], self._own_at_best[pieces - 1]
        # A plan may add holes only for a while: it must have got rid of them when it ends.
        most = position.holes if plan[0].holes > position.holes else max(position.holes, own.holes)
        if mine.holes > most:
            return False
        if measure is Measure.HEIGHT:
            is_high = own.height >= position.rules.visible_rows - _DANGER_ROOM_ROWS
            if position.incoming or not is_high:
                return False
        return self._lead(measure, mine, own) >= self._margin(measure)

    def _lasts(self, measure: Measure, plan: Sequence[Figures]) -> bool:
        """Return whether the gain is still there when the long search ends, and not just early."""
        if measure is Measure.HOLES and self._covers(plan):
            return True  # A needless hole has its price even if it is mended some pieces later.
        return self._lead(measure, plan[-1], self._own_in_the_end) > 0

    def _lead(self, measure: Measure, mine: Figures, own: Figures) -> int:
        lead = _figure(measure, mine) - _figure(measure, own)
        return -lead if measure in (Measure.HOLES, Measure.HEIGHT) else lead

    def _margin(self, measure: Measure) -> int:
        """Return the least lead that is worth a mark."""
        position = self._turn.position
        if measure is Measure.POINTS:
            return max(1, position.rules.points(Clear(2), position.level))
        return {Measure.SENT: _LEAST_ROWS_SENT, Measure.HEIGHT: _LEAST_ROWS_LOWER}.get(measure, 1)


def _play_out(trial: Game, plan: Sequence[Ply]) -> Work[tuple[list[Move], list[Played]]]:
    """Play a plan until it meets garbage, and return its moves and what came of each.

    Returns no moves if one of them cannot be made, or ends the game.
    """
    line, results = list[Move](), list[Played]()
    for kind, landing, _ in plan:
        moves = moves_within_reach(trial.position())
        yield len(moves)
        move = next((it for it in moves if (it.piece, it.landing) == (kind, landing)), None)
        played = (yield from play(trial, move)) if move else None
        if not (move and played) or played.game.outcome:
            return [], []
        line.append(move)
        results.append(played)
        if played.meets_garbage:
            break
        trial = played.game
    return line, results


def _figures_of(line: Sequence[Move], results: Sequence[Played]) -> list[Figures]:
    sent = points = dug = 0
    found = []
    for move, played in zip(line, results, strict=True):
        sent, points, dug = sent + move.attack, points + played.points, dug + played.dug
        found.append(Figures(holes_in(played.rows), len(played.rows), sent, points, dug))
    return found
