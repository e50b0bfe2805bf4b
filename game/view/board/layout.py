"""Where things go in a window of any shape."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from pygame import Rect

from game.engine.board.rotation import RotationSystem
from game.engine.rules import Rules
from game.view.render.viewport import Viewport

_SIDE_CELLS = 4.3
_NARROW_SIDE_CELLS = 2.3
_INSET_SIDE_CELLS = 2.7
# Side panels are used if the well keeps this share of its full size. A strip above the well would
# shrink it by about as much.
_WORTH_A_PANEL = 0.86
_PANEL_UNITS = 264
_LEAST_PANEL_UNITS = 220
_LEAST_PANEL_CSS = 200
_SLIM_PANEL_CSS = 132
_WORTH_SLIM_PANELS = 1.25
# Larger text may take the well down to this share of its size, and the panels to this width.
_LEAST_SHARE_FOR_TEXT = 0.75
_NARROWEST_PANEL_UNITS = 232
_LOWEST_PANEL_UNITS = 340
_MOST_SLIM_GROWTH = 1.3
_HEIGHT_TO_GROW_CSS = 380  # Strips grow with the text as far as the window is taller than this.
_USUAL_ROWS = 20
_TRAY_HEADING = 0.33  # The usual height of a tray's name, as a share of the tray's width.
_TRAY_FOOT = 0.09
_LEAST_TRAY_CSS = 28  # The width that a tray's short name needs at the least size of text.
_TRAY_GAP_CSS = 2  # What a narrow tray leaves free of its column.
_LEAST_LABEL_CSS = 11
_LABEL_UNITS = 14  # Of a label beside the well, before it grows with the player's text size.
_LARGEST_LABEL = 0.3  # As a share of a tray's width. Four capitals then fill the tray.
_HEADING_EMS = 1.35
CAPTION_LINE_UNITS = 19


class Margins(NamedTuple):
    """The room a view needs round a well, in cells."""

    above: float
    below: float
    beside: float


class Extras(NamedTuple):
    """What a screen wants room for, besides its wells and its panel."""

    dock_rows: float = 0  # On-screen buttons, in finger-sized rows.
    caption_lines: int = 0
    caption_buttons: bool = False
    insets_rival: bool = False  # Whether the rival's well is a small inset in any window.


NO_EXTRAS = Extras()


def headroom(rules: Rules) -> float:
    """Return how many rows above the rim must be visible, for a new piece or for previews."""
    if rules.has_partners:
        return 2.7
    return max(2, _piece_box(rules.rotation)[1]) if rules.hidden_rows else 0.3


@lru_cache(maxsize=4)
def _piece_box(rotation: RotationSystem) -> tuple[int, int]:
    """Return the columns and rows that hold any new piece. They are at least 4 and 2."""
    columns, rows = 4, 2
    for spawned, *_ in rotation.shapes.values():
        xs, ys = zip(*spawned.cells, strict=True)
        columns, rows = max(columns, max(xs) - min(xs) + 1), max(rows, max(ys) - min(ys) + 1)
    return columns, rows


def tray_slot(rules: Rules) -> tuple[int, float]:
    """Return how many of a preview's cells span a tray, and a slot's height in tray widths."""
    columns, rows = _piece_box(rules.rotation)
    return columns + 1, (rows + 1.1) / (columns + 1)


def side_scale(rules: Rules) -> float:
    """Return how much to enlarge what is beside a tall well, whose cells are small."""
    return max(1, rules.visible_rows / _USUAL_ROWS)


class Station(NamedTuple):
    """Where one field and its trays are, in pixels. `cell` is the side of a cell."""

    cell: int
    well: Rect
    hold: Rect  # A tray that the rules do not use has no height. An inset's has no width either.
    queue: Rect
    info: Rect  # For callouts and, unless it has no height, a name.
    least_text: int = 0  # Text that is sized by the cell stays at least this large.
    is_thumbnail: bool = False  # If so, it has no trays, and `info` is for the name above it.
    label_size: int = 0  # Of the names of the trays, and of other labels beside the well.
    heading: int = 0  # The height that a tray's name takes at its top.

    @property
    def name_size(self) -> int:
        """The size of the player's name at the top of `info`. A smaller note goes under it."""
        return max(self.least_text, self.label_size, self.cell * 3 // 5)


class Layout(NamedTuple):
    """Where the wells, the panel of figures, the hints and the buttons go in a window."""

    wide: bool  # Whether the panel stands beside the wells rather than in a strip above them.
    unit: float
    stations: list[Station]  # By seat, unless the seats share one field.
    panel: Rect
    help: Rect  # For hints or a caption. Empty when there is no room for it.
    dock: Rect  # For on-screen buttons. If wide, it is the lower right, with a twin on the left.
    is_crowded: bool = False  # Whether a caption or buttons stand to the right of the wells.
    has_caption: bool = False  # Whether `help` holds a caption, which nothing may cover.

    @property
    def main(self) -> Station:
        """The station with the largest cells."""
        return max(self.stations, key=lambda station: station.cell)

    @property
    def bounds(self) -> Rect:
        """The rectangle round every well and tray."""
        parts = [part for it in self.stations for part in (it.well, it.hold, it.queue)]
        return parts[0].unionall(parts)

    def between_strips(self, viewport: Viewport) -> Rect:
        """Return the room that a narrow layout leaves for wells, between its panel and hints."""
        area, top = viewport.safe, self.panel.bottom
        return Rect(area.left, top, area.width, self.help.top - top)

    @property
    def sky(self) -> Rect:
        """A square of open sky to the right of the wells. It is empty if there is little room."""
        left, well = self.bounds.right, self.main.well
        side = min(self.help.right + 16 * self.unit - left, well.height * 0.8)
        if not self.wide or self.is_crowded or side < 200 * self.unit:
            return Rect()
        middle = (left + self.help.right) / 2 + 12 * self.unit, well.top + well.height * 0.3
        return Rect(0, 0, side, side).move_to(center=middle)


def arrange(
    viewport: Viewport,
    rules: Rules,
    margins: Margins,
    extras: Extras = NO_EXTRAS,
    focus: int | None = None,
) -> Layout:
    """Lay out a game in a window, with panels beside the wells if they fit.

    `focus` is the seat of the only person who plays on this device, if there is just one. In a
    narrow window that seat's well is large, and the rival's is a small inset.
    """
    if extras.insets_rival and focus is not None and rules.seats == 2 and not rules.shared_field:
        alone = replace(rules, seats=1, shared_field=True)
        layout = arrange(viewport, alone, margins, extras)
        stations = _with_inset(layout.main, rules)
        return layout._replace(stations=stations[::-1] if focus else stations)
    fields = 1 if rules.shared_field else rules.seats
    dock_height = _dock_height(viewport, extras)
    area, density = viewport.safe, viewport.density
    columns = fields * (rules.width + 2 * (margins.beside + _SIDE_CELLS * side_scale(rules)))
    tallest = int(area.height / (rules.visible_rows + margins.above + margins.below))
    least_panel = max(_LEAST_PANEL_CSS * density, _LEAST_PANEL_UNITS * viewport.unit)
    cell = min(tallest, int((area.width - 2 * least_panel) / columns))
    if cell < tallest * _WORTH_A_PANEL:
        strip = with_strips(viewport, extras)
        rest = strip.between_strips(viewport)
        strip = strip._replace(stations=_fill(rest, rules, margins, viewport, focus))
        slim = (
            _with_slim_panels(viewport, rules, margins, dock_height, focus)
            if any(extras)
            else strip
        )
        return slim if slim.main.cell > strip.main.cell * _WORTH_SLIM_PANELS else strip

    unit = min(viewport.unit, (area.width - columns * cell) / 2 / (_PANEL_UNITS + 24))
    if viewport.text_scale > 1:
        wanted = min(unit * viewport.text_scale, max(unit, area.height / _LOWEST_PANEL_UNITS))
        leaving_room = int((area.width - 2 * wanted * _NARROWEST_PANEL_UNITS) / columns)
        cell = min(cell, max(leaving_room, round(tallest * _LEAST_SHARE_FOR_TEXT)))
        unit = max(unit, min(wanted, (area.width - columns * cell) / 2 / _NARROWEST_PANEL_UNITS))
    spare = (area.width - columns * cell) / 2
    middle = area.inflate(-2 * int(spare) + 2, (cell / tallest - 1) * area.height)
    gap = round(24 * min(unit, viewport.unit))
    width = round(min(_PANEL_UNITS * unit, spare - gap))
    panel = Rect(area.left + gap, area.top + gap, width, area.height - 2 * gap - dock_height)
    hints = panel.move_to(right=area.right - gap)
    dock = Rect(hints.left, hints.bottom, width, dock_height)
    stations = row_of_stations(middle, rules, margins, fields, viewport)
    return Layout(True, unit, stations, panel, hints, dock, any(extras))


def _with_slim_panels(
    viewport: Viewport, rules: Rules, margins: Margins, dock_height: int, focus: int | None
) -> Layout:
    """Lay out a small phone held sideways, where buttons under the well would not fit."""
    area, density = viewport.safe, viewport.density
    scale = density * min(viewport.text_scale, _MOST_SLIM_GROWTH)
    gap, width = round(6 * density), round(_SLIM_PANEL_CSS * scale)
    panel = Rect(area.left + gap, area.top + gap, width, area.height - 2 * gap - dock_height)
    hints = panel.move_to(right=area.right - gap)
    middle = area.inflate(-2 * (width + gap), 0)
    dock = Rect(hints.left, hints.bottom, width, dock_height)
    return Layout(
        True, 0.72 * scale, _fill(middle, rules, margins, viewport, focus), panel, hints, dock
    )


def _fill(
    area: Rect, rules: Rules, margins: Margins, viewport: Viewport, focus: int | None
) -> list[Station]:
    if rules.shared_field:
        return row_of_stations(area, rules, margins, 1, viewport)
    if focus is None or rules.seats == 1 or area.width >= area.height:
        return row_of_stations(area, rules, margins, rules.seats, viewport)
    stations = _with_inset(
        row_of_stations(area, rules, margins, 1, viewport, _INSET_SIDE_CELLS)[0], rules
    )
    return stations[::-1] if focus else stations


def _dock_height(viewport: Viewport, extras: Extras) -> int:
    return round(extras.dock_rows * viewport.target * 1.12)


def with_strips(viewport: Viewport, extras: Extras) -> Layout:
    """Return a layout with no wells yet: the panel along the top, the hints and dock below."""
    area, dock_height = viewport.safe, _dock_height(viewport, extras)
    unit = min(viewport.unit, 2 * viewport.density)
    gap, tall = round(6 * unit), area.height / viewport.density / _HEIGHT_TO_GROW_CSS
    unit *= min(viewport.text_scale, max(_MOST_SLIM_GROWTH, tall))
    height = max(viewport.target, round(44 * unit))
    width = min(area.width - 2 * gap, round(640 * unit))
    panel = Rect(0, area.top + gap, width, height).move_to(centerx=area.centerx)
    is_tall = area.height - 3 * dock_height > 490 * viewport.density
    help_height = round(40 * unit) if is_tall else 0
    dock = Rect(panel.left, area.bottom - gap - dock_height, width, dock_height)
    floor = dock.top if dock_height else area.bottom
    if extras.caption_lines or extras.caption_buttons:
        words = 0.0
        if extras.caption_lines:
            words = extras.caption_lines * CAPTION_LINE_UNITS * unit + 2 * gap
        height = round(words + viewport.target if extras.caption_buttons else words)
        hints = Rect(panel.left, floor - gap - height, width, height)
    else:
        hints = Rect(area.left + gap, floor - help_height, area.width - 2 * gap, help_height)
    return Layout(False, unit, [], panel, hints, dock)


def _with_inset(station: Station, rules: Rules) -> list[Station]:
    """Add a station for the rival: a small well with no trays, under the previews."""
    room = (station.well.bottom - station.queue.bottom) // (rules.visible_rows + 2)
    cell = max(2, min(room, station.queue.width // (rules.width + 1)))
    well = Rect(0, 0, rules.width * cell, rules.visible_rows * cell)
    well.midbottom = (station.queue.centerx, station.well.bottom)
    nowhere = Rect(well.topleft, (0, 0))
    callouts = Rect(0, station.well.top + 4 * station.cell, 5 * station.cell, 0).move_to(
        centerx=station.well.centerx
    )
    return [
        station._replace(info=callouts),
        Station(cell, well, nowhere, nowhere, nowhere, station.least_text),
    ]


def row_of_stations(
    area: Rect,
    rules: Rules,
    margins: Margins,
    fields: int,
    viewport: Viewport,
    least_side: float = _NARROW_SIDE_CELLS,
) -> list[Station]:
    """Return so many full wells with their trays, side by side and as large as `area` allows."""
    rows = rules.visible_rows + margins.above + margins.below
    across = rules.width + 2 * margins.beside
    room, scale = area.width / fields, side_scale(rules)
    least_side *= scale
    narrowest = (_LEAST_TRAY_CSS + _TRAY_GAP_CSS) * viewport.density
    widest_cell = min(room / (across + least_side), (room - narrowest) / across)
    cell = max(3, int(min(area.height / rows, widest_cell)))
    for_a_name = narrowest / cell
    side = max(1, min(max(_SIDE_CELLS * scale, for_a_name), (room / cell - across) / 2))
    two_sided = side >= max(least_side + 0.3, for_a_name)
    side = side if two_sided else min(max(least_side + 0.4, for_a_name), 2 * side)
    left_side = side if two_sided else 0
    width = (across + (left_side + side)) * cell
    pitch = min(room, width + 3 * cell)
    top = round(area.centery - rows * cell / 2 + margins.above * cell)
    stations = []
    for index in range(fields):
        left = area.centerx + (index - (fields - 1) / 2) * pitch - width / 2
        left += (left_side + margins.beside) * cell
        well = Rect(round(left), top, rules.width * cell, rules.visible_rows * cell)
        # Trays may hang below a short well, unless a rival's inset may need that room.
        floor = max(well.bottom, area.bottom - 2 * cell) if rules.shared_field else well.bottom
        stations.append(_station(well, floor, rules, viewport, margins.beside, side, two_sided))
    return stations


def _label_size(tray_width: int, viewport: Viewport) -> int:
    """Return the size of a well's labels. They grow with the text as far as its trays allow."""
    usual = max(round(_LEAST_LABEL_CSS * viewport.density), tray_width // 8)
    if viewport.text_scale <= 1:
        return usual
    wanted = max(usual * viewport.text_scale, _LABEL_UNITS * viewport.text_unit)
    return max(usual, round(min(wanted, tray_width * _LARGEST_LABEL)))


def _station(
    well: Rect,
    floor: int,
    rules: Rules,
    viewport: Viewport,
    beside: float,
    side: float,
    two_sided: bool,
) -> Station:
    cell, room = well.width // rules.width, floor - well.top
    width = round(max(side * cell * 0.9, min(side * cell, _LEAST_TRAY_CSS * viewport.density)))
    gap = round(beside * cell + side * cell * 0.02)
    slot = tray_slot(rules)[1]
    heading = max(_TRAY_HEADING, _HEADING_EMS * _label_size(width, viewport) / width)
    # Each tray's height, in widths. Trays are made narrower if they would reach below `floor`.
    tall_hold, tall_queue = (
        slots and slots * slot + heading + _TRAY_FOOT for slots in (rules.hold, rules.previews)
    )
    if two_sided:
        width = min(width, int(room / max(1, tall_hold, tall_queue)))
    else:
        width = min(width, int((room - cell) / max(1, tall_hold + tall_queue)))
    hold = Rect(well.left - gap - width, well.top, width, round(width * tall_hold))
    queue = Rect(well.right + gap, well.top, width, round(width * tall_queue))
    if rules.has_partners:  # Each tray is a player's card instead.
        hold.height = queue.height = round(cell * 9.6)
    if not two_sided:
        hold.left = queue.left
        queue.top = hold.bottom + cell // 2 if hold else well.top
    above = hold if two_sided else queue or hold
    top = above.bottom + cell // 3 if above else well.top
    info = Rect(above.left, top, width, max(0, floor - top))
    return Station(
        cell,
        well,
        hold,
        queue,
        info,
        least_text=round(_LEAST_LABEL_CSS * viewport.density),
        label_size=_label_size(width, viewport),
        heading=round(heading * width),
    )
