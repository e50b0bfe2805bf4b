"""It tries the next piece too, after each of its best moves."""

from heapq import nsmallest
from itertools import pairwise


def shape(position):
    """The lower, the better. A well may be in any column."""
    heights = list(position.heights)
    top = max(heights)
    heights.remove(min(heights))
    steps = sum(abs(a - b) for a, b in pairwise(heights))
    return 26 * position.holes + 2 * steps + max(0, top - 9) ** 2


def price(move):
    bottom = min(y for x, y in move.cells)
    return bottom + 9 * (0 < move.lines < 4) - 14 * move.attack


def cost(position, move):
    return price(move) + shape(position.after(move))


def choose(position):
    def cost_of_two(move):
        after = position.after(move)
        costs = [cost(after, then) for then in after.moves()]
        return price(move) + min(costs, default=10_000)

    best = nsmallest(5, position.moves(), key=lambda m: cost(position, m))
    return min(best, key=cost_of_two)
