"""Which of a category's medals a result has earned."""

from typing import NamedTuple

from game.match.request import request_of
from game.modes import CATALOGUE
from game.modes.parts.figures import clock, spaced
from game.modes.parts.ranking import MEDALS


class Medal(NamedTuple):
    name: str
    mark: str  # What it takes.
    is_earned: bool


def medals(category: str, merit: int) -> list[Medal]:
    """`merit` is the score, or minus the ticks of a win, or 0 for no result."""
    request = request_of(category)
    mode = CATALOGUE[request.mode]
    marks = mode.medals(request.rules, request.position.get("level", mode.levels[0]))
    named = zip(MEDALS, marks, strict=False)
    if mode.ranking.by == "score":
        return [Medal(name, spaced(points), merit >= points) for name, points in named]
    return [Medal(name, clock(ticks, 0), -ticks <= merit < 0) for name, ticks in named]


def in_sight(category: str, merit: int) -> str:
    """Such as `Gold at 1:30`. Empty once they are all won."""
    ahead = (medal for medal in medals(category, merit) if not medal.is_earned)
    return next((f"{medal.name} at {medal.mark}" for medal in ahead), "")


def highest(category: str, merit: int) -> str:
    return next((each.name for each in reversed(medals(category, merit)) if each.is_earned), "")
