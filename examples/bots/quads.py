"""It leaves the last column open, and waits to clear four rows at once."""

from itertools import pairwise


def choose(position):
    is_safe = max(position.heights) < 12 and not position.holes

    def cost(move):
        after = position.after(move)
        *stack, well = after.heights
        steps = sum(abs(left - right) for left, right in pairwise(stack))
        total = 30 * after.holes + 2 * steps + max(stack) - 12 * move.attack
        if is_safe:
            return total + 12 * well + 10 * (0 < move.lines < 4) - 4 * (after.hold == "I")
        return total + sum(after.heights)

    return min(position.moves(), key=cost)
