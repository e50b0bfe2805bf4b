"""The panel of figures, the control hints and the Pause and Restart buttons."""

from itertools import accumulate
from operator import le
from typing import NamedTuple

from pygame import Rect

from game.language import tr
from game.view.board.gauges import Gauges
from game.view.board.layout import Layout
from game.view.board.readout import Readout, Rows
from game.view.looks.catalogue import Look
from game.view.render import legibility, paint
from game.view.render.canvas import Sprite, bounds, put
from game.view.render.colours import CHOSEN, MUTED, TEXT
from game.view.render.lettering import can_fit, glowing, text, width_of, wrap
from game.view.render.paragraph import boxed
from game.view.render.viewport import Viewport

_ROOM_FOR_BEST_UNITS = 230
_ROOMY_FIGURE_UNITS = 80  # Narrower figures of the strip would run together without dividers.
_LONG_VALUE = 10  # Letters. In the strip, a pair such as "1.53 / 1.27" needs more room than a time.


def _by_phrases(hint: str, size: int, width: int) -> tuple[str, ...]:
    """Break a hint between its phrases, and inside one only if it could not otherwise be read."""
    lines = wrap(hint, size, width, " • ")
    parts = ((line,) if can_fit(line, width) else wrap(line, size, width) for line in lines)
    return tuple(line for part in parts for line in part)


def _shared_out(width: int, labels: list[str], shares: list[float], gap: int) -> list[float]:
    """Divide a strip among its figures. Long labels take more, and the last may get no room."""
    needs = [width_of(label, legibility.least_size) + gap + 1 for label in labels]
    while len(needs) > 1 and sum(needs) > width:
        needs, shares = needs[:-1], shares[:-1]
    widths = [width * share / sum(shares) for share in shares]
    if all(map(le, needs, widths)):
        return widths
    spare = (width - sum(needs)) / sum(shares)
    return [need + spare * share for need, share in zip(needs, shares, strict=True)]


class _Slot(NamedTuple):
    """Where the value of one of the `Readout.rows` is written."""

    size: int
    fit: int
    x: float
    y: float
    across: float  # As for `put`.

    def sprite(self, value: str) -> Sprite:
        figure = text(value, self.size, TEXT, True, fit=self.fit)
        return put(figure, self.x, self.y, self.across, 0.5)


