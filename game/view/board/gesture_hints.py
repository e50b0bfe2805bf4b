"""The hints that teach a new player the touch gestures."""

from pygame import Rect

from game.language import tr
from game.view.board.layout import Layout
from game.view.board.readout import Rows
from game.view.render import legibility, paint
from game.view.render.canvas import Sprite, put
from game.view.render.colours import ACCENT, BANNER, GLASS_EDGE, TEXT
from game.view.render.lettering import can_fit, text, width_of
from game.view.render.viewport import Viewport

_MOST_UNDER_THE_WELL = 3


def gestures(rows: Rows, layout: Layout, viewport: Viewport) -> list[Sprite]:
    """Return a card of the gestures still to be tried. It never covers a well or a tray."""
    unit, safe = viewport.unit, viewport.safe
    size, pad = round(14 * viewport.text_unit), round(10 * unit)

    def width_at(size: int) -> int:
        pairs = (width_of(action, size) + width_of(gesture, size, True) for action, gesture in rows)
        return max(round(200 * unit), max(pairs, default=0) + 3 * pad)

    room = safe.right - 2 - layout.bounds.right
    while size > legibility.least_size and width_at(size) > room:
        size -= 1
    pitch = round(size * 1.42)
    box = Rect(0, 0, width_at(size), len(rows) * pitch + pad)
    box.bottomright = safe.right - 2, safe.bottom - pad
    if box.width > room:
        return _under_the_well(rows[:_MOST_UNDER_THE_WELL], layout) if not layout.wide else []
    sprites = [put(paint.card(box.size, pad, (*BANNER[:3], 170), GLASS_EDGE), *box.topleft)]
    for place, (action, gesture) in enumerate(rows):
        y = box.top + pad / 2 + (place + 0.5) * pitch
        sprites.append(put(text(gesture, size, ACCENT, True), box.left + pad, y, 0, 0.5))
        sprites.append(put(text(action, size, TEXT), box.right - pad, y, 1, 0.5))
    return sprites


def _under_the_well(rows: Rows, layout: Layout) -> list[Sprite]:
    """Return the next few gestures side by side, in the place of the usual hints."""
    area, unit = layout.help, layout.unit
    if not area.height:
        return []
    card = paint.card(area.size, round(10 * unit), BANNER[:3], GLASS_EDGE)
    sprites, width, size = [put(card, *area.topleft)], area.width // len(rows), round(13 * unit)
    for place, (action, gesture) in enumerate(rows):
        x = area.left + (place + 0.5) * width
        fit = width - round(8 * unit)  # Neighbours stay apart, unless the words need all the room.
        fit = fit if can_fit(gesture, fit, True) and can_fit(action, fit) else width
        sprites.append(put(text(gesture, size, ACCENT, True, fit=fit), x, area.centery, 0.5, 1))
        sprites.append(put(text(action, size, TEXT, fit=fit), x, area.centery, 0.5))
    return sprites


def left_strip(width: int, layout: Layout, viewport: Viewport) -> list[Sprite]:
    """Return a label for the strip where a tap rotates left, if that is clear of the wells."""
    unit, area = viewport.unit, viewport.safe
    strip = Rect(area.left, 0, width - area.left, 52 * unit)
    strip.bottom = area.bottom - 4
    if area.height > area.width or strip.right > min(it.well.left for it in layout.stations):
        return []
    card = paint.card(strip.inflate(-4, 0).size, round(12 * unit), (*ACCENT, 22), (*ACCENT, 130))
    size, fit = round(13 * unit), strip.width - 10
    return [
        put(card, *strip.center, 0.5, 0.5),
        put(text(tr("Tap here"), size, ACCENT, True, fit=fit), *strip.center, 0.5, 1),
        put(text(tr("Rotate left"), size, TEXT, fit=fit), *strip.center, 0.5),
    ]
