"""How far a game has come, and how near it is to the top. The scene and the music follow both."""

from game.engine.board.field import Field
from game.engine.rules import Rules
from game.engine.state import State

_DEPTHS_TO_A_GOAL = 12
_DANGER_ROWS = 6
_NEAR_RIM_ROWS = 4


def depth(game: State) -> int:
    """Return how far the game has progressed, as a number that starts at 0.

    It rises by one for each level or each ten lines, whichever gives more. If the goal is a level,
    the way there is divided into twelve steps instead.
    """
    player, goal = game.players[0], game.rules.goal_level
    if goal:
        return max(each.level for each in game.players) * _DEPTHS_TO_A_GOAL // (goal + 1)
    return max(player.level - 1, player.lines // 10)


def is_high(field: Field, rules: Rules) -> bool:
    """Return whether the stack is close enough to the top to be in danger."""
    return danger(len(field.rows), rules) > 0


def danger(height: int, rules: Rules) -> int:
    """Return 1 for a stack of `height` rows that is high, 2 if it is near the rim, or else 0."""
    rows = rules.visible_rows
    if 2 * height < rows or height < rows - _DANGER_ROWS:
        return 0
    return 2 if height >= max(rows - _NEAR_RIM_ROWS, rows * 2 // 3) else 1
