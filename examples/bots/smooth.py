"""It keeps the stack smooth, and likes clears that send rows."""

from itertools import pairwise


def choose(position):
    def cost(move):
        after = position.after(move)
        steps = sum(abs(a - b) for a, b in pairwise(after.heights))
        danger = max(0, max(after.heights) - 8) ** 2
        reward = 12 * move.attack - 10 * (move.lines == 1)
        return 20 * after.holes + 2 * steps + danger - reward

    return min(position.moves(), key=cost)
