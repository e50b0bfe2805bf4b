"""Games as pictures: locked cells as they are, a live piece as `@` (player 2's as `&`)."""

from game import Button

KEYS = {
    "<": Button.LEFT,
    ">": Button.RIGHT,
    "v": Button.SOFT,
    "!": Button.HARD,
    ")": Button.CW,
    "(": Button.CCW,
    "%": Button.FLIP,
    "h": Button.HOLD,
}


def rows(picture):
    return picture.split()


def draw(game, live=True):
    """The field with the live pieces in it, down from the highest thing there."""
    state = game.describe()
    grid = [list(row) for row in reversed(state["field"])]
    for mark, player in zip("@&", state["players"], strict=False):
        for x, y in player["piece"]["cells"] if live and player["piece"] else []:
            grid += [["."] * state["width"] for _ in range(y + 1 - len(grid))]
            grid[y][x] = mark
    return ["".join(row) for row in reversed(grid)]


def hold(game, buttons, ticks, seat=0):
    return [event for _ in range(ticks) for event in game.step(*[0] * seat, buttons)]


def play(game, keys, seat=0):
    """Tap each key for a tick with a tick between. `_` soft-drops until the piece lands."""
    events = []
    for key in keys.replace(" ", ""):
        if key == "_":
            player = game.players[seat]
            while player.piece != game.ghost(player):
                events += hold(game, Button.SOFT, 1, seat)
        else:
            events += hold(game, KEYS[key], 1, seat)
        events += hold(game, 0, 1, seat)
    return events


def player(game, seat=0):
    return game.describe()["players"][seat]


def left_edge(game, seat=0):
    return min(x for x, _ in player(game, seat)["piece"]["cells"])


def bottom(game, seat=0):
    return min(y for _, y in player(game, seat)["piece"]["cells"])


def ticks_until(game, kind, *buttons, most=5000):
    for tick in range(1, most):
        if any(event.kind == kind for event in game.step(*buttons)):
            return tick
    raise AssertionError(f"no {kind} in {most} ticks")
