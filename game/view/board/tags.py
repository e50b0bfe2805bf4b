"""What a `WellTag` puts on a well of any size: a team's letter, a target's sight and a place."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface
from pygame.transform import smoothscale

from game.engine.rivals import TEAM_LETTERS
from game.language import phrase, tr
from game.view.board.layout import Station
from game.view.board.readout import WellTag
from game.view.render import paint
from game.view.render.canvas import Sprite, clear, put
from game.view.render.colours import BANNER, DANGER, GOLD, MUTED, NIGHT, TEAMS, TEXT, Rgb
from game.view.render.lettering import shortened, text, width_of
from game.view.render.paragraph import fitted

PLACES = (
    # Translators: This and the next seven are places in a game. Keep them very short.
    phrase("1st"),
    phrase("2nd"),
    phrase("3rd"),
    phrase("4th"),
    phrase("5th"),
    phrase("6th"),
    phrase("7th"),
    phrase("8th"),
)


def colour_of(tag: WellTag) -> Rgb:
    """Return the colour of a well's name, which is that of its team if it has one."""
    return TEXT if tag.team is None else TEAMS[tag.team]


def on_full_well(tag: WellTag, station: Station) -> list[Sprite]:
    """Return a full well's marks, and its name and note if it has room for them."""
    info, least, size = station.info, station.least_text, station.name_size
    mark_size = max(least, station.cell * 3 // 5)
    # The team's badge must hide no cell.
    sprites = marks(tag, station.well, mark_size, badge_rise=mark_size * 3 // 2)
    if not info.width:  # An inset has room only inside its well.
        info = station.well
    if info:
        fits = width_of(tag.name, least, True) <= info.width
        words = tag.name if fits else tag.short_name or tag.name
        name = shortened(words, size, least, info.width, colour_of(tag))
        sprites.append(put(name, *info.midtop, 0.5))
        sprites += _note(tag.note, max(least, size * 5 // 6), least, info.move(0, size * 1.4))
    return sprites


def _note(words: str, size: int, least_size: int, area: Rect) -> list[Sprite]:
    """Return a note at the top of `area`, in up to two lines. A longer one is cut short."""
    note = fitted(words, size, area.width, True)
    if len(note.lines) > 2:
        return [put(shortened(words, size, least_size, area.width, MUTED), *area.midtop, 0.5)]
    return note.sprites(MUTED, area.centerx, area.top + note.height / 2, 0.5)


def marks(tag: WellTag, well: Rect, size: int, badge_rise: int = 0) -> list[Sprite]:
    """Return a well's marks, for a name of this `size`. The team's badge is in its top corner."""
    sprites = []
    if tag.team is not None:
        side = size * 6 // 5
        badge = paint.card((side, side), side // 4, (*TEAMS[tag.team], 255))
        letter = text(TEAM_LETTERS[tag.team], size, NIGHT, True)
        middle = well.left + side / 2, well.top + side / 2 - badge_rise
        sprites += [put(badge, *middle, 0.5, 0.5), put(letter, *middle, 0.5, 0.5)]
    if tag.place:
        colour = GOLD if tag.place == 1 else TEXT
        large = max(size, well.width // 4)
        words = text(tr(PLACES[tag.place - 1]), large, colour, True)
        card = paint.card((words.width + large // 2, words.height), large // 4, BANNER)
        sprites += [put(card, *well.center, 0.5, 0.5), put(words, *well.center, 0.5, 0.5)]
    elif tag.is_target:
        side = max(size * 3 // 2, min(well.width // 3, 3 * size))
        sprites.append(put(_sight(side), well.centerx, well.top + well.height * 0.42, 0.5, 0.5))
    return sprites


@lru_cache(maxsize=2)
def _sight(side: int) -> Surface:
    """Draw a ring with four cross-hairs."""
    big = clear((side * paint.OVERSAMPLE,) * 2)
    big.fill((*DANGER, 0))
    whole, line = big.get_rect(), max(1, big.width // 10)
    pygame.draw.circle(big, DANGER, whole.center, whole.width * 0.38, line)
    upright, level = Rect(0, 0, line, whole.width // 3), Rect(0, 0, whole.width // 3, line)
    big.fill(DANGER, upright.move_to(midtop=whole.midtop))
    big.fill(DANGER, upright.move_to(midbottom=whole.midbottom))
    big.fill(DANGER, level.move_to(midleft=whole.midleft))
    big.fill(DANGER, level.move_to(midright=whole.midright))
    return smoothscale(big, (side, side))
