"""Where things go in a window of any shape."""

from typing import NamedTuple

from pygame import Rect

from game.engine.rules import Rules

TARGET_CSS = 44  # The least size of anything that a finger must hit.
_SIDE_CELLS = 4.3
_NARROW_SIDE_CELLS = 2.3
_INSET_SIDE_CELLS = 2.7
_WORTH_A_PANEL = 0.86  # A strip above the well would shrink it by about as much.
_PANEL_UNITS = 264
_LEAST_PANEL_UNITS = 220
_LEAST_PANEL_CSS = 200


class Viewport(NamedTuple):
    width: int
    height: int
    density: float
    insets: tuple[int, int, int, int] = (0, 0, 0, 0)

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def safe(self) -> Rect:
        """The part that is clear of notches."""
        left, top, right, bottom = self.insets
        return Rect(left, top, self.width - left - right, self.height - top - bottom)

    @property
    def unit(self) -> float:
        """Pixels to a unit of the 1280x720 design, kept large enough to read."""
        return max(min(self.safe.height / 720, self.safe.width / 420), 0.85 * self.density)

    @property
    def target(self) -> int:
        return round(max(TARGET_CSS * self.density, TARGET_CSS * min(self.unit, 3 * self.density)))


class Margins(NamedTuple):
    """The room a view needs round a well, in cells."""

    above: float
    below: float
    beside: float


def headroom(rules: Rules) -> float:
    """The rows above the rim that must be in sight: a new piece, or previews over the spawns."""
    return 2.7 if not rules.hold else 2 if rules.hidden_rows else 0.3


class Bay(NamedTuple):
    """One field's place."""

    cell: int
    well: Rect
    hold: Rect
    queue: Rect
    info: Rect  # For callouts and, unless it has no height, a name.
    least_text: int = 0  # Text that is sized by the cell stays at least this large.


class Layout(NamedTuple):
    wide: bool  # Whether the panel stands beside the wells rather than in a strip above them.
    unit: float
    bays: list[Bay]
    panel: Rect
    help: Rect  # Empty when there is no room for it.
    dock: Rect  # For on-screen buttons. If wide, it is the lower right, with a twin on the left.

    @property
    def main(self) -> Bay:
        return max(self.bays, key=lambda bay: bay.cell)


def arrange(
    viewport: Viewport,
    rules: Rules,
    margins: Margins,
    dock_rows: float = 0,
    focus: int | None = None,
) -> Layout:
    """`dock_rows` is the height kept for on-screen buttons, in finger-sized rows.

    `focus` is the only seat that a person here plays: in a narrow window its well gets the room.
    """
    fields = 1 if rules.shared_field else rules.seats
    dock_height = round(dock_rows * viewport.target * 1.12)
    area, density = viewport.safe, viewport.density
    columns = fields * (rules.width + 2 * (margins.beside + _SIDE_CELLS))
    tallest = int(area.height / (rules.visible_rows + margins.above + margins.below))
    between_panels = area.width - 2 * max(
        _LEAST_PANEL_CSS * density, _LEAST_PANEL_UNITS * viewport.unit
    )
    cell = min(tallest, int(between_panels / columns))
    if cell < tallest * _WORTH_A_PANEL:
        panel, hints, dock = _strips(viewport, dock_height)
        rest = Rect(area.left, panel.bottom, area.width, hints.top - panel.bottom)
        if fields > 1 and focus is not None and rest.width < rest.height:
            bays = _with_inset(_bays(rest, rules, margins, 1, density, _INSET_SIDE_CELLS)[0], rules)
            bays = bays[::-1] if focus else bays
        else:
            bays = _bays(rest, rules, margins, fields, density)
        return Layout(False, min(viewport.unit, 2 * density), bays, panel, hints, dock)

    spare = (area.width - columns * cell) / 2
    unit = min(viewport.unit, spare / (_PANEL_UNITS + 24))
    middle = area.inflate(-2 * int(spare) + 2, (cell / tallest - 1) * area.height)
    gap = round(24 * unit)
    width = round(min(_PANEL_UNITS * unit, spare - gap))
    panel = Rect(area.left + gap, area.top + gap, width, area.height - 2 * gap - dock_height)
    hints = panel.move_to(right=area.right - gap)
    dock = Rect(hints.left, hints.bottom, width, dock_height)
    return Layout(True, unit, _bays(middle, rules, margins, fields, density), panel, hints, dock)


