"""A room's table: who is there, what each is doing, and the evening's score."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from game.language import listed, tr
from game.view.board.readout import WellTag
from game.view.board.tags import colour_of
from game.view.menus.panels import panel
from game.view.render.canvas import Sprite, put
from game.view.render.colours import GOLD, MUTED, PIECES, TEXT
from game.view.render.lettering import shortened, text, width_of

_ROW_UNITS = 25
_LEAST_ROW_UNITS = 15
_SCORE_UNITS = 46  # The width of a column of figures.
_STATE_UNITS = 96
_MOST_IN_ONE_COLUMN = 10


class Row(NamedTuple):
    """One member of a room."""

    name: str
    about: str  # Such as "you, host".
    state: str
    is_ready: bool
    score: tuple[int, int] | None  # Wins and points, once a round has been played.
    team: int | None


def units_for(rows: Sequence[Row]) -> int:
    """Return the height that the table would like."""
    has_heading = any(row.score for row in rows)
    return (min(len(rows), _MOST_IN_ONE_COLUMN) + has_heading) * _ROW_UNITS + 26


def in_words(rows: Sequence[Row]) -> str:
    """Describe the table for a screen reader."""
    scores = (
        tr("wins {wins}, points {points}", wins=it.score[0], points=it.score[1]) if it.score else ""
        for it in rows
    )
    lines = ((row.name, row.about, row.state, it) for row, it in zip(rows, scores, strict=True))
    return ". ".join(listed([*filter(None, line)]) for line in lines)


def table(rows: Sequence[Row], area: Rect, unit: float) -> list[Sprite]:
    """Return the table. If its rows would be too low it has two columns, or else only its first."""
    inner, has_heading = area.inflate(-24 * unit, -12 * unit), any(row.score for row in rows)
    fitting = max(1, int(inner.height / (_LEAST_ROW_UNITS * unit)) - has_heading)
    columns = 2 if len(rows) > min(fitting, _MOST_IN_ONE_COLUMN) and area.width > 480 * unit else 1
    count = min(fitting, -(-len(rows) // columns))
    pitch = min(_ROW_UNITS * unit, inner.height / (count + has_heading))
    width = (inner.width + 16 * unit) / columns - 16 * unit
    sprites = [panel(area, unit)]
    for column in range(columns):
        line = Rect(inner.left + column * (width + 16 * unit), inner.top, width, pitch)
        if has_heading:
            sprites += _figures(
                (tr("Wins"), tr("Points")), line, round(min(12 * unit, pitch * 0.8)), unit
            )
        for place, row in enumerate(rows[column * count :][:count], has_heading):
            sprites += _row(row, line.move(0, place * pitch), unit)
    return sprites


def _figures(values: Sequence[object], line: Rect, size: int, unit: float) -> list[Sprite]:
    """Return a row's wins and points, or their headings, at its right end."""
    colours = (MUTED, MUTED) if isinstance(values[0], str) else (GOLD, TEXT)
    # A long heading pushes the one before it aside.
    last = max(_SCORE_UNITS * unit, width_of(str(values[1]), size) + 6 * unit)
    rights = line.right - last, line.right
    return [
        put(text(str(value), size, colour, colour != MUTED), right, line.centery, 1, 0.5)
        for value, colour, right in zip(values, colours, rights, strict=True)
    ]


def _row(row: Row, line: Rect, unit: float) -> list[Sprite]:
    size = round(min(16 * unit, line.height * 0.82))
    small = round(size * 0.82)
    right = line.right - (2 * _SCORE_UNITS - 6) * unit if row.score else line.right
    state_colour = PIECES["S"] if row.is_ready else MUTED
    state = text(row.state, small, state_colour, fit=round(_STATE_UNITS * unit))
    room = round(right - state.width - 8 * unit - line.left)
    name = shortened(row.name, size, small, room, colour_of(WellTag(row.name, team=row.team)))
    sprites = [put(name, line.left, line.centery, 0, 0.5), put(state, right, line.centery, 1, 0.5)]
    left = round(room - name.width - 7 * unit)
    if row.about and left > 2 * small:
        about = shortened(row.about, small, round(small * 0.85), left, MUTED)
        sprites.append(put(about, line.left + name.width + 7 * unit, line.centery, 0, 0.5))
    return sprites + (_figures(row.score, line, size, unit) if row.score else [])
