"""The figures that a claim is about, and the best that any continuation of a move can reach."""

from collections.abc import Sequence
from typing import NamedTuple

from game.bot.beam import LineState, Ply
from game.bot.combos import choices
from game.bot.evaluation import Judge
from game.bot.work import Work
from game.engine.board.field import ORIGIN, STRIDE
from game.engine.board.spins import extend_chain
from game.engine.moves.position import Move, Position
from game.engine.moves.reach import Landing, covered, flood_from_spawn

_FLOOD_NODES = 14


class Figures(NamedTuple):
    """Where some moves leave a game. Garbage that rises meanwhile is left out."""

    holes: int
    height: int
    sent: int  # Rows of attack, counting those that cancel waiting garbage.
    points: int  # For clears, at the level of the first move.
    dug: int  # Grey rows cleared.


# The stack, the combo, the back-to-back chain, the grey rows left, the rows sent and the points.
# There are thousands of these for one move, so they are plain tuples for speed.
_State = tuple[int, int, int, int, int, int]


class Counting:
    """Counts the figures of lines of play from one position. `now` and `pieces` are the beam's."""

    def __init__(self, position: Position, judge: Judge, now: LineState, pieces: str) -> None:
        self._rules, self._level, self._judge = position.rules, position.level, judge
        self._now, self._pieces = now, pieces
        self._start: _State = now.stack, now.clears_in_a_row, now.back_to_back, now.grey, 0, 0

    def _after(self, state: _State, landing: Landing) -> _State:
        (stack, combo, chain, grey, sent, points), (mask, spin) = state, landing
        rules, locked = self._rules, stack | mask >> ORIGIN
        stack, lines = self._judge.cleared(locked)
        if not lines:
            return stack, 0, chain, grey, sent, points
        counted = chain if rules.counts_chains else 0
        clear, combo, is_chained = extend_chain(lines, spin, not stack, combo, chain > 0, counted)
        _, dug = self._judge.cleared(locked & (1 << grey * STRIDE) - 1)
        sent, points = sent + rules.attack(clear), points + rules.points(clear, self._level)
        return stack, combo, counted + 1 if is_chained else 0, grey - dug, sent, points

    def _figures(self, state: _State) -> Figures:
        stack, _, _, grey, sent, points = state
        holes, height = (covered(stack) & ~stack).bit_count(), -(-stack.bit_length() // STRIDE)
        return Figures(holes, height, sent, points, self._now.grey - grey)

    def along(self, plies: Sequence[Ply]) -> list[Figures]:
        """Return the figures after each ply of a line."""
        state, found = self._start, []
        for _, landing, _ in plies:
            state = self._after(state, landing)
            found.append(self._figures(state))
        return found

    def best_after(self, move: Move, pieces: int) -> Work[list[Figures]]:
        """Try every way to go on from `move`, and return the best figures after each piece.

        Each figure is the best of any line, so no one line need reach them all. Gravity and
        garbage are ignored, which can only flatter the move. The list stops short of `pieces`
        if every line has topped out by then.
        """
        first = self._after(self._start, move.landing)
        lines = {(first, choices(self._pieces[0], self._now.spare)[move.piece])}
        best = [self._figures(first)]
        for piece in self._pieces[1:pieces]:
            longer, reached = set[tuple[_State, str]](), set[Figures]()
            for state, spare in lines:
                for kind, kept in choices(piece, spare).items():
                    states = [self._after(state, each) for each in self._landings(state, kind)]
                    longer.update((each, kept) for each in states)
                    reached.update(map(self._figures, states))
                    yield _FLOOD_NODES + len(states)
            if not longer:
                break
            holes, height, sent, points, dug = zip(*reached, strict=True)
            best.append(Figures(min(holes), min(height), max(sent), max(points), max(dug)))
            lines = longer
        return best

    def _landings(self, state: _State, kind: str) -> list[Landing]:
        stack, *_ = state
        return flood_from_spawn(self._rules, kind, self._judge.walls | stack << ORIGIN)
