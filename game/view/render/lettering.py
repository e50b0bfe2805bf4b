"""Text, rendered at the size it is shown at and kept while it is in use."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any, TypeVar

import pygame
from pygame import Surface
from pygame.font import Font
from pygame.transform import smoothscale

from game.language.scripts import OWN_RANGES
from game.view.render import legibility
from game.view.render.canvas import clear
from game.view.render.colours import TEXT, Rgb
from game.view.render.fallback import Face, Fallback, Fetch, Lack
from game.view.render.line_breaks import lines_of
from game.view.render.paint import blur

_BUILT_IN_SCALE = 0.72  # pygame shrinks its own font, which is also the wider one.
_WIDEST_EMS = 1.5  # No letter is wider, so a short word need not be measured.
_NO_LETTER = "\uffff"  # No font has it, so it is drawn as the font's box.
_files: list[Path] = []
_caches: list[Any] = []
fallback = Fallback()

Cached = TypeVar("Cached")


def holds_text(cached: Cached) -> Cached:
    """Have `forget_text` clear an `lru_cache` that depends on the fonts or on `legibility`."""
    _caches.append(cached)
    return cached


def forget_text() -> None:
    """Drop all text that has been measured or rendered, after a change of fonts or legibility."""
    for cached in _caches:
        cached.cache_clear()


def use_language(pack: Path | None) -> None:
    """Draw with the fonts in a language's pack. English has none."""
    fallback.use_language(pack)
    forget_text()


def use_typeface(regular_and_bold: Sequence[Path], fetch: Fetch | None = None) -> None:
    """Choose the regular and bold font files. If either is missing, pygame's own font is used.

    `fetch` supplies the fonts for the letters that they lack.
    """
    fallback.fetch = fetch
    files = [path for path in regular_and_bold if path.exists()]
    if files and files == _files:
        return
    pygame.font.init()
    pygame.register_quit(_files.clear)  # Quitting closes the fonts.
    _files[:] = files
    for cached in (_font, _fallback_font, _is_own):
        cached.cache_clear()
    forget_text()


@lru_cache(maxsize=32)
def _font(size: int, bold: bool) -> Font:
    size = max(size, 5)
    return Font(_files[bold], size) if len(_files) == 2 else Font(None, int(size / _BUILT_IN_SCALE))


@lru_cache(maxsize=96)
def _fallback_font(file: Path, size: int) -> Font:
    return Font(file, max(size, 5))


@lru_cache(maxsize=4096)
def _is_own(letter: str) -> bool:
    """Return whether the page's copy of the game's own typeface has a letter."""
    if not any(low <= ord(letter) <= high for low, high in OWN_RANGES):
        return False
    shape, box = _font(100, False).metrics(letter + _NO_LETTER)
    return shape not in (None, box)


def _is_plain(words: str) -> bool:
    return words.isascii() or all(map(_is_own, words))


def _face_for(letter: str) -> Face | Lack | None:
    """Return a letter's fallback font, or None if it needs none."""
    return None if _is_own(letter) else fallback.face_for(letter)


def without_glyphs(words: str) -> set[str]:
    """Return the characters of a text that are drawn as boxes, or are blank until a font comes."""
    return {letter for letter in _printable(words) if isinstance(_face_for(letter), Lack)}


def _runs(words: str, size: int, bold: bool) -> list[tuple[Font, str]]:
    """Split a line into parts that each have one font."""
    runs = []
    for face, letters in groupby(words, _face_for):
        part = "".join(letters)
        if isinstance(face, Face):
            runs.append((_fallback_font(face[bold], size), part))
        elif face is None:
            runs.append((_font(size, bold), part))
        else:
            stand_in = "   " if face is Lack.ON_ITS_WAY else _NO_LETTER
            runs.append((_font(size, bold), stand_in * len(part)))
    return runs


def _render_runs(words: str, size: int, colour: Rgb, bold: bool) -> Surface:
    """Render a line in several fonts, with the height and the baseline of the game's own."""
    own = _font(size, bold)
    parts = [(font, part) for font, part in _runs(words, size, bold) if font.size(part)[0]]
    line = clear((max(1, sum(font.size(part)[0] for font, part in parts)), own.size(" ")[1]))
    line.fill((*colour, 0))
    x = 0
    for font, part in parts:
        place = x, own.get_ascent() - font.get_ascent()
        line.blit(font.render(part, True, colour), place, special_flags=pygame.BLEND_RGBA_MAX)
        x += font.size(part)[0]
    return line


def _printable(words: str) -> str:
    """Replace unprintable characters, which a link can hold and which make SDL_ttf raise."""
    return words if words.isprintable() else "".join(c if c.isprintable() else " " for c in words)


