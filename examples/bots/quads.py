"""It leaves the last column open, to clear four rows at once."""

from itertools import pairwise


def shape(position, is_safe):
    """The lower, the better."""
    *stack, well = position.heights
    columns = stack if is_safe else position.heights
    steps = sum(abs(a - b) for a, b in pairwise(columns))
    total = 24 * position.holes + 2 * steps
    if is_safe:
        return total + 10 * well - 6 * (position.hold == "I")
    return total + sum(columns)


def cost(position, move, is_safe):
    is_a_waste = is_safe and 0 < move.lines < 4
    bottom = min(y for x, y in move.cells)
    price = 2 * bottom + 8 * is_a_waste - 12 * move.attack
    return price + shape(position.after(move), is_safe)


def choose(position):
    is_safe = max(position.heights) < 11 and position.holes < 2
    return min(position.moves(), key=lambda m: cost(position, m, is_safe))
