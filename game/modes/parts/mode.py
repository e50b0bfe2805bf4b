"""What a mode file hands over, and the arithmetic that several modes share."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from game.engine.rules import ROW, TICKS_PER_SECOND, Clear, Rules

Option = str | int | bool | None

_LINE_POINTS = (0, 100, 300, 500, 800)


@dataclass(frozen=True, kw_only=True)
class Mode:
    title: str
    summary: str
    rules: Callable[..., Rules]  # Takes the options as keywords.
    options: Mapping[str, tuple[Option, ...]] = field(default_factory=dict)  # Default first.
    levels: range = range(1, 1000)  # Where a game may start; the first is the default.


def gravity_for(milliseconds: int, over: int = 1) -> int:
    """Gravity for a row that takes `milliseconds / over`: rounded up, at most 20 rows a tick."""
    return min(20 * ROW, -(-ROW * 1000 * over // (TICKS_PER_SECOND * milliseconds)))


def line_points(clear: Clear, level: int) -> int:
    # Only a starting position that holds full rows can clear more than four.
    return _LINE_POINTS[min(clear.lines, 4)] * level


def level_every_ten_lines(level: int, lines: int, cleared: int) -> int:
    return level + (lines + cleared) // 10 - lines // 10
