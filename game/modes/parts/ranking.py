"""What a game of a mode is played for, and which of two is the better."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from game.engine.game import Game


class Ranking(NamedTuple):
    by: Literal["score", "time"]  # The higher score, or the quicker win.
    # A name and a count. The pace graph plots it, and a lost race is told by it.
    progress: Callable[[Game], tuple[str, int]]
    records: bool = True
    furthest: bool = False  # Whether a race that was not finished sets a record of its own.


BY_SCORE = Ranking("score", lambda game: ("Score", game.players[0].score))
BY_TIME = Ranking("time", lambda game: ("Lines", game.players[0].lines))
UNRANKED = BY_SCORE._replace(records=False)
