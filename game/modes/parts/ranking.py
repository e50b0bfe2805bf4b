"""What a game of a mode is played for, and which of two is the better."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from game.engine.game import Game
from game.engine.rules import TICKS_PER_SECOND, Rules


class Ranking(NamedTuple):
    by: Literal["score", "time"]  # The higher score, or the quicker win.
    # A name and a count. The pace graph plots it, and a lost race is told by it.
    progress: Callable[[Game], tuple[str, int]]
    records: bool = True
    furthest: bool = False  # Whether a race that was not finished sets a record of its own.


BY_SCORE = Ranking("score", lambda game: ("Score", game.players[0].score))
BY_TIME = Ranking("time", lambda game: ("Lines", game.players[0].lines))
UNRANKED = BY_SCORE._replace(records=False)

MEDALS = ("Bronze", "Silver", "Gold", "Platinum", "Diamond")
# Given the rules and the starting level: the score to reach, or the ticks to keep within, for each.
Medals = Callable[[Rules, int], Sequence[int]]


def scores(*points: int) -> Medals:
    return lambda rules, level: points


def times(*seconds: float, each: Callable[[Rules, int], float] = lambda rules, level: 1) -> Medals:
    """`each` says how many times over they are given, for a longer or a shorter race."""
    return lambda rules, level: [round(s * each(rules, level)) * TICKS_PER_SECOND for s in seconds]
