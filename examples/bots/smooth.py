"""It keeps the top of the stack smooth, so that the next piece has somewhere to go."""

from itertools import pairwise


def cost(after):
    steps = sum(abs(left - right) for left, right in pairwise(after.heights))
    return 14 * after.holes + 2 * steps + sum(after.heights) / 2 + max(after.heights)


def choose(position):
    """Clears of two rows or more send garbage, so they are worth a little more."""
    return min(position.moves(), key=lambda move: cost(position.after(move)) - 6 * move.attack)
