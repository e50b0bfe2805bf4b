"""The sheets of a game's results: its summary, its graphs and its figures."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from game.view.board.readout import Rows
from game.view.menus import chart
from game.view.menus.chart import Chart
from game.view.menus.panels import columns_for, grid, panel, table
from game.view.menus.standing import METALS
from game.view.render import paint
from game.view.render.canvas import Sprite, put
from game.view.render.colours import GLASS_EDGE, GOLD, MUTED, NIGHT, TEXT, WHITE, dim, mix
from game.view.render.lettering import glowing, shortened, text, wrap

Grid = Sequence[Sequence[str]]  # A row of headings, and the rows under it.
_GAP_UNITS = 7
_ROW_UNITS = 23
_LEAST_CHART_UNITS = 135
_TALL_UNITS = 260
_WIDE_UNITS = 400


class Verdict(NamedTuple):
    """What a game came to."""

    title: str  # The game's name.
    headline: str
    news: tuple[str, ...] = ()  # Sentences about a new best or a new medal.
    notes: tuple[str, ...] = ()
    medal: int | None = None  # The best medal that the result earns, from 0 for Bronze.


class Report(NamedTuple):
    """Everything that Results shows of one game."""

    verdict: Verdict
    highlights: Rows  # A few of the figures, for a summary that has no places or splits.
    figures: Rows
    clears: Rows
    sections: Rows  # In a race to a level, the time of each section.
    places: Grid
    splits: Grid
    pace: Chart
    attack: Chart | None


def summary(report: Report, area: Rect, unit: float) -> list[Sprite]:
    """Return the verdict, the places or splits and, if there is room, the chief graph."""
    gap, rows = round(_GAP_UNITS * unit), report.places or report.splits
    is_tall, main = area.height > _TALL_UNITS * unit, report.attack or report.pace
    columns = columns_for(report.highlights, area.width - 24 * unit, unit) if is_tall else 1
    count = len(rows) or -(-len(report.highlights) // columns)
    top, middle = area.copy(), area.copy()
    if is_tall:
        top.height = min(_verdict_height(report.verdict, area.width, unit), area.height * 3 // 5)
        room = area.height - top.height - gap
        middle.update(area.left, top.bottom + gap, area.width, room)
        wanted = round((count * _ROW_UNITS + 14) * unit)
        if room - wanted - gap >= (_LEAST_CHART_UNITS + 6 * len(main.curves)) * unit:
            middle.height = wanted
    else:
        top.width = round(area.width * (0.4 if report.places else 0.55))
        middle.update(top.right + gap, area.top, area.width - top.width - gap, area.height)
    sprites = _verdict(report.verdict, top, unit)
    if rows:
        sprites += headed_table(rows, middle, unit)
    else:
        inner = middle.inflate(-24 * unit, -12 * unit)
        sprites += [panel(middle, unit), *table(report.highlights, inner, unit, columns)]
    rest = Rect(area.left, middle.bottom + gap, area.width, area.bottom - middle.bottom - gap)
    return sprites + graph(main, rest, unit) if rest.height > 0 else sprites


def summary_height(report: Report, width: int, unit: float) -> float:
    """Return the height in which `summary` has room for everything."""
    columns = columns_for(report.highlights, width - 24 * unit, unit)
    count = len(report.places or report.splits) or -(-len(report.highlights) // columns)
    under = table_height(count, width, unit) + graph_height(width, unit)
    return _verdict_height(report.verdict, width, unit) + under


def table_height(count: int, width: int, unit: float) -> float:
    """Return the height that a panel needs for so many rows."""
    return (count * _ROW_UNITS + 14 + _GAP_UNITS) * unit


def graph_height(width: int, unit: float) -> float:
    """Return the height that a graph needs, with a legend of up to eight curves."""
    return (_LEAST_CHART_UNITS + 8 * 6 + 2 * _GAP_UNITS) * unit


def graph(shown: Chart, area: Rect, unit: float) -> list[Sprite]:
    """Return a graph on a panel."""
    return [panel(area, unit), *chart.picture(shown, area.inflate(-22 * unit, -14 * unit), unit)]


def headed_table(rows: Grid, area: Rect, unit: float) -> list[Sprite]:
    """Return a table with headings on a panel."""
    inner, most = area.inflate(-24 * unit, -12 * unit), round(len(rows) * (_ROW_UNITS + 12) * unit)
    return [panel(area, unit), *grid(rows, inner.inflate(0, min(0, most - inner.height)), unit)]


def figures(rows: Rows, area: Rect, unit: float) -> list[Sprite]:
    """Return labels and values on a panel, in two columns if one would be too tight."""
    inner = area.inflate(-28 * unit, -14 * unit)
    is_tight = len(rows) * 20 * unit > inner.height and area.width > _WIDE_UNITS * unit
    return [panel(area, unit), *table(rows, inner, unit, 2 if is_tight else 1)]


def _lines(verdict: Verdict, size: int, width: int) -> list[tuple[str, bool]]:
    """Return the lines under the headline, each with whether it is news."""
    sentences = [(it, True) for it in verdict.news] + [(it, False) for it in verdict.notes]
    return [(line, is_news) for it, is_news in sentences for line in wrap(it, size, width)]


def _verdict_height(verdict: Verdict, width: int, unit: float) -> int:
    lines = _lines(verdict, round(15 * unit), round(width - 20 * unit))
    return round((88 + 19 * len(lines)) * unit)


def _verdict(verdict: Verdict, area: Rect, unit: float) -> list[Sprite]:
    """Return a card with the medal and the headline, and the sentences under them."""
    inner = area.inflate(-20 * unit, -14 * unit)
    for size in (round(units * unit) for units in (15, 14, 13, 12)):
        lines, pitch = _lines(verdict, size, inner.width), size * 1.25
        if len(lines) * pitch + 58 * unit <= inner.height:
            break
    head = min(72 * unit, max(40 * unit, inner.height - len(lines) * pitch))
    lines = lines[: max(0, int((inner.height + 4 * unit - head) / pitch))]
    top = inner.centery - (head + len(lines) * pitch) / 2
    side = 0 if verdict.medal is None else round(head * 0.86)
    room = inner.width - round(side * 1.2)
    title = shortened(verdict.title, round(13.5 * unit), round(13 * unit), room, MUTED)
    headline = text(verdict.headline, round(head * 0.56), GOLD, True, 0.03, room)
    width = max(title.width, headline.width)
    left = inner.centerx - (width + side * 1.2) / 2
    x = left + side * 1.2 + width / 2
    sprites = [
        panel(area, unit, (*GOLD, 220) if verdict.news else GLASS_EDGE),
        put(title, x, top + head * 0.15, 0.5, 0.5),
        put(glowing(headline, round(6 * unit), (255, 140, 20)), x, top + head * 0.6, 0.5, 0.5),
    ]
    if verdict.medal is not None:
        sprites += _medal(verdict.medal, left + side / 2, top + head * 0.47, side)
    for number, (line, is_news) in enumerate(lines):
        words = text(line, size, GOLD if is_news else TEXT, fit=inner.width)
        sprites.append(put(words, inner.centerx, top + head + (number + 0.5) * pitch, 0.5, 0.5))
    return sprites


def _medal(rank: int, x: float, y: float, side: int) -> list[Sprite]:
    """Return a coin of the medal's metal, with a T piece struck into it."""
    metal, face, cell = METALS[rank], round(side * 0.78), max(2, round(side * 0.17))
    edge, line = (*mix(metal, WHITE, 0.5), 255), max(1, side // 24)
    rim = paint.card((side, side), side // 2, (*dim(metal, 0.72), 255), edge, line)
    disc = paint.card((face, face), face // 2, (*metal, 255), edge, line)
    block = paint.card((cell - 1, cell - 1), line, (*mix(metal, NIGHT, 0.62), 255))
    cells = (-1, -0.4), (0, -0.4), (1, -0.4), (0, 0.6)
    blocks = [put(block, x + across * cell, y + down * cell, 0.5, 0.5) for across, down in cells]
    return [put(rim, x, y, 0.5, 0.5), put(disc, x, y, 0.5, 0.5), *blocks]
