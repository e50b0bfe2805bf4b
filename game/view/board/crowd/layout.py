"""Where the wells of three to eight rivals go. Those of the people here are large."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pygame import Rect

from game.engine.rules import Rules
from game.view.board.layout import (
    Extras,
    Layout,
    Margins,
    Station,
    arrange,
    headroom,
    row_of_stations,
    with_strips,
)
from game.view.render.viewport import Viewport

_MOST_FULL_WELLS = 4
_LEAST_WATCHED_CELL_CSS = 16  # Watched wells that would be smaller than this give up their trays.
_LARGEST_THUMBNAIL = 0.55  # As a share of a large well.
_GOOD_NAME_CSS = 40  # The width in which a shortened name can still be told from others.
_WHOLE_NAME_CSS = 120
_LEAST_TEXT_CSS = 10
# When room is shared out, a large well's size counts this many times as much as a thumbnail's.
_WEIGHT_OF_LARGE_WELLS = 5
_SHARES = [step / 100 for step in range(8, 50, 2)]


class _Thumbnails(NamedTuple):
    """The thumbnails that have to be placed."""

    number: int
    columns: int  # Of one well, as is `rows`.
    rows: int
    density: float
    label_size: int = 0  # The size of the names, where they have room to grow with the text.

    def grid(self, area: Rect, most_cell: float) -> list[Station]:
        """Return a station for each, in reading order, as large as `area` allows."""
        if not self.number:
            return []
        across = max(
            range(1, self.number + 1),
            key=lambda n: (min(int(most_cell), self._cell(area, n)), -(-self.number % n), n),
        )
        cell = max(1, min(int(most_cell), self._cell(area, across)))
        least_text, down = round(_LEAST_TEXT_CSS * self.density), -(-self.number // across)
        name_height = max(round(self._least_name_height), 2 * cell)
        size = self.columns * cell, self.rows * cell
        wanted = max(size[0] + 3 * cell, _WHOLE_NAME_CSS * self.density)
        width = int(min(area.width / across, wanted))
        height = int(min(area.height / down, size[1] + name_height + 2 * cell + self._gap))
        top = area.centery - (down * height - (height - size[1] - name_height)) // 2
        stations = []
        for index in range(self.number):
            row, column = divmod(index, across)
            in_row = min(across, self.number - row * across)
            middle = area.centerx + round((column - (in_row - 1) / 2) * width)
            name = Rect(0, top + row * height, width - self._gap // 2, name_height)
            name.centerx = middle
            well = Rect((0, 0), size).move_to(midtop=name.midbottom)
            no_tray = Rect(well.topleft, (0, 0))
            stations.append(
                Station(cell, well, no_tray, no_tray, name, least_text, True, self.label_size)
            )
        return stations

    @property
    def _gap(self) -> int:
        return round(6 * self.density)

    @property
    def _least_name_height(self) -> float:
        return 1.4 * max(_LEAST_TEXT_CSS * self.density, self.label_size)

    def _cell(self, area: Rect, across: int) -> int:
        """Return the largest cell that fits with so many wells in a row, each under its name."""
        width = area.width / across - self._gap
        height = area.height / -(-self.number // across) - self._gap
        under_small_name = (height - self._least_name_height) / self.rows
        return int(min(width / (self.columns + 1), height / (self.rows + 2), under_small_name))


def arrange_crowd(
    viewport: Viewport, rules: Rules, margins: Margins, extras: Extras, large: Sequence[int]
) -> Layout:
    """Lay out a game in which the seats in `large` have full wells, and the others thumbnails.

    With no such seats the game is being watched, and all its wells are as large as fits.
    """
    density, layout = viewport.density, with_strips(viewport, extras)
    area = layout.between_strips(viewport)
    if not large:
        return layout._replace(stations=_watched(area, rules, margins, viewport))
    small = _Thumbnails(rules.seats - len(large), rules.width, rules.visible_rows, density)
    alone = replace(rules, seats=1, shared_field=True)
    if len(large) == 1 and (solo := arrange(viewport, alone, margins, extras)).wide:
        layout, room = _room_beside(solo, viewport, extras)
        if viewport.text_scale > 1:
            small = small._replace(label_size=solo.main.label_size * 4 // 5)
        wells, thumbnails = solo.stations, small.grid(room, solo.main.cell * _LARGEST_THUMBNAIL)
    else:
        wells, thumbnails = _share_out(area, rules, margins, viewport, len(large), small)
    seats = [*large, *(seat for seat in range(rules.seats) if seat not in large)]
    by_seat = dict(zip(seats, [*wells, *thumbnails], strict=True))
    return layout._replace(stations=[by_seat[seat] for seat in range(rules.seats)])


def _watched(area: Rect, rules: Rules, margins: Margins, viewport: Viewport) -> list[Station]:
    density = viewport.density
    wells = row_of_stations(area, rules, margins, rules.seats, viewport)
    if rules.seats <= _MOST_FULL_WELLS and wells[0].cell >= _LEAST_WATCHED_CELL_CSS * density:
        return wells
    rows = min(rules.height, rules.visible_rows + int(headroom(rules)))  # A new piece shows too.
    inner = area.inflate(-4 * density, -8 * density)
    return _Thumbnails(rules.seats, rules.width, rows, density).grid(inner, area.height)


def _room_beside(solo: Layout, viewport: Viewport, extras: Extras) -> tuple[Layout, Rect]:
    """Find room in a wide solo layout: that of the hints, or under the panel if they are needed."""
    layout, gap = solo._replace(is_crowded=True), round(8 * solo.unit)
    if extras.caption_lines or extras.caption_buttons:
        panel = solo.panel.move_to(height=solo.panel.height * 11 // 20)
        room = Rect(panel.left, panel.bottom, panel.width, solo.panel.bottom - panel.bottom)
        return layout._replace(panel=panel), room
    left = solo.bounds.right + gap
    top = viewport.safe.top + viewport.target + gap  # In touch play, Pause is in this corner.
    room = Rect(left, top, viewport.safe.right - gap - left, solo.help.bottom - top)
    return layout._replace(help=Rect(solo.help.topright, (0, 0))), room


def _share_out(
    area: Rect, rules: Rules, margins: Margins, viewport: Viewport, fields: int, small: _Thumbnails
) -> tuple[list[Station], list[Station]]:
    """Return the large wells, and the thumbnails in whichever band above or beside suits best."""
    density = small.density
    if not small.number:
        return row_of_stations(area, rules, margins, fields, viewport), []

    def divided(rest: Rect, band: Rect) -> tuple[list[Station], list[Station]]:
        wells = row_of_stations(rest, rules, margins, fields, viewport)
        return wells, small.grid(band, wells[0].cell * _LARGEST_THUMBNAIL)

    def merit(division: tuple[list[Station], list[Station]]) -> float:
        (well, *_), (thumbnail, *_) = division
        name = min(1, thumbnail.info.width / (_GOOD_NAME_CSS * density))
        is_legible = thumbnail.cell >= 2 * density
        size = well.cell**_WEIGHT_OF_LARGE_WELLS * thumbnail.cell * name
        return float(size if is_legible else size / 100)

    divisions = []
    for share in _SHARES:
        height, width = round(area.height * share), round(area.width * share)
        above = area.move_to(height=height)
        below = Rect(area.left, above.bottom, area.width, area.height - height)
        left = area.move_to(width=area.width - width)
        right = Rect(left.right, area.top, width, area.height)
        divisions += [divided(below, above), divided(left, right)]
    return max(divisions, key=merit)
