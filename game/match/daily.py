"""One game for each calendar date, the same for everyone."""

from typing import Protocol

from game.engine.game import Game
from game.match.request import Daily, Request
from game.match.setup import Setup
from game.modes.parts import week
from game.text import dates

_ORDINAL_OF_1970 = 719_163


class Date(Protocol):
    def toordinal(self) -> int: ...


def request_for(day: int) -> Request:
    kind, start = week.kind_of(day), (week.position_of(day), week.seed_of(day))
    occasion = Daily(day, dates.today())
    return Request(kind.mode, kind.options, *start, version=week.RULES_VERSION, daily=occasion)


def daily(date: Date) -> Game:
    """That day's game. `date` is a `datetime.date`."""
    if not hasattr(date, "toordinal"):
        raise ValueError(f"date must be a datetime.date, not {date!r}")
    request = request_for(date.toordinal() - _ORDINAL_OF_1970)
    given = request.seed or 0, request.options, request.position
    return Setup(request.mode, *given, rules_version=request.version).start()
