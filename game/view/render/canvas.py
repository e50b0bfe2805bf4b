"""The frame. Screens describe it as a list of sprites, and only what differs is painted again."""

from collections import Counter
from collections.abc import Iterable
from itertools import compress, count
from operator import ne

import pygame
from pygame import Rect, Surface

Area = tuple[int, int, int, int]
# A surface, its position, the part of it to draw, and the blend mode. This is what Surface.blits
# takes, and it is a plain tuple because a frame makes many.
Sprite = tuple[Surface, tuple[int, int], Area | None, int]

# The blend modes. In the page, pygame's own alpha blit takes half as long as SDL's if pygame was
# built with SIMD, but six times as long if it was not.
OVER = pygame.BLEND_ALPHA_SDL2 if pygame.transform.get_smoothscale_backend() == "GENERIC" else 0
ADD = pygame.BLEND_RGB_ADD
COPY = 0

_MOST_RECTS = 40
_NEAR_PIXELS = 8


def opaque(size: tuple[int, int]) -> Surface:
    """Return a black surface in the frame's own pixel format, whatever the display's is."""
    return Surface(size, 0, 32, (0xFF0000, 0xFF00, 0xFF, 0))


def clear(size: tuple[int, int]) -> Surface:
    """Return a fully transparent surface."""
    return Surface(size, pygame.SRCALPHA, 32)


def put(
    surface: Surface, x: float, y: float, across: float = 0, down: float = 0, blend: int = OVER
) -> Sprite:
    """Return a sprite that shows a surface at x, y.

    `across` and `down`, from 0 to 1, say which point of the surface goes there: 0, 0 is its top
    left corner and 0.5, 0.5 is its centre.
    """
    width, height = surface.get_size()
    return surface, (round(x - width * across), round(y - height * down)), None, blend


_NOTHING = clear((1, 1))
_TOUCHES = count(1)


def touch(rect: Rect) -> Sprite:
    """Return an invisible sprite that makes the canvas repaint `rect`.

    It is needed after drawing on a surface that is already being shown.
    """
    return _NOTHING, rect.topleft, (next(_TOUCHES), 0, *rect.size), COPY


def bounds(sprites: Iterable[Sprite]) -> list[Rect]:
    """Return the rectangle that each sprite covers."""
    return [Rect(place, area[2:] if area else surface.size) for surface, place, area, _ in sprites]


class Canvas:
    """The frame's pixels, and the sprites that were last painted on them."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.frame = opaque(size)
        self._whole = self.frame.get_rect()
        self._shown: list[Sprite] = []
        self._boxes: list[Rect] = []  # One for each sprite that is shown.

    def show(self, sprites: list[Sprite]) -> list[Rect]:
        """Paint the sprites, back to front, and return the places that changed.

        Surfaces are compared by identity, so drawing on one that is shown takes a `touch`.
        """
        frame, boxes = self.frame, self._boxes
        changed = _merged(self._take(sprites), self._whole)
        for rect in changed:
            frame.set_clip(rect)
            touched = [sprites[index] for index in rect.collidelistall(boxes)]
            frame.blits(touched, False)  # type: ignore[arg-type]  # The stubs lack a None area.
        frame.set_clip(None)
        return changed

    def _take(self, sprites: list[Sprite]) -> list[Rect]:
        """Note the new sprites, and return the rectangles of those that have come or gone.

        Most frames change a few sprites in the middle of the list, so only that part is examined.
        """
        shown, boxes = self._shown, self._boxes
        shorter = min(len(shown), len(sprites))
        start = next(compress(count(), map(ne, shown, sprites)), shorter)
        alike = next(compress(count(), map(ne, reversed(shown), reversed(sprites))), shorter)
        alike = min(alike, shorter - start)
        old, middle = slice(start, len(shown) - alike), sprites[start : len(sprites) - alike]
        before, wanted = dict(zip(shown[old], boxes[old], strict=True)), set(middle)
        come = [sprite for sprite in middle if sprite not in before]
        rects = bounds(come)
        gone = [box for it, box in before.items() if it not in wanted and it[0] is not _NOTHING]
        if len(before) < old.stop - start or len(wanted) < len(middle):
            gone += bounds(_recounted(shown[old], middle))
        before.update(zip(come, rects, strict=True))
        shown[old], boxes[old] = middle, map(before.__getitem__, middle)
        return gone + rects


def _recounted(old: list[Sprite], new: list[Sprite]) -> list[Sprite]:
    """Return the sprites that are in both lists, but not equally often. Light adds up."""
    was, now = Counter(old), Counter(new)
    return [sprite for sprite in was.keys() & now.keys() if was[sprite] != now[sprite]]


def _merged(rects: list[Rect], whole: Rect) -> list[Rect]:
    """Join the rectangles that are near each other, and clip them to the frame.

    Full-width bands are joined only with each other, because a band joined with a tall rectangle
    would cover most of the frame.
    """
    width = whole.width
    merged = [rect for rect in rects if rect.width >= width]
    if merged:
        merged = [merged[0].unionall(merged[1:]).clip(whole)]
        rects = [r for r in rects if r.width < width and not merged[0].contains(r)]
    while rects:
        rect = rects.pop()
        while near := rect.inflate(_NEAR_PIXELS, _NEAR_PIXELS).collidelistall(rects):
            rect = rect.unionall([rects.pop(index) for index in reversed(near)])
        if rect := rect.clip(whole):
            for index in reversed(rect.collidelistall(merged)):
                if rect.contains(merged[index]):
                    del merged[index]
            merged.append(rect)
    return [merged[0].unionall(merged[1:])] if len(merged) > _MOST_RECTS else merged
