"""On-screen buttons in rows, and a replay's seek bar."""

from collections.abc import Collection, Mapping, Sequence

from pygame import Rect

from game.view.board.layout import Layout
from game.view.render import paint
from game.view.render.canvas import Sprite, put
from game.view.render.colours import ACCENT, CHOSEN, GLASS, GLASS_EDGE, NIGHT, TEXT
from game.view.render.paragraph import boxed
from game.view.render.viewport import Viewport


def grid(area: Rect, rows: Sequence[Sequence[str]]) -> dict[str, Rect]:
    """Divide an area among rows of named buttons, and return each button's rectangle.

    There are no gaps for a finger to fall in. An empty name leaves its place blank, and a name that
    is repeated takes both places.
    """
    places: dict[str, Rect] = {}
    for down, names in enumerate(rows):
        top, bottom = (area.top + area.height * n // len(rows) for n in (down, down + 1))
        for across, name in enumerate(names):
            left, right = (area.left + area.width * n // len(names) for n in (across, across + 1))
            place = Rect(left, top, right - left, bottom - top)
            places[name] = place.union(places.get(name, place))
    places.pop("", None)
    return places


def buttons(
    places: Mapping[str, Rect], faces: Mapping[str, str], lit: Collection[str], unit: float
) -> list[Sprite]:
    """Return the sprites of the buttons in `places`, highlighting those that are in `lit`.

    `faces` gives what each button shows: the name of an icon, or else words.
    """
    sprites = []
    for name, face in faces.items():
        if name not in places:
            continue
        rect = places[name].inflate(-round(4 * unit), -round(4 * unit))
        fill, edge = (CHOSEN, (*ACCENT, 255)) if name in lit else (GLASS, GLASS_EDGE)
        card = paint.card(rect.size, round(12 * unit), fill, edge, max(1, round(unit)))
        sprites.append(put(card, *rect.topleft))
        if face in paint.ICONS:
            picture = paint.icon(face, round(min(rect.size) * 0.44), ACCENT)
            sprites.append(put(picture, *rect.center, 0.5, 0.5))
        else:
            words = boxed(face, round(16 * unit), rect.width - 6, rect.height, True)
            sprites += words.sprites(TEXT, *rect.center, 0.5)
    return sprites


def plan(layout: Layout, viewport: Viewport, hint: str) -> list[Sprite]:
    """Return outlines of the well and its trays under a hint, for arranging buttons around."""
    station, safe, unit = layout.main, viewport.safe, viewport.unit
    parts = filter(None, (station.well, station.hold, station.queue))
    sprites = [
        put(paint.card(part.size, round(6 * unit), (*NIGHT, 150), GLASS_EDGE), *part.topleft)
        for part in parts
    ]
    size, width = round(15 * viewport.text_unit), safe.width - round(16 * unit)
    words = boxed(hint, size, width, viewport.target)
    return sprites + words.sprites(TEXT, safe.centerx, safe.top + 6 * unit + words.height / 2, 0.5)


def seek_track(place: Rect) -> Rect:
    """Return the thin track of a seek bar, given the area that responds to the pointer."""
    return place.inflate(-place.height // 2, -place.height * 7 // 8)
