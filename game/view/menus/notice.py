"""A message at the foot of the window."""

from pygame import Rect

from game.view.render import paint
from game.view.render.canvas import Sprite, put
from game.view.render.colours import GOLD, TEXT
from game.view.render.paragraph import boxed
from game.view.render.viewport import Viewport

_MOST_LETTERS = 600


def notice(message: str, viewport: Viewport, room: Rect | None = None) -> list[Sprite]:
    """Return the sprites of a message.

    A short one goes in `room`, if that is given, and grows with the text only as far as fits there.
    """
    unit, safe, message = viewport.unit, viewport.safe, message[:_MOST_LETTERS]
    area = room.inflate(24 * unit, 24 * unit).clip(safe) if room and len(message) < 120 else safe
    size, pad = round(15 * viewport.text_unit), round(12 * unit)
    width = min(round(620 * viewport.text_unit), area.width - 4 * pad)
    ungrown = boxed(message, round(15 * unit), width, area.bottom - safe.top - 4 * pad)
    words = boxed(message, size, width, max(ungrown.height, area.height - 4 * pad))
    box = Rect(0, 0, words.width + 3 * pad, words.height + 2 * pad)
    box.midbottom = (area.centerx, area.bottom - pad)
    if (area.width, area.bottom) == (safe.width, safe.bottom) and safe.height > 500 * unit:
        # A tall window has hints at its foot, so the card is widened to cover them.
        wide = max(box.width, min(round(520 * unit), area.width - pad // 2))
        box = box.inflate(wide - box.width, 0).move(0, pad * 3 // 4)
    card = paint.card(box.size, pad, (26, 24, 30, 250), (*GOLD, 255), max(1, round(unit)))
    return [put(card, *box.topleft), *words.sprites(TEXT, *box.center, 0.5)]
