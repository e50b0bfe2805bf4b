"""A whole bot. choose is called for each piece."""


def choose(position):
    def cost(move):
        after = position.after(move)
        squares = sum(height**2 for height in after.heights)
        return 64 * after.holes + squares

    return min(position.moves(), key=cost)
