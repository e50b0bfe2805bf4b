"""A whole bot. choose is called for each piece, and returns one of position.moves()."""


def choose(position):
    def cost(move):
        after = position.after(move)
        return 64 * after.holes + sum(height**2 for height in after.heights)

    return min(position.moves(), key=cost)
