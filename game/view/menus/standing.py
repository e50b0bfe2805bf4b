"""A category's medals, totals and trend."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect, Surface

from game.view.board.readout import Rows
from game.view.menus import chart
from game.view.menus.chart import Chart
from game.view.menus.panels import columns_for, panel, table
from game.view.render import paint
from game.view.render.canvas import Sprite, put
from game.view.render.colours import MUTED, TEXT, Rgb
from game.view.render.lettering import can_fit, text

METALS = ((205, 127, 70), (192, 200, 214), (255, 200, 60), (150, 235, 225), (190, 170, 255))


class Standing(NamedTuple):
    """A player's medals, totals and recent results in one category."""

    # Each medal's name, the result that earns it, and whether it has been earned.
    medals: Sequence[tuple[str, str, bool]]
    rows: Rows
    trend: Chart  # The results of the latest games.


def picture(standing: Standing, area: Rect, unit: float) -> list[Sprite]:
    """Return the sprites of the medals, the table of totals and the trend graph."""
    gap, is_tall = round(7 * unit), area.height > 260 * unit
    medals = Rect(area.topleft, (area.width, 0))
    if standing.medals:
        medals.height = int((86 if is_tall else 44) * unit)
    rest = Rect(area.left, medals.bottom + gap, area.width, area.height - medals.height - gap)
    totals, graph = rest.copy(), rest.copy()
    columns = columns_for(standing.rows, area.width - 28 * unit, unit)
    if is_tall:
        wanted = -(-len(standing.rows) // columns) * 26 * unit + 20 * unit
        totals.height = min(round(wanted), rest.height * 3 // 5)
        graph = Rect(rest.left, totals.bottom + gap, rest.width, rest.height - totals.height - gap)
    else:
        totals.width = rest.width // 2
        graph = Rect(totals.right + gap, rest.top, rest.width - totals.width - gap, rest.height)
        columns = 2 if len(standing.rows) * 16 * unit > totals.height else 1
    return [
        *_medals(standing, medals, unit, is_tall),
        panel(totals, unit),
        *table(standing.rows, totals.inflate(-28 * unit, -12 * unit), unit, columns),
        panel(graph, unit),
        *chart.picture(standing.trend, graph.inflate(-20 * unit, -14 * unit), unit),
    ]


def _within(width: int, words: str, unit: float, colour: Rgb, bold: bool = False) -> Surface:
    """Draw words for a column, with a clear gap to the next if they can be made that small."""
    rooms = (room for room in (width - round(10 * unit), width - 4) if can_fit(words, room, bold))
    return text(words, round(13 * unit), colour, bold, fit=next(rooms, width - 4))


def _medals(standing: Standing, area: Rect, unit: float, is_tall: bool) -> list[Sprite]:
    sprites = [panel(area, unit)] if standing.medals else []
    for place, (name, mark, is_earned) in enumerate(standing.medals):
        width, metal = area.width // len(standing.medals), METALS[place]
        x, size = area.left + (place + 0.5) * width, round(28 * unit)
        if is_tall:
            fill, edge = (*metal, 255 if is_earned else 0), (*metal, 255 if is_earned else 120)
            disc = paint.card((size, size), size // 2, fill, edge, max(1, round(2 * unit)))
            sprites.append(put(disc, x, area.top + 10 * unit, 0.5))
        shown = name if can_fit(name, width - 4, is_earned) else ""
        label = _within(width, shown, unit, metal if is_earned else MUTED, is_earned)
        figure = _within(width, mark, unit, TEXT if is_earned else MUTED)
        sprites += [
            put(label, x, area.bottom - 31 * unit, 0.5, 0.5),
            put(figure, x, area.bottom - 14 * unit, 0.5, 0.5),
        ]
    return sprites
