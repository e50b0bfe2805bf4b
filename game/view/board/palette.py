"""The palette and the cursor of the field editor."""

from collections.abc import Mapping

from pygame import Rect

from game.engine.board.field import EMPTY, GREY
from game.language import tr
from game.view.board import dock
from game.view.board.layout import Layout
from game.view.looks.skin import Skin
from game.view.render import legibility, paint
from game.view.render.canvas import Sprite, put
from game.view.render.colours import GLASS, GLASS_EDGE, GOLD, MUTED, NIGHT, TEXT, WHITE
from game.view.render.lettering import text
from game.view.render.paragraph import boxed


def places(brushes: str, layout: Layout, bottom: int, target: int) -> dict[str, Rect]:
    """Return each brush's rectangle, or nothing if they do not all fit at a finger's size.

    `bottom` is the lower edge of the caption. The palette goes under it in a wide layout, and above
    the caption's buttons in a narrow one.
    """
    area, gap = layout.help, round(4 * layout.unit)
    count = -(-len(brushes) // min(area.width // target, 3 if layout.wide else 9))
    across = -(-len(brushes) // count)
    rows = [brushes[at : at + across] for at in range(0, len(brushes), across)]
    top = bottom + gap if layout.wide else bottom - (1 + count) * target
    block = Rect(area.left, top, area.width, count * target)
    return dock.grid(block, rows) if area.contains(block) or count == 1 else {}


def swatches(where: Mapping[str, Rect], chosen: str, skin: Skin, unit: float) -> list[Sprite]:
    """Return a swatch for each brush, with the `chosen` one highlighted."""
    sprites = []
    for brush, place in where.items():
        is_chosen = brush == chosen
        rect = place.inflate([-round((2 if is_chosen else 7) * unit)] * 2)
        colour = None if brush == EMPTY else skin.colour(brush)
        fill = (*colour, 255) if colour else GLASS
        edge, width = ((*WHITE, 255), 3) if is_chosen else (GLASS_EDGE, 1)
        ink = NIGHT if colour else TEXT
        if colour and brush != GREY and legibility.is_high_contrast:  # No ink has 7:1 on blue.
            fill, ink = GLASS, TEXT
            edge, width = edge if is_chosen else (*colour, 255), 5
        card = paint.card(rect.size, round(8 * unit), fill, edge, max(1, round(width * unit)))
        sprites.append(put(card, *rect.topleft))
        if brush != GREY:
            face = brush if colour else tr("Erase") if rect.width > 44 * unit else "×"
            letter = text(face, round(16 * unit), ink, True, fit=rect.width)
            sprites.append(put(letter, *rect.center, 0.5, 0.5))
    return sprites


def advice(words: str, layout: Layout, swatches: Mapping[str, Rect], size: int) -> list[Sprite]:
    """Return advice in the room above the swatches, for a window too narrow for a card."""
    area = layout.help
    bottom = min((rect.top for rect in swatches.values()), default=area.top)
    lines = boxed(words, size, area.width, bottom - area.top)
    return lines.sprites(MUTED, area.centerx, area.top + lines.height / 2, 0.5)


def cursor(cell: Rect) -> Sprite:
    """Return a gold ring around a cell."""
    width = max(2, cell.width // 9)
    ring = cell.inflate(width, width)
    return put(paint.card(ring.size, width, (*GOLD, 50), (*GOLD, 255), width), *ring.topleft)