class Hud:
    """Draws a `Readout`: as side panels in a wide layout, or as a strip in a narrow one."""

    def __init__(self, viewport: Viewport, layout: Layout, look: Look) -> None:
        self._viewport = viewport
        self._layout = layout
        self._glass, self._sparkles = look.glass, look.sparkles
        self._panels = look.panels
        self._readout: Readout | None = None
        self._laid_out: Readout | None = None  # The same, with noughts in place of its values.
        self._fixed: list[list[Sprite]] = []  # The groups as laid out. The panel's is the first.
        self._slots: list[_Slot] = []
        self._groups: list[list[Sprite]] = []  # Each card with what is on it, and the hints.
        self._sprites: list[Sprite] = []
        self._keys: Rows = ()
        self._key_sprites: list[Sprite] = []
        self._places: dict[str, Rect] = {}
        self.gauges = Gauges(viewport, layout, look.panels.accent)

    def _px(self, units: float) -> int:
        return round(units * self._layout.unit) or 1

    def sprites(self, readout: Readout) -> list[Sprite]:
        """Return the sprites for a readout. A change of values alone needs no new layout."""
        if readout is not self._readout and readout != self._readout:
            self._readout = readout
            labels = tuple([(label, "0" * len(value)) for label, value in readout.rows])
            blank = readout._replace(rows=labels, gauges=(), spotlight=None, tags=())
            if blank != self._laid_out:
                self._laid_out, self._slots = blank, []
                self._fixed = self._wide(blank) if self._layout.wide else self._strip(blank)
            rows = zip(self._slots, readout.rows, strict=False)
            values = [slot.sprite(value) for slot, (_, value) in rows]
            self._groups = [self._fixed[0] + values, *self._fixed[1:]]
            self._groups += self.gauges.groups(
                readout.gauges, readout.has_miniature, bool(readout.spotlight)
            )
            self._sprites = [sprite for group in self._groups for sprite in group]
        return self._sprites

    def sprites_clear_of(self, readout: Readout, banner: Rect) -> list[Sprite]:
        """Return the sprites, without any card or hint that a banner would partly cover."""
        self.sprites(readout)
        clear = (group for group in self._groups if banner.collidelist(bounds(group)) < 0)
        return [sprite for group in clear for sprite in group]

    def buttons(self, readout: Readout) -> dict[str, Rect]:
        """Return the rectangle of each button that is shown, by name."""
        self.sprites(readout)
        return self._places

    def lists_keys(self, readout: Readout) -> bool:
        """Return whether the list of controls is shown."""
        self.sprites(readout)
        return bool(self._key_sprites)

    def _card(self, rect: Rect, radius: float = 14, lit: bool = False) -> Sprite:
        fill, edge, accent, rounding, edge_units = self._panels
        if lit:
            fill, edge = CHOSEN, (*accent, 255)
        card = paint.card(rect.size, self._px(radius * rounding), fill, edge, self._px(edge_units))
        return put(card, *rect.topleft)

    def _wide(self, readout: Readout) -> list[list[Sprite]]:
        px, target = self._px, self._viewport.target
        panel, under = self._layout.panel.copy(), 0 if readout.by_touch else target
        if not (self._glass and readout.in_corner):
            panel = self._docked(panel, right=self._layout.bounds.left - px(12))
        inner = panel.inflate(-px(40), -px(36))
        sprites = self._title(readout.title, inner)
        has_key_list = readout.keys and self._layout.help and not self._glass
        has_hint = readout.hint and not has_key_list
        hint = _by_phrases(readout.hint, px(12.5), inner.width) if has_hint else ()
        if inner.height - under - len(hint) * px(18) - len(readout.rows) * px(22) < px(62):
            hint = ()
        spare = inner.height - px(46) - len(hint) * px(18) - under - px(16)
        rows = readout.rows[: max(1, spare // px(20))]
        pitch = min(px(31 if self._glass else 42), spare // max(1, len(rows)))
        y = inner.top + px(42)
        for label, value in rows:
            middle = y + pitch / 2
            size = min(pitch, px(18 if self._glass else 24))
            taken = min(width_of(value, size, True), inner.width * 3 // 5)
            taken = min(taken, inner.width - width_of(label, legibility.least_size) - px(8))
            name = text(label, px(16), MUTED, fit=inner.width - taken - px(8))
            sprites.append(put(name, inner.left, middle, 0, 0.5))
            fit = inner.width - name.width - px(8)
            self._slots.append(_Slot(size, fit, inner.right, middle, 1))
            y += pitch
        y += px(10) if hint else -px(6)
        for line in hint:
            sprites.append(put(text(line, px(12.5), MUTED, fit=inner.width), inner.left, y))
            y += px(18)
        panel.height = y + px(16) - panel.top
        pause = Rect(panel.left, panel.bottom + px(10), (panel.width - px(10)) // 2, target)
        self._places = {"pause": pause, "restart": pause.move_to(right=panel.right)}
        if readout.by_touch:
            corner = self._viewport.safe.inflate(-px(16), -px(16)).topright
            self._places = {"pause": Rect(0, 0, target, target).move_to(topright=corner)}
        if readout.keys != self._keys and not self._glass:
            self._keys = readout.keys
            self._key_sprites = self._key_list(readout) if readout.keys else []
        return [[self._card(panel), *sprites], *self._buttons(readout), self._key_sprites]

    def _title(self, words: str, inner: Rect) -> list[Sprite]:
        accent, halo = self._panels.accent, self._px(6)
        if not can_fit(words.upper(), inner.width, True):
            lines = boxed(words.upper(), self._px(16), inner.width, self._px(36), True)
            return lines.sprites(accent, inner.left, inner.top + self._px(16))
        title = text(words.upper(), self._px(22), accent, True, 0.3, inner.width)
        if not self._sparkles:
            return [put(title, *inner.topleft)]
        return [put(glowing(title, halo, accent), inner.left - 2 * halo, inner.top - 2 * halo)]

    def _docked(self, panel: Rect, **edge: int) -> Rect:
        """Move a panel next to the well."""
        short = panel.height < self._px(300)
        top = panel.top if short else self._layout.main.well.top
        docked = Rect(0, top, panel.width, panel.bottom - top).move_to(**edge)
        return docked.clamp(self._viewport.safe.inflate(-self._px(16), 0))

    def _key_list(self, readout: Readout) -> list[Sprite]:
        px, keys = self._px, readout.keys
        panel = self._docked(self._layout.help, left=self._layout.bounds.right + px(12))
        pause = self._places["pause"]
        if readout.by_touch and (overlap := pause.bottom + px(8) - panel.top) > 0:
            panel.update(panel.left, panel.top + overlap, panel.width, panel.height - overlap)
        if panel.height < px(60 + 20 * len(keys)):
            return []
        inner = panel.inflate(-px(36), -px(28))
        pitch = min(px(34), (inner.height - px(28)) // len(keys))
        sprites = [
            put(text(tr("CONTROLS"), px(13), MUTED, True, 0.18, inner.width), *inner.topleft)
        ]
        y = inner.top + px(26) + pitch // 2
        for action, listed in keys:
            names = listed.split(", ")
            while len(names) > 1 and not can_fit(action, inner.width - self._least_span(names)):
                names.pop()  # One key is enough to play with.
            fit = min(inner.width * 3 // 5, inner.width - self._least_span(names))
            label = text(
                action, px(14), MUTED, fit=max(fit, width_of(action, legibility.least_size))
            )
            sprites.append(put(label, inner.left, y, 0, 0.5))
            right = inner.right
            while names:
                name = names.pop()
                free = right - inner.left - label.width - self._least_span(names)
                room = max(px(10), free - px(20))
                letters = text(name, px(13), TEXT, True, fit=room)
                size = (max(px(26), letters.width + px(14)), min(px(25), pitch - px(2)))
                cap = paint.card(size, px(5), (36, 46, 80, 255), (70, 86, 136, 255), px(1))
                sprites += [
                    put(cap, right, y, 1, 0.5),
                    put(letters, right - size[0] / 2, y, 0.5, 0.5),
                ]
                right -= size[0] + px(4)
            y += pitch
        panel.height = y - pitch // 2 + px(12) - panel.top
        return [self._card(panel), *sprites]

    def _least_span(self, key_names: list[str]) -> int:
        """Return the least width that a row of key caps takes, with a gap before each."""
        px = self._px
        letters = (width_of(name, legibility.least_size, True) for name in key_names)
        return sum(max(px(26), width + px(16)) + px(4) for width in letters)

    def _with_margins(self, words: str, width: float, units: int, bold: bool = False) -> int:
        """Return the room for words in a strip. Their margins narrow if they would not fit."""
        room = int(width - self._px(units))
        return room if can_fit(words, room, bold) else int(width - self._px(4))

    def _strip(self, readout: Readout) -> list[list[Sprite]]:
        px = self._px
        panel = self._layout.panel.copy()
        target = self._viewport.target
        pause = Rect(panel.right - target, panel.top, target, panel.height)
        restart = pause.move_to(left=panel.left)  # Far from Pause: a slip would end the game.
        self._places = {"pause": pause, "restart": restart}
        panel.inflate_ip(-2 * (target + px(5)), 0)
        hints = []
        rows = readout.rows[:3]
        shares = [1.5, 1.0, 1.0][: len(rows)]
        if any(len(value) >= _LONG_VALUE for _, value in rows[1:]):
            shares = [1.4 if len(value) >= _LONG_VALUE else 1.0 for _, value in rows]
        has_room = panel.width > px(_ROOM_FOR_BEST_UNITS)
        if readout.best and has_room and tr("Best") not in dict(rows):
            rows, shares = (*rows, (tr("Best"), readout.best)), [*shares, 1.4]
        sprites = [self._card(panel, 10)] if rows else []
        left = float(panel.left + px(4))
        widths = _shared_out(panel.width - px(8), [label for label, _ in rows], shares, px(4))
        for (label, value), width in zip(rows, widths, strict=False):
            name = text(label, px(12), MUTED, fit=self._with_margins(label, width, 7))
            fit = self._with_margins(value, width, 14 if len(value) >= _LONG_VALUE else 7, True)
            slot = _Slot(px(19), fit, left + width / 2, panel.centery + px(8), 0.5)
            sprites.append(put(name, left + width / 2, panel.centery - px(11), 0.5, 0.5))
            if len(self._slots) == len(readout.rows[:3]):  # The best result, which is no row.
                sprites.append(slot.sprite(value))
            else:
                self._slots.append(slot)
            left += width
        if widths and min(widths) < px(_ROOMY_FIGURE_UNITS):
            divider = paint.card((px(1), panel.height * 3 // 5), 0, (*MUTED, 80))
            for x in accumulate(widths[:-1]):
                sprites.append(put(divider, panel.left + px(4) + x, panel.centery, 0.5, 0.5))
        if area := self._layout.help:
            for size in range(max(px(12), legibility.least_size), legibility.least_size - 1, -1):
                lines, pitch = _by_phrases(readout.hint, size, area.width), size * 4 // 3
                if len(lines) * pitch <= area.height:
                    break
            for index, line in enumerate(lines[: area.height // pitch]):
                words = text(line, size, MUTED, fit=area.width)
                hints.append(put(words, area.centerx, area.top + index * pitch, 0.5))
        return [sprites, *self._buttons(readout), hints]

    def _buttons(self, readout: Readout) -> list[list[Sprite]]:
        px, accent = self._px, self._panels.accent
        faces = {
            "pause": ("play", tr("Resume")) if readout.paused else ("pause", tr("Pause")),
            "restart": ("ccw", tr("Restart")),
        }
        self._places = {
            name: rect for name, rect in self._places.items() if name in readout.buttons
        }
        groups = []
        for name, rect in self._places.items():
            sprites = [self._card(rect, 10, lit=readout.hover == name)]
            groups.append(sprites)
            symbol, label = faces[name]
            if rect.width > rect.height and can_fit(label, rect.width - px(36), True):
                words = text(label, px(15), TEXT, True, fit=rect.width - px(36))
                left = rect.centerx - (words.width + px(21)) / 2
                sprites.append(put(paint.icon(symbol, px(14), accent), left, rect.centery, 0, 0.5))
                sprites.append(put(words, left + px(21), rect.centery, 0, 0.5))
            else:
                side = min(px(20), rect.width // 2)
                sprites.append(put(paint.icon(symbol, side, accent), *rect.center, 0.5, 0.5))
        return groups
