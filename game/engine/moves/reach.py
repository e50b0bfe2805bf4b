"""The move generator, which finds where a piece can rest by flood-filling a bitboard.

It ignores time. `Motion` then says which of these places can be reached before the piece locks.
"""

from collections.abc import Iterable
from functools import cache

from game.engine.board.field import STRIDE
from game.engine.board.rotation import Piece, Shape, blocked
from game.engine.board.spins import spin_positions, spin_test
from game.engine.rules import Rules

# Where a piece locks: its cells as a bitboard, and its spin ("", "mini" or "full"). This is a plain
# tuple for speed, since a search makes thousands for each piece.
Landing = tuple[int, str]
_NOWHERE = [0] * 4


def covered(cells: int) -> int:
    """Return the bitboard of every cell that has one of `cells` somewhere above it."""
    cells >>= STRIDE  # Each line below doubles how far the cells have been smeared downwards.
    cells |= cells >> STRIDE
    cells |= cells >> 2 * STRIDE
    cells |= cells >> 4 * STRIDE
    cells |= cells >> 8 * STRIDE
    return cells | cells >> 16 * STRIDE


def entries(rules: Rules, seat: int, kind: str, solid: int) -> list[Piece]:
    """Return the pieces that can spawn: upright, and pre-rotated if the mode allows it."""
    x, y = rules.spawn(seat, kind)
    states = (0, 1, 3) if rules.pre_rotation else (0,)
    pieces = [rules.rotation.piece(kind, x, y, state) for state in states]
    return [
        piece.moved(0, -piece.room_below(solid, int(rules.falls_on_spawn)))
        for piece in pieces
        if not piece.mask() & solid
    ]


@cache
def _outlines(shapes: tuple[Shape, ...]) -> tuple[Shape, ...]:
    """Return the distinct shapes. Those that differ only by their place in the box count once."""
    # mask & -mask is the lowest set bit, so dividing by it moves the shape to bit 0.
    return tuple({shape.mask // (shape.mask & -shape.mask): shape for shape in shapes}.values())


def drops(shapes: tuple[Shape, ...], skyline: int) -> list[int]:
    """Return the mask of every place where a piece lands when dropped straight down.

    `skyline` is the field's bitboard with every cell under the stack's surface filled in.
    """
    masks = []
    for shape in _outlines(shapes):
        closed, mask = blocked(shape, skyline), shape.mask
        # The free positions directly above a blocked one, leaving out those on top of the ceiling.
        resting = closed << STRIDE & (1 << skyline.bit_length() - 5 * STRIDE) - 1 & ~closed
        while resting:
            position = resting.bit_length() - 1
            resting ^= 1 << position
            masks.append(mask << position)
    return masks


def flood(rules: Rules, kind: str, solid: int, starts: Iterable[tuple[int, int]]) -> list[Landing]:
    """Return every distinct landing that shifts, turns and soft drops can reach.

    Each of `starts` is a state and the set of positions at which the piece starts in that state.
    """
    rotation, shapes = rules.rotation, rules.rotation.shapes[kind]
    everywhere = (1 << solid.bit_length()) - 1
    closed = [blocked(shape, solid) for shape in shapes]
    free = [everywhere ^ each for each in closed]
    spin_of = spin_test(rules, kind)
    spin_spots = spin_positions(rules, kind, solid, closed) if spin_of else _NOWHERE
    # For each state: the positions found so far, those that can be entered without a turn (so a
    # piece can lock there without a spin), and those whose neighbours are still to be explored.
    reached, slid, fresh = [0] * 4, [0] * 4, [0] * 4
    for state, positions in starts:
        fresh[state] = slid[state] = positions
    landings: dict[Landing, None] = {}
    quarters: tuple[int, ...] = (1, 3, 2) if rules.half_turns and shapes[0] != shapes[2] else (1, 3)
    if shapes[0] == shapes[1]:  # Turning an O changes nothing.
        quarters = ()
    while any(fresh):
        for state in range(4):
            if not fresh[state]:
                continue
            new = _spread(fresh[state], free[state] ^ reached[state])
            reached[state], fresh[state] = reached[state] | new, 0
            slid[state] |= new << 1 | new >> 1 | new >> STRIDE
            for quarter in quarters:
                after = (state + quarter) % 4
                for kick, led in rotation.turns(kind, state, after, new, solid, closed[after]):
                    fresh[after] |= led & ~reached[after]
                    if not (spin_of and (spots := led & spin_spots[after])):
                        continue
                    for position in _each(spots & closed[after] << STRIDE):
                        spin = spin_of(solid, after, position, 0 if quarter == 2 else kick)
                        landings[shapes[after].mask << position, spin] = None
    for state, shape in enumerate(shapes):
        resting = reached[state] & closed[state] << STRIDE
        if spin_of:
            resting &= slid[state] | ~spin_spots[state]
        for position in _each(resting):
            landings[shape.mask << position, ""] = None
    return list(landings)


def flood_from_spawn(rules: Rules, kind: str, solid: int) -> list[Landing]:
    """Return every distinct landing of a new piece in the first seat."""
    starts = [(piece.state, 1 << piece.position) for piece in entries(rules, 0, kind, solid)]
    return flood(rules, kind, solid, starts)


def _spread(positions: int, free: int) -> int:
    """Return `positions` with every `free` position that moving sideways and down can reach."""
    free &= ~positions
    edge = positions
    while edge := (edge << 1 | edge >> 1 | edge >> STRIDE) & free:
        positions |= edge
        free ^= edge
    return positions


def _each(positions: int) -> list[int]:
    """Return the index of each set bit, highest first."""
    found = []
    while positions:
        found.append(positions.bit_length() - 1)
        positions ^= 1 << found[-1]
    return found
