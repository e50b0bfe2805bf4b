"""Every resting place of a piece, gravity aside, by flooding all its positions at once.

A position is the bit of the piece's box corner in `Field.solid`, so a set of them is one int.
"""

from game.engine.field import ORIGIN, STRIDE, Cell, Field
from game.engine.rotation import Piece, Shape
from game.engine.rules import Rules


def position(piece: Piece) -> int:
    return ORIGIN + piece.y * STRIDE + piece.x


def piece_at(rules: Rules, kind: str, state: int, at: int) -> Piece:
    # A box may hang over the left wall, which is the end of the row below.
    y, x = divmod(at - ORIGIN + 3, STRIDE)
    return rules.rotation.piece(kind, x - 3, y, state)


def blocked(shape: Shape, solid: int) -> int:
    """The positions where this shape does not fit."""
    positions = 0
    for x, y in shape.cells:
        positions |= solid >> y * STRIDE + x
    return positions


def kickless(rules: Rules, shape: Shape, solid: int) -> int:
    """The positions where the centre-column rule forbids a kick into this shape."""
    forbidden = earlier = 0
    if rules.rotation.centre_column_rule:
        for x, y in shape.cells:
            hits = solid >> y * STRIDE + x
            if x == 1:
                forbidden |= hits & ~earlier
            earlier |= hits
    return forbidden


def entries(rules: Rules, seat: int, kind: str, solid: int) -> list[Piece]:
    """The ways a new piece can come in: upright, and pre-rotated where the mode allows it."""
    x, y = rules.spawn(seat, kind)
    states = (0, 1, 3) if rules.entry_delay_ticks else (0,)
    pieces = [rules.rotation.piece(kind, x, y, state) for state in states]
    return [
        piece.moved(0, -piece.room_below(solid, int(rules.falls_on_spawn)))
        for piece in pieces
        if not piece.mask() & solid
    ]


def resting_places(rules: Rules, field: Field, kind: str) -> list[tuple[Cell, ...]]:
    """Each as four sorted cells. States that cover the same cells count once."""
    solid = field.solid
    everywhere = (1 << solid.bit_length()) - 1
    free = [everywhere ^ blocked(shape, solid) for shape in rules.rotation.shapes[kind]]
    reached = [0] * 4
    for piece in entries(rules, 0, kind, solid):
        reached[piece.state] = 1 << position(piece)
    before: list[int] = []
    while reached != before:
        before = reached.copy()
        for state in range(4):
            reached[state] = _slid(reached[state], free[state])
            for quarters in (1, 3, 2) if rules.half_turns else (1, 3):
                after = (state + quarters) % 4
                may_kick = ~kickless(rules, rules.rotation.shapes[kind][after], solid)
                kicks = rules.rotation.kicks(kind, state, after)
                reached[after] |= reached[state] & free[after]
                reached[after] |= _kicked(reached[state] & may_kick, free[after], kicks)

    places = set()
    for state in range(4):
        resting = reached[state] & ~(free[state] << STRIDE)
        while resting:
            at = resting.bit_length() - 1
            resting ^= 1 << at
            places.add(tuple(sorted(piece_at(rules, kind, state, at).cells())))
    return sorted(places)


def _slid(positions: int, free: int) -> int:
    while more := (positions << 1 | positions >> 1 | positions >> STRIDE) & free & ~positions:
        positions |= more
    return positions


def _kicked(positions: int, free: int, kicks: tuple[Cell, ...]) -> int:
    """Where the positions that cannot turn in place end up: each takes the first kick that fits."""
    waiting = positions & ~free
    landed = 0
    for dx, dy in kicks:
        offset = dy * STRIDE + dx
        fits = _shifted(waiting, offset) & free
        landed |= fits
        waiting ^= _shifted(fits, -offset)
    return landed


def _shifted(positions: int, offset: int) -> int:
    return positions << offset if offset > 0 else positions >> -offset
