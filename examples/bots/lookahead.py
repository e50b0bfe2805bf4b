"""Like quads.py, but it tries the next piece too, after each of its four best moves."""

from heapq import nsmallest
from itertools import pairwise


def shape(position, is_safe):
    *stack, well = position.heights
    steps = sum(abs(left - right) for left, right in pairwise(stack))
    total = 30 * position.holes + 2 * steps + max(stack)
    if is_safe:
        return total + 12 * well - 4 * (position.hold == "I")
    return total + sum(position.heights)


def choose(position):
    is_safe = max(position.heights) < 12 and not position.holes

    def price(move):
        return 10 * (is_safe and 0 < move.lines < 4) - 12 * move.attack

    def cost(before, move):
        return price(move) + shape(before.after(move), is_safe)

    def cost_of_two(move):
        after = position.after(move)
        return price(move) + min((cost(after, then) for then in after.moves()), default=10_000)

    best = nsmallest(4, position.moves(), key=lambda move: cost(position, move))
    return min(best, key=cost_of_two)