def _strips(viewport: Viewport, dock_height: int) -> tuple[Rect, Rect, Rect]:
    """The panel along the top, and the hints and the dock along the bottom."""
    area = viewport.safe
    unit = min(viewport.unit, 2 * viewport.density)
    gap = round(6 * unit)
    width = min(area.width - 2 * gap, round(640 * unit))
    panel = Rect(0, area.top + gap, width, viewport.target).move_to(centerx=area.centerx)
    help_height = round(40 * unit) if area.height - 3 * dock_height > 490 * viewport.density else 0
    dock = Rect(panel.left, area.bottom - gap - dock_height, width, dock_height)
    floor = dock.top if dock_height else area.bottom
    return (
        panel,
        Rect(area.left + gap, floor - help_height, area.width - 2 * gap, help_height),
        dock,
    )


def _with_inset(bay: Bay, rules: Rules) -> list[Bay]:
    """A rival's well, small and without trays, at the foot of the side column."""
    cell = max(2, bay.queue.width // (rules.width + 1))
    well = Rect(0, 0, rules.width * cell, rules.visible_rows * cell)
    well.midbottom = (bay.queue.centerx, bay.well.bottom)
    nowhere = Rect(well.topleft, (0, 0))
    callouts = Rect(0, bay.well.top + 4 * bay.cell, 5 * bay.cell, 0).move_to(
        centerx=bay.well.centerx
    )
    return [bay._replace(info=callouts), Bay(cell, well, nowhere, nowhere, nowhere)]


def _bays(
    area: Rect,
    rules: Rules,
    margins: Margins,
    fields: int,
    density: float,
    least_side: float = _NARROW_SIDE_CELLS,
) -> list[Bay]:
    rows = rules.visible_rows + margins.above + margins.below
    across = rules.width + 2 * margins.beside
    room = area.width / fields
    cell = max(3, int(min(area.height / rows, room / (across + least_side))))
    side = max(1, min(_SIDE_CELLS, (room / cell - across) / 2))
    two_sided = side >= least_side + 0.3
    side = side if two_sided else min(least_side + 0.4, 2 * side)
    width = (across + side * (1 + two_sided)) * cell
    pitch = min(room, width + 3 * cell)
    top = round(area.centery - rows * cell / 2 + margins.above * cell)
    bays = []
    for index in range(fields):
        left = area.centerx + (index - (fields - 1) / 2) * pitch - width / 2
        left += (side * two_sided + margins.beside) * cell
        well = Rect(round(left), top, rules.width * cell, rules.visible_rows * cell)
        bay = _bay(well, cell, rules, margins.beside, side, two_sided)
        bays.append(bay._replace(least_text=round(11 * density)))
    return bays


def _bay(well: Rect, cell: int, rules: Rules, beside: float, side: float, two_sided: bool) -> Bay:
    width = round(side * cell * 0.9)
    gap = round(beside * cell + side * cell * 0.02)
    slot = width * 0.62
    hold = Rect(well.left - gap - width, well.top, width, round(slot + width * 0.42))
    queue = Rect(well.right + gap, well.top, width, round(slot * rules.previews + width * 0.42))
    if not rules.hold:  # Each tray is a player's card instead.
        hold.height = queue.height = round(cell * 9.6)
    if not two_sided:
        hold.left = queue.left
        queue.top = hold.bottom + cell // 2
    above = hold if two_sided else queue
    info = Rect(above.left, above.bottom + cell // 3, width, well.bottom - above.bottom)
    return Bay(cell, well, hold, queue, info)
