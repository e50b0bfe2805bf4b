"""A page's headings, notes and figure as strips: the bands from which its column is stacked."""

from collections.abc import Callable
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from pygame import Rect

from game.view.menus.metrics import Metrics
from game.view.menus.page import Page
from game.view.render import paint
from game.view.render.canvas import Sprite, put
from game.view.render.colours import ACCENT, GLASS, GLASS_EDGE, GOLD, TEXT, Rgb
from game.view.render.lettering import glowing, spaced_width, text, width_of, wrap
from game.view.render.paragraph import Paragraph, fitted

_TITLE_SPACING = 0.2  # In ems.
_BULLET = " • "


class Strip(NamedTuple):
    """A band across a menu's column, which is shown whole or not at all."""

    height: int
    draw: Callable[[Rect], list[Sprite]] = lambda area: []
    items: tuple[int, ...] = ()  # The indices of the items in it.


def height_of(strips: list[Strip]) -> int:
    """Return the height of some strips together."""
    return sum(strip.height for strip in strips)


def wrapped(words: str, size: int, width: int) -> tuple[str, ...]:
    """Break a note into lines: between its bulleted phrases, if that takes no more of them."""
    anywhere = wrap(words, size, width)
    if len(anywhere) == 1 or _BULLET not in words:
        return anywhere
    parts = (wrap(part, size, width) for part in wrap(words, size, width, _BULLET))
    return min(tuple(line for part in parts for line in part), anywhere, key=len)


def lines(words: str, size: int, width: int, colour: Rgb, after: int) -> list[Strip]:
    """Return a strip for each line of a centred text. The last has `after` pixels under it."""

    def draw(line: str, area: Rect) -> list[Sprite]:
        return [put(text(line, size, colour, fit=width), area.centerx, area.top, 0.5)]

    broken, pitch = wrapped(words, size, width) if words else (), round(size * 1.4)
    return [
        Strip(pitch + (after if number == len(broken) else 0), partial(draw, line))
        for number, line in enumerate(broken, 1)
    ]


def title_bar(title: str, width: int, metrics: Metrics) -> Strip:
    """Return a list's Back button and its title, which is wrapped if it is long."""
    px, target, title = metrics.px, metrics.target, title.upper()
    size, room = metrics.heading_px(24), width - 2 * target - px(16)
    is_spaced = spaced_width(title, size, True, _TITLE_SPACING) * 0.7 <= room
    plain = fitted(title, metrics.heading_px(19), width - target - px(12), True)
    height = target if is_spaced else max(target, plain.height)

    def draw(area: Rect) -> list[Sprite]:
        back, middle = Rect(area.topleft, (target, target)), area.top + height // 2
        sprites = [
            put(paint.card(back.size, px(10), GLASS, GLASS_EDGE, px(1)), *back.topleft),
            put(paint.icon("back", px(18), ACCENT), *back.center, 0.5, 0.5),
        ]
        if is_spaced:
            line = text(title, size, ACCENT, True, _TITLE_SPACING, room)
            return [put(glowing(line, px(6), ACCENT), area.centerx, middle, 0.5, 0.5), *sprites]
        x = max(area.centerx, back.right + px(10) + plain.width // 2)
        return _lit(plain.sprites(ACCENT, x, middle, 0.5), px(6), ACCENT) + sprites

    return Strip(height + px(4 if metrics.is_short else 14), draw)


def _lit(sprites: list[Sprite], radius: int, colour: Rgb) -> list[Sprite]:
    return [
        put(glowing(line, radius, colour), x - 2 * radius, y - 2 * radius)
        for line, (x, y), _, _ in sprites
    ]


def heading(page: Page, width: int, window_width: int, metrics: Metrics) -> list[Strip]:
    """Return home's logo, or a banner's title, and then any headline."""
    px, is_short = metrics.px, metrics.is_short
    if page.style == "home":
        return [_logo(page.title, min(window_width - px(40), px(720)), metrics)]
    if page.style == "list":
        return _headline(
            page.headline, 30 if is_short else 42, 40 if is_short else 64, width, metrics
        )
    if not page.headline:
        title = fitted(page.title, metrics.heading_px(24), width, True)
        return _centred(title, TEXT, px(38 if is_short else 48), px(8))
    title = fitted(page.title, metrics.text_px(17), width, True)
    headline = _headline(page.headline, 46, 64 if is_short else 74, width, metrics)
    return _centred(title, TEXT, px(24), 0) + headline


def _logo(title: str, room: int, metrics: Metrics) -> Strip:
    px, is_short = metrics.px, metrics.is_short

    def draw(area: Rect) -> list[Sprite]:
        logo = text(title.upper(), px(40 if is_short else 68), TEXT, True, 0.2, room)
        lit = glowing(logo, px(10), (20, 170, 255))
        return [put(lit, area.centerx, area.top + area.height * 0.4, 0.5, 0.5)]

    return Strip(px(64 if is_short else 136), draw)


def _centred(words: Paragraph, colour: Rgb, least_height: int, after: int) -> list[Strip]:
    """Return a strip for each of a paragraph's lines. Together they are at least so high."""

    def draw(line: str, area: Rect) -> list[Sprite]:
        picture = text(line, words.size, colour, words.bold)
        return [put(picture, area.centerx, area.top + words.pitch / 2, 0.5, 0.5)]

    spare = max(after, least_height - words.height)
    return [
        Strip(words.pitch + (spare if number == len(words.lines) else 0), partial(draw, line))
        for number, line in enumerate(words.lines, 1)
    ]


def _headline(words: str, units: int, height: int, width: int, metrics: Metrics) -> list[Strip]:
    """A headline is large enough to shrink to half its size before it is wrapped."""
    size, radius = metrics.heading_px(units), metrics.px(8)
    fitting = size * width // max(1, width_of(words, size, True))
    big = fitted(words, max(metrics.text_px(20), min(size, fitting)), width, True)

    def draw(strip: Strip, area: Rect) -> list[Sprite]:
        drop = max(0, metrics.px(height) - big.height) // 3
        return _lit(strip.draw(area.move(0, drop)), radius, (255, 140, 20))

    strips = _centred(big, GOLD, metrics.px(height), metrics.px(2))
    return [strip._replace(draw=partial(draw, strip)) for strip in strips]


def whole_figure(page: Page, height: int, unit: float, after: int) -> list[Strip]:
    """Return a page's figure as one strip. With next to no room it is left blank."""

    def draw(area: Rect) -> list[Sprite]:
        area = area.move_to(height=height - after)
        return page.figure(area, unit) if page.figure and height > 4 * after else []

    return [Strip(height, draw)] if height else []


def sliced(strip: Strip, width: int, step: int) -> list[Strip]:
    """Return a tall strip cut into slices of about `step` pixels, so that it can be scrolled."""
    whole = cache(lambda: strip.draw(Rect(0, 0, width, strip.height)))

    def draw(top: int, area: Rect) -> list[Sprite]:
        band, sprites = Rect(-width, top, 3 * width, area.height), list[Sprite]()
        for surface, place, part, blend in whole():
            source = Rect(part) if part else surface.get_rect()
            if seen := Rect(place, source.size).clip(band):
                x, y = source.x + seen.x - place[0], source.y + seen.y - place[1]
                spot = area.x + seen.x, area.y + seen.y - top
                sprites.append((surface, spot, (x, y, seen.width, seen.height), blend))
        return sprites

    count = max(1, strip.height // step)
    edges = (strip.height * number // count for number in range(count + 1))
    return [Strip(bottom - top, partial(draw, top)) for top, bottom in pairwise(edges)]