@holds_text
@lru_cache(maxsize=1000)
def width_of(words: str, size: int, bold: bool = False) -> int:
    """Return the width of a line of text in pixels, without rendering it."""
    zoom, words = _zoom(size), _printable(words)
    if _is_plain(words):
        width = _font(size * zoom, bold).size(words)[0]
    else:
        width = sum(font.size(part)[0] for font, part in _runs(words, size * zoom, bold))
    return -(-width // zoom)


def _zoom(size: int) -> int:
    """Return how many times too large to render text, before it is scaled down.

    SDL_ttf puts each letter on a whole pixel, which would space small text unevenly.
    """
    return 3 if size < 20 else 1


def _render(words: str, size: int, colour: Rgb, bold: bool) -> Surface:
    zoom = _zoom(size)
    if _is_plain(words):
        line = _font(size * zoom, bold).render(words, True, colour)
    else:
        line = _render_runs(words, size * zoom, colour, bold)
    return smoothscale(line, (-(-line.width // zoom), line.height // zoom)) if zoom > 1 else line


def spaced_width(words: str, size: int, bold: bool, spacing: float) -> int:
    """Return the width of a line with `spacing` ems between its letters, as `text` draws it."""
    if not spacing:
        return width_of(words, size, bold)
    gaps = round(spacing * size) * (len(words) - 1)
    return sum(width_of(letter, size, bold) for letter in words) + gaps


def can_fit(words: str, width: float, bold: bool = False) -> bool:
    """Say whether a line fits a width at the least size. If not, an aside is better left out."""
    return width_of(words, legibility.least_size, bold) <= width


def size_to_fit(words: str, size: int, width: float, bold: bool = False) -> int:
    """Return the largest size, up to `size`, at which a line fits. It is never under the least."""
    return _squeezed(words, size, bold, 0, int(width))[1]


def _squeezed(
    words: str, size: int, bold: bool, spacing: float, fit: int
) -> tuple[str, int, float]:
    """Return the words, size and spacing with which a line is at most `fit` pixels wide."""
    least = min(size, legibility.least_size)
    while (width := spaced_width(words, size, bold, spacing)) > fit:
        if size > least:
            size = max(least, min(size - 1, size * fit // width + 1))
        elif spacing:
            spacing = 0
        elif (kept := min(len(words) - 2, len(words) * fit // width)) > 0:
            words = f"{words[:kept].rstrip()}…"
        else:
            break
    return words, size, spacing


@holds_text
@lru_cache(maxsize=400)
def text(
    words: str,
    size: int,
    colour: Rgb = TEXT,
    bold: bool = False,
    spacing: float = 0,
    fit: int = 0,
) -> Surface:
    """Render one line of text.

    `spacing` is extra space between letters, in ems. If `fit` is given, the size shrinks until the
    line is at most that many pixels wide. It stops at the least size that can be read, and the
    line is then cut short. `paragraph.fitted` wraps instead.
    """
    words = _printable(words)
    if not words.strip():
        return clear((1, 1))
    if fit:
        words, size, spacing = _squeezed(words, size, bold, spacing, fit)
    colour = legibility.ink(colour)
    if not spacing:
        return _render(words, size, colour, bold)
    letters = [_render(letter, size, colour, bold) for letter in words]
    gap = round(spacing * size)
    line = clear((sum(letter.width + gap for letter in letters) - gap, letters[0].height))
    x = 0
    for letter in letters:
        line.blit(letter, (x, 0), special_flags=pygame.BLEND_RGBA_MAX)
        x += letter.width + gap
    return line


@holds_text
@lru_cache(maxsize=48)
def shortened(words: str, size: int, least_size: int, fit: int, colour: Rgb) -> Surface:
    """Render a bold line in `fit` pixels: smaller, down to `least_size`, and then cut short."""
    whole = words
    for length in reversed(range(1, len(whole))):
        if width_of(words, least_size, True) <= fit:
            break
        words = f"{whole[:length].rstrip()}…"
    return text(words, size, colour, True, fit=max(1, fit))


@holds_text
@lru_cache(maxsize=16)
def glowing(line: Surface, radius: int, colour: Rgb) -> Surface:
    """Return a rendered line over its own halo, which adds a margin of twice the radius."""
    size = (line.width + 4 * radius, line.height + 4 * radius)
    halo = clear(size)
    halo.blit(line, (2 * radius, 2 * radius))
    if legibility.is_high_contrast:
        return halo
    shrink = max(1, radius // 2)
    small = smoothscale(halo, (max(1, size[0] // shrink), max(1, size[1] // shrink)))
    halo = smoothscale(blur(small, 2), size)
    halo.fill((0, 0, 0), special_flags=pygame.BLEND_RGB_MULT)
    halo.fill(colour, special_flags=pygame.BLEND_RGB_ADD)
    halo.blit(line, (2 * radius, 2 * radius))
    return halo


@holds_text
@lru_cache(maxsize=64)
def wrap(words: str, size: int, width: int, between: str = " ") -> tuple[str, ...]:
    """Break a text, at `between`, into lines that are at most `width` pixels wide.

    `line_breaks.lines_of` has the rules.
    """

    def fits(line: str) -> bool:
        return len(line) * size * _WIDEST_EMS <= width or width_of(line, size) <= width

    return lines_of(words, between, fits)
