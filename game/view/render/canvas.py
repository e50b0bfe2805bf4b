"""The frame. Screens describe it as a list of sprites, and only what differs is painted again."""

from collections.abc import Iterable
from itertools import count

import pygame
from pygame import Rect, Surface

Area = tuple[int, int, int, int]
Sprite = tuple[Surface, tuple[int, int], Area | None, int]  # What Surface.blits takes.

# In the page pygame's own alpha blit takes half as long as SDL's with SIMD, but six times without.
OVER = pygame.BLEND_ALPHA_SDL2 if pygame.transform.get_smoothscale_backend() == "GENERIC" else 0
ADD = pygame.BLEND_RGB_ADD
COPY = 0

_FEW_RECTS = 4  # Up to here, clipping every sprite is cheaper than picking out those it touches.
_MOST_RECTS = 40
_NEAR_PIXELS = 8


def opaque(size: tuple[int, int]) -> Surface:
    """A black surface in the frame's own pixel format, whatever the display's is."""
    return Surface(size, 0, 32, (0xFF0000, 0xFF00, 0xFF, 0))


def clear(size: tuple[int, int]) -> Surface:
    return Surface(size, pygame.SRCALPHA, 32)


def put(
    surface: Surface, x: float, y: float, across: float = 0, down: float = 0, blend: int = OVER
) -> Sprite:
    """Place a surface so that the point `across` and `down` it, from 0 to 1, lies at x, y."""
    width, height = surface.get_size()
    return surface, (round(x - width * across), round(y - height * down)), None, blend


_NOTHING = clear((1, 1))
_TOUCHES = count(1)


def touch(rect: Rect) -> Sprite:
    """It draws nothing, but has this part painted again: a surface that is on show has changed."""
    return _NOTHING, rect.topleft, (next(_TOUCHES), 0, *rect.size), COPY


def bounds(sprites: Iterable[Sprite]) -> list[Rect]:
    return [Rect(place, area[2:] if area else surface.size) for surface, place, area, _ in sprites]


class Canvas:
    def __init__(self, size: tuple[int, int]) -> None:
        self.frame = opaque(size)
        self._shown: set[Sprite] = set()

    def show(self, sprites: list[Sprite]) -> list[Rect]:
        """Paint the sprites, back to front, and return the places that changed.

        Sprites are compared by identity, so drawing on one that is shown takes a `touch`.
        """
        frame, wanted = self.frame, set(sprites)
        gone = [sprite for sprite in self._shown - wanted if sprite[0] is not _NOTHING]
        changed = _merged(bounds([*gone, *wanted - self._shown]), frame.get_rect())
        self._shown = wanted
        boxes = bounds(sprites) if len(changed) > _FEW_RECTS else None
        for rect in changed:
            frame.set_clip(rect)
            touched = [sprites[index] for index in rect.collidelistall(boxes)] if boxes else sprites
            frame.blits(touched, False)  # type: ignore[arg-type]  # The stubs lack a None area.
        frame.set_clip(None)
        return changed


def _merged(rects: list[Rect], whole: Rect) -> list[Rect]:
    """Join rectangles that touch, but for bands: with a tall one, those would cover the frame."""
    merged = [rect.clip(whole) for rect in rects if rect.width >= whole.width]
    if merged:
        merged = [merged[0].unionall(merged[1:])]
        rects = [r for r in rects if r.width < whole.width and not merged[0].contains(r)]
    while rects:
        rect = rects.pop()
        while near := rect.inflate(_NEAR_PIXELS, _NEAR_PIXELS).collidelistall(rects):
            rect.unionall_ip([rects.pop(index) for index in reversed(near)])
        if rect := rect.clip(whole):
            merged = [other for other in merged if not rect.contains(other)]
            merged.append(rect)
    return [merged[0].unionall(merged[1:])] if len(merged) > _MOST_RECTS else merged
