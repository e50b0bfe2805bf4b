"""What each action would do with the piece in play: a straight drop, or one of its moves."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from game.engine.board.field import STRIDE, Cell, Field
from game.engine.board.rotation import Piece, RotationSystem
from game.engine.moves.position import Move
from game.engine.moves.reach import flood_from_spawn
from game.engine.rules import Rules
from game.gym import arrays
from game.gym.arrays import Array

DROPS_A_COLUMN = 8  # Four turns, with and without Hold.
MOVES_A_COLUMN = 12  # The same, with room for tucks and spins.
_OPEN_ROWS = 6  # With this many free rows under the rim, a piece can reach any column.


class Choices(NamedTuple):
    """The placements on offer. Each array has one entry for each action."""

    mask: Array  # 1 if the action is legal.
    columns: Array  # The columns of the cells that it fills, and their rows.
    rows: Array
    pieces: Sequence[Piece | None] = ()  # For drops: the piece, with its lowest cell on row 0.
    moves: Sequence[Move] = ()  # For moves: those of the first actions. The rest are forbidden.

    def cells(self, action: int) -> tuple[Cell, ...]:
        """Return the cells that an action fills, as a `Move` lists them."""
        pairs = zip(self.columns[action].tolist(), self.rows[action].tolist(), strict=True)
        return tuple(sorted(set(pairs)))

    def stand_ins(self) -> Array:
        """Return for each action the legal one that is most like it, which may be itself."""
        count, legal = len(self.mask), np.flatnonzero(self.mask)
        if not len(legal):
            return np.arange(count)
        if self.moves:
            return np.arange(count) % len(self.moves)
        nearest: Array = legal[_unlikeness(count // DROPS_A_COLUMN)[:, legal].argmin(axis=1)]
        return nearest


@cache
def _unlikeness(width: int) -> Array:
    """Return how much each drop differs from each other: by Hold, then turn, then column."""
    hold, turn, column = (
        np.abs(each[:, None] - each) for each in np.indices((2, 4, width)).reshape(3, -1)
    )
    # Opposite turns are the closest, since they give the same cells for I, S and Z.
    result: Array = ((hold * 2 + turn % 2) * 4 + turn) * width + column
    return result


def _padded(cells: Sequence[Cell], rotation: RotationSystem) -> Array:
    """Return the columns and the rows of these cells, repeated to the largest piece's size."""
    most = max(len(shapes[0].cells) for shapes in rotation.shapes.values())
    return np.transpose([*cells, *[cells[0]] * (most - len(cells))])


@cache
def _drops_of(
    rotation: RotationSystem, width: int, kind: str
) -> tuple[Array, Array, list[Piece | None]]:
    """Describe every straight drop of a piece, indexed by state * width + leftmost column.

    Returns each drop's columns, its cells' heights above the lowest, and the piece with that cell
    on row 0. The piece is None where the drop is off the field or repeats another.
    """
    columns, rises = np.repeat(_padded([(0, 0)], rotation)[:, None], 4 * width, axis=1)
    pieces: list[Piece | None] = [None] * (4 * width)
    seen = set()
    for state, shape in enumerate(rotation.shapes[kind]):
        left, low = map(min, zip(*shape.cells, strict=True))
        outline = tuple((x - left, y - low) for x, y in shape.cells)
        if outline in seen:
            continue
        for column in range(width - max(x for x, _ in outline)):
            place = state * width + column
            columns[place], rises[place] = _padded(outline, rotation)
            columns[place] += column
            pieces[place] = rotation.piece(kind, column - left, -low, state)
        seen.add(outline)
    return columns, rises, pieces


def drops(rules: Rules, stack: Field, filled: Array, in_play: str, from_hold: str) -> Choices:
    """Return the straight drops of the piece in play, and then of the one that Hold would bring.

    The letter of a piece that cannot be played is "".
    """
    kinds, any_kind = (in_play, from_hold), next(iter(rules.rotation.shapes))
    own, held = (_drops_of(rules.rotation, rules.width, kind or any_kind) for kind in kinds)
    own_columns, own_rises, own_pieces = own
    held_columns, held_rises, held_pieces = held
    columns = np.concatenate((own_columns, held_columns))
    rises, pieces = np.concatenate((own_rises, held_rises)), own_pieces + held_pieces
    lowest = (arrays.heights(filled)[columns] - rises).max(axis=1)
    mask, half = np.fromiter(map(bool, pieces), np.int8, len(pieces)), len(own_pieces)
    mask[:half] &= bool(in_play)
    mask[half:] &= bool(from_hold)
    if len(stack.rows) > rules.visible_rows - _OPEN_ROWS:
        reachable = [_reachable(rules, stack, kind) if kind else set() for kind in kinds]
        for action in np.flatnonzero(mask).tolist():
            piece = pieces[action]
            assert piece
            mask[action] = piece.mask() << int(lowest[action]) * STRIDE in reachable[action >= half]
    return Choices(mask, columns, rises + lowest[:, None], pieces=pieces)


def _reachable(rules: Rules, stack: Field, kind: str) -> set[int]:
    """Return the bitboard of every place that a new piece can be steered to."""
    return {cells for cells, _ in flood_from_spawn(rules, kind, stack.solid)}


def listed(rules: Rules, moves: Sequence[Move]) -> Choices:
    """Return these moves as actions. If there are too many, the highest plain ones are left out."""
    count = MOVES_A_COLUMN * rules.width
    if len(moves) > count:
        by_worth = sorted(moves, key=lambda it: (not it.spin, min(y for _, y in it.cells)))
        kept = set(by_worth[:count])
        moves = [move for move in moves if move in kept]
    columns, rows = np.repeat(_padded([(0, 0)], rules.rotation)[:, None], count, axis=1)
    for action, move in enumerate(moves):
        columns[action], rows[action] = _padded(move.cells, rules.rotation)
    return Choices((np.arange(count) < len(moves)).astype(np.int8), columns, rows, moves=moves)
