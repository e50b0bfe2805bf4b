"""Where taps take a piece while gravity pulls and the lock timer runs.

The model errs on the safe side: it never counts on a move restarting the lock delay.
"""

from collections.abc import Iterator, Sequence
from functools import cache

from game.bot.reach import blocked, kickless, position
from game.engine.buttons import CCW, CW, FLIP, LEFT, RIGHT, SOFT
from game.engine.field import STRIDE
from game.engine.player import Player
from game.engine.rotation import Piece
from game.engine.rules import ROW, Rules

TAP_TICKS = 2  # One to press and one to let go.
DOWN = SOFT  # As a move: all the way down, without locking.
MOST_NODES = 150

# State, position, position after a drop, gravity gathered, ticks at rest, lowest row so far.
# A plain tuple, because a search makes hundreds in a tick.
Node = tuple[int, int, int, int, int, int]
Route = tuple[int, ...]

_QUARTERS = {CW: 1, CCW: 3, FLIP: 2}


@cache
def _column_below(at: int) -> int:
    return ((1 << at) - (1 << at % STRIDE)) // ((1 << STRIDE) - 1)


def lowest(closed: int, at: int) -> int:
    """Where a piece dropped from `at` stops, given the positions that it cannot take."""
    return (closed & _column_below(at)).bit_length() - 1 + STRIDE


class Motion:
    """One kind of piece on `stack`, with `solid` adding a partner's piece to the obstacles."""

    def __init__(self, rules: Rules, player: Player, kind: str, stack: int, solid: int) -> None:
        self.kind = kind
        self._stack = stack
        self._shapes = rules.rotation.shapes[kind]
        self._kicks = rules.rotation.kicks
        self._closed = [blocked(shape, solid) for shape in self._shapes]
        self._kickless = [kickless(rules, shape, solid) for shape in self._shapes]
        self._gravity = player.gravity
        self._has_delay = rules.lock_delay_ticks is not None
        self._delay = rules.lock_delay_ticks or 1
        self._slides = taps_slide(player)
        turns = () if kind == "O" else (CW, CCW, FLIP) if rules.half_turns else (CW, CCW)
        self._moves = (*turns, LEFT, RIGHT, DOWN)

    def entering(self, piece: Piece, ticks: int) -> Node:
        """A new piece, after some ticks in play."""
        at = position(piece)
        return self._fall(piece.state, at, 0, 0, at // STRIDE, ticks)

    def live(self, player: Player, piece: Piece) -> Node:
        at = position(piece)
        low = at // STRIDE + player.lowest_y - piece.y
        return self._fall(piece.state, at, player.fallen, player.rest_ticks, low, 0)

    def landing(self, node: Node) -> int:
        """The cells it would lock in, as a mask; 0 if it would come down on a partner's piece."""
        mask = self._shapes[node[0]].mask << node[2]
        return mask if mask >> STRIDE & self._stack else 0

    def follow(self, node: Node, route: Route, pause_ticks: int = 0) -> int:
        """The landing that a route leads to with a pause before each move, or 0 if it fails."""
        for move in route:
            state, at, _, fallen, rest, low = node
            moved = self._tap(self._fall(state, at, fallen, rest, low, pause_ticks), move)
            if moved is None:
                return 0
            node = moved
        return self.landing(node)

    def explore(self, starts: Sequence[tuple[Node, Route]]) -> Iterator[tuple[int, Node, Route]]:
        """Every node with its landing, shortest route first.

        Of the nodes in the air over one landing only the first is kept, as it is the highest.
        """
        queue = list(starts)
        seen = {(node[0], node[2], node[1] == node[2]) for node, _ in queue}
        for node, route in queue:
            yield self.landing(node), node, route
            for move in self._moves if len(queue) < MOST_NODES else ():
                after = self._tap(node, move)
                if after and (key := (after[0], after[2], after[1] == after[2])) not in seen:
                    seen.add(key)
                    queue.append((after, (*route, move)))

    def _tap(self, node: Node, move: int) -> Node | None:
        state, at, floor, fallen, rest, low = node
        if rest >= self._delay:
            return None
        if move == DOWN:
            if at == floor:
                return node
            return self._fall(state, floor, 0, rest, low, TAP_TICKS)
        if move <= RIGHT:
            closed, step = self._closed[state], -1 if move == LEFT else 1
            at += step
            if closed >> at & 1:
                return None
            while self._slides and not closed >> at + step & 1:
                at += step
            return self._fall(state, at, fallen, rest, low, TAP_TICKS)
        after = (state + _QUARTERS[move]) % 4
        closed = self._closed[after]
        if not closed >> at & 1:
            return self._fall(after, at, fallen, rest, low, TAP_TICKS)
        if not self._kickless[after] >> at & 1:
            for dx, dy in self._kicks(self.kind, state, after):
                if not closed >> (kicked := at + dy * STRIDE + dx) & 1:
                    return self._fall(after, kicked, fallen, rest, low, TAP_TICKS)
        return None

    def _fall(self, state: int, at: int, fallen: int, rest: int, low: int, ticks: int) -> Node:
        floor = (self._closed[state] & _column_below(at)).bit_length() - 1 + STRIDE
        fallen += self._gravity * ticks
        if fallen >= ROW:
            at -= fallen // ROW * STRIDE
            fallen %= ROW
        if at > floor:
            return state, at, floor, fallen, rest, low
        if not self._has_delay:
            return state, floor, floor, fallen, rest + (at < floor), low
        if floor // STRIDE < low:
            return state, floor, floor, fallen, ticks, floor // STRIDE
        return state, floor, floor, fallen, rest + ticks, low


def taps_slide(player: Player) -> bool:
    """With no delay and no repeat time, even one tick of a shift goes as far as it can."""
    return not (player.handling.das_centiticks or player.handling.arr_centiticks)


def is_fast(player: Player) -> bool:
    """Whether a piece may land before it has been steered across the field."""
    return player.gravity >= ROW // 2
