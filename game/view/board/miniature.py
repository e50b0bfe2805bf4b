"""A small picture of another game's stack, such as that of the ghost in a race."""

from functools import lru_cache

from pygame import Surface

from game.engine.board.field import EMPTY, Field
from game.view.board.layout import Station
from game.view.looks.skin import Skin
from game.view.render import paint
from game.view.render.canvas import Sprite, put
from game.view.render.colours import GLASS, GLASS_EDGE, MUTED, mix
from game.view.render.lettering import holds_text, text


def miniature(field: Field, rows: int, name: str, station: Station, skin: Skin) -> list[Sprite]:
    """Return the field's lowest `rows` in miniature under the previews, with a name above."""
    queue, well = station.queue, station.well
    label = text(name, station.label_size, MUTED, True, 0.14, queue.width)
    room = well.bottom - queue.bottom - label.height - station.cell // 2
    cell = max(1, min(queue.width // field.width, room // rows))
    picture = _picture(field.kinds[:rows], field.width, rows, cell, skin)
    return [
        put(label, queue.centerx, well.bottom - picture.height, 0.5, 1),
        put(picture, queue.centerx, well.bottom, 0.5, 1),
    ]


@holds_text
@lru_cache(maxsize=1)
def _picture(kinds: tuple[str, ...], columns: int, rows: int, cell: int, skin: Skin) -> Surface:
    picture = paint.card((columns * cell + 4, rows * cell + 4), 3, GLASS, GLASS_EDGE).copy()
    side = cell - 1 if cell > 3 else cell
    for y, row in enumerate(kinds):
        for x, kind in enumerate(row):
            if kind != EMPTY:
                place = (2 + x * cell, 2 + (rows - 1 - y) * cell, side, side)
                picture.fill(mix(skin.colour(kind), MUTED, 0.45), place)
    return picture
