"""What menus draw besides their items: seats, tables and a piece queue."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from game.language import listed, tr, tr_in
from game.view.board.readout import Rows
from game.view.menus.emblems import emblem
from game.view.render import paint
from game.view.render.canvas import Sprite, put
from game.view.render.colours import (
    DANGER,
    GAIN,
    GLASS,
    GLASS_EDGE,
    MUTED,
    SEATS,
    TEXT,
)
from game.view.render.lettering import text, width_of
from game.view.render.paragraph import boxed

_SIDE_BY_SIDE_UNITS = 290
_SIGNS = {"−": GAIN, "+": DANGER}  # The colours of time that was gained or lost.


class SeatCard(NamedTuple):
    """What a lobby shows for one seat: who has it, their keys, and a note."""

    who: str  # Empty while the seat is free.
    keys: Rows = ()
    note: str = ""

    def heading(self, seat: int) -> str:
        """Return the seat's number and who has it."""
        return "  ".join((tr("{player}P", player=seat + 1), self.who or tr_in("a seat", "Free")))


def panel(rect: Rect, unit: float, edge: tuple[int, int, int, int] = GLASS_EDGE) -> Sprite:
    """Return a glass panel that fills a rectangle."""
    return put(
        paint.card(rect.size, round(11 * unit), GLASS, edge, max(1, round(unit))), *rect.topleft
    )


def table(rows: Rows, area: Rect, unit: float, columns: int = 1) -> list[Sprite]:
    """Return labels and values laid out in columns that fill an area."""
    count = max(1, -(-len(rows) // columns))
    pitch = min(26 * unit, area.height / count)
    size = round(min(15 * unit, pitch * 0.8))
    width = (area.width + 22 * unit) / columns - 22 * unit
    sprites = []
    for index, (label, value) in enumerate(rows):
        left = area.left + index // count * (width + 22 * unit)
        y = area.top + (index % count + 0.5) * pitch
        beside_label = width - width_of(label, size) - 6 * unit
        height = round(pitch + unit)
        figure = boxed(value, size, round(max(width * 0.56, beside_label)), height, True)
        name = boxed(label, size, round(width - figure.width - 6 * unit), height)
        sprites += [*name.sprites(MUTED, left, y), *figure.sprites(TEXT, left + width, y, 1)]
    return sprites


def columns_for(rows: Rows, width: float, unit: float) -> int:
    """Return 2 if a table's rows can be read in two columns across this width, or else 1."""
    small, usual = round(12.5 * unit), round(15 * unit)  # A label gives way to its value.
    widths = (width_of(label, small) + width_of(value, usual, True) for label, value in rows)
    return 2 if 2 * max(widths, default=0) + 34 * unit <= width else 1


def grid(rows: Sequence[Sequence[str]], area: Rect, unit: float) -> list[Sprite]:
    """Return a table under a row of headings. Each column is as wide as its words need."""
    pitch, columns = area.height / len(rows), list(zip(*rows, strict=True))
    size = round(min(15 * unit, pitch * 0.85))
    widths = [max(width_of(words, size, True) for words in column) for column in columns]
    scale = min(1, area.width / (sum(widths) + (len(columns) - 1) * size * 0.6))
    gap = (area.width - scale * sum(widths)) / (len(columns) - 1)
    sprites, left = [], float(area.left)
    for number, (column, width) in enumerate(zip(columns, widths, strict=True)):
        across = 0.5 if number else 0
        for index, words in enumerate(column):
            colour = _SIGNS.get(words.lstrip("~")[:1], TEXT) if number else TEXT
            picture = text(words, int(size * scale), colour if index else MUTED, bool(index))
            x, y = left + across * width * scale, area.top + (index + 0.5) * pitch
            sprites.append(put(picture, x, y, across, 0.5))
        left += width * scale + gap
    return sprites


def seats(cards: Sequence[SeatCard], area: Rect, unit: float) -> list[Sprite]:
    """Return the two seats' cards: side by side, or one above the other in a narrow area."""
    sprites, size = [], ((area.width - 7 * unit) / 2, float(area.height))
    if area.width < _SIDE_BY_SIDE_UNITS * unit:
        size = area.width, (area.height - 7 * unit) / 2
    for seat, card in enumerate(cards):
        rect = Rect(area.topleft, size)
        rect.bottomright = area.bottomright if seat else rect.bottomright
        inner = rect.inflate(-24 * unit, -16 * unit)
        words = card.heading(seat)
        title = text(
            words, round(18 * unit), SEATS[seat] if card.who else MUTED, True, fit=inner.width
        )
        body = Rect(inner.left, inner.top + 28 * unit, inner.width, inner.height - 28 * unit)
        sprites.append(panel(rect, unit, (*SEATS[seat], 220) if card.who else GLASS_EDGE))
        sprites += [put(title, inner.centerx, inner.top, 0.5), *table(card.keys, body, unit)]
        note = boxed(card.note, round(14 * unit), body.width, body.height)
        sprites += note.sprites(MUTED, *body.center, 0.5)
    return sprites


def seats_height(cards: Sequence[SeatCard], width: int, unit: float) -> float:
    """Return the height in which `seats` has room for all that its cards say."""
    tallest = (48 + max(60, *(22 * len(card.keys) for card in cards))) * unit
    return 2 * tallest if width < _SIDE_BY_SIDE_UNITS * unit else tallest


def seats_in_words(cards: Sequence[SeatCard]) -> str:
    """Describe the seats' cards for a screen reader."""
    parts = ([card.who, card.note, *map(" ".join, card.keys)] for card in cards)
    return ". ".join(
        tr("Player {player}: {details}", player=n, details=listed([*filter(None, each)]))
        for n, each in enumerate(parts, 1)
    )


def queue(kinds: str, area: Rect, unit: float) -> list[Sprite]:
    """Return a panel that shows every piece of a queue, in as few rows as keep them large."""
    inner = area.inflate(-12 * unit, -12 * unit)

    def cell_for(rows: int) -> float:
        return min(inner.width / across(rows) / 4.6, inner.height / rows / 2.6)

    def across(rows: int) -> int:
        return max(7, math.ceil(len(kinds) / rows))

    rows = max(range(1, 7), key=cell_for)
    cell, width, height = round(cell_for(rows)), inner.width / across(rows), inner.height / rows
    spots = (divmod(number, across(rows)) for number in range(len(kinds)))
    return [panel(area, unit)] + [
        put(emblem(kind, cell), inner.x + (x + 0.5) * width, inner.y + (y + 0.5) * height, 0.5, 0.5)
        for kind, (y, x) in zip(kinds, spots, strict=True)
    ]
