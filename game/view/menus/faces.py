"""What is written and drawn on one item of a menu. An item is as tall as its words need."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import Rect

from game.view.menus.emblems import emblem
from game.view.menus.metrics import Metrics
from game.view.menus.page import Item
from game.view.render import paint
from game.view.render.canvas import Sprite, put
from game.view.render.colours import ACCENT, DANGER, MUTED, PIECES, TEXT
from game.view.render.lettering import width_of
from game.view.render.paragraph import Paragraph, fitted

_LABEL_UNITS = 17
_VALUE_UNITS = 16
_MARGIN_UNITS = 16
_PADDING_UNITS = 6  # Above and below the words together.
_TRACK_UNITS = 14  # The height that a slider takes under its value.


class Drawn(NamedTuple):
    """An item's sprites, and the places of its two arrows and its slider if it has them."""

    sprites: list[Sprite]
    arrows: tuple[Rect, Rect] | None = None
    track: Rect | None = None


class Face(NamedTuple):
    """An item laid out for one width."""

    height: int
    draw: Callable[[Rect], Drawn]
    is_cramped: bool = False  # It should not share its row.


def face_of(item: Item, width: int, metrics: Metrics, card_height: int) -> Face:
    """Lay out an item. A card is `card_height` tall, unless its words need more."""
    if item.piece:
        return _card(item, width, metrics, card_height)
    if item.cell:
        return _cell(item, width, metrics)
    if item.opens:
        return _link(item, width, metrics)
    if not item.value:
        return _button(item, width, metrics)
    return (_stepper if item.adjust else _fact)(item, width, metrics)


def _is_cramped(*paragraphs: Paragraph) -> bool:
    return any(it.has_overlong_word or len(it.lines) > 2 for it in paragraphs)


def _breaks_between_letters(label: Paragraph, words: str) -> bool:
    """Chinese and Japanese may wrap anywhere, but a short label that does is hard to read."""
    return " ".join(label.lines) != words


def _button(item: Item, width: int, metrics: Metrics) -> Face:
    label = fitted(item.label, metrics.text_px(_LABEL_UNITS), width - metrics.px(16), True)
    return Face(
        label.height + metrics.px(_PADDING_UNITS),
        lambda rect: Drawn(label.sprites(TEXT, *rect.center, 0.5)),
        _is_cramped(label) or _breaks_between_letters(label, item.label),
    )


def _link(item: Item, width: int, metrics: Metrics) -> Face:
    px = metrics.px
    indent = px(46 if item.icon else _MARGIN_UNITS)
    label = fitted(item.label, metrics.text_px(_LABEL_UNITS), width - indent - px(40))

    def draw(rect: Rect) -> Drawn:
        arrow = paint.icon("forward", metrics.heading_px(13), ACCENT)
        sprites = label.sprites(TEXT, rect.left + indent, rect.centery)
        if item.icon:
            icon = paint.icon(item.icon, px(22), ACCENT)
            sprites.append(put(icon, rect.left + px(_MARGIN_UNITS), rect.centery, 0, 0.5))
        return Drawn(
            [*sprites, put(arrow, rect.right - metrics.target / 2, rect.centery, 0.5, 0.5)]
        )

    return Face(label.height + px(_PADDING_UNITS), draw, _is_cramped(label))


def _cell(item: Item, width: int, metrics: Metrics) -> Face:
    """A cell of a grid is a finger wide at any text size, so its words grow only as far as fit."""
    room, is_later = width - metrics.px(4), item.mark == "later"

    def within(words: str, units: float, bold: bool) -> Paragraph:
        usual, size = metrics.px(units), metrics.text_px(units)
        fitting = size * (room - metrics.px(6)) // max(1, width_of(words, size, bold))
        return fitted(words, max(round(usual * 0.75), min(size, fitting)), room, bold)

    label, value = within(item.label, _LABEL_UNITS, not is_later), within(item.value, 14, False)
    height = label.height + value.height

    def draw(rect: Rect) -> Drawn:
        top, colour = rect.centery - height / 2, MUTED if is_later else TEXT
        return Drawn(
            value.sprites(colour, rect.centerx, top + value.height / 2, 0.5)
            + label.sprites(colour, rect.centerx, top + height - label.height / 2, 0.5)
        )

    return Face(height + metrics.px(4), draw)


def _card(item: Item, width: int, metrics: Metrics, usual_height: int) -> Face:
    px, text_px = metrics.px, metrics.text_px
    is_low, indent = usual_height < px(54), round(usual_height * 1.15)
    room = width - indent - px(10)
    value = fitted(item.value, text_px(14), room - px(6))
    size = text_px(18 if is_low else 22)
    label = fitted(item.label, size, room - value.width - px(14), True)
    is_stacked = len(label.lines) > 1
    if is_stacked:
        label = fitted(item.label, size, room, True)
    detail = fitted(item.detail, text_px(13 if is_low else 14), room)
    under = value.height if is_stacked else 0
    height = label.height + under + detail.height

    def draw(rect: Rect) -> Drawn:
        cell = round(usual_height * (0.19 if item.piece == "I" else 0.23))
        left, top = rect.left + indent, rect.centery - height / 2
        middle = top + label.height / 2
        sprites = [
            put(emblem(item.piece, cell), rect.left + usual_height * 0.6, rect.centery, 0.5, 0.5),
            *label.sprites(TEXT, left, middle),
            *detail.sprites(MUTED, left, top + height - detail.height / 2),
        ]
        if is_stacked:
            return Drawn(sprites + value.sprites(PIECES["O"], left, top + label.height + under / 2))
        return Drawn(sprites + value.sprites(PIECES["O"], rect.right - px(16), middle, 1))

    padding = px(12) if len(detail.lines) > 1 or metrics.text_unit > metrics.unit else px(2)
    return Face(max(usual_height, height + padding), draw, _is_cramped(label, detail))


def _fact(item: Item, width: int, metrics: Metrics) -> Face:
    """Lay out a label with its value to the right, or under it if the two do not fit one line."""
    margin, padding = metrics.px(_MARGIN_UNITS), metrics.px(_PADDING_UNITS)
    room, colour = width - 2 * margin, DANGER if item.warning else ACCENT
    label_size, value_size = metrics.text_px(_LABEL_UNITS), metrics.text_px(_VALUE_UNITS)
    beside = max(round(room * 0.6), room - width_of(item.label, label_size) - metrics.px(10))
    value = fitted(item.value, value_size, beside, True)
    label = fitted(item.label, label_size, room - value.width - metrics.px(10))
    is_cramped = _is_cramped(label) or _breaks_between_letters(label, item.label)
    is_stacked = is_cramped or len(value.lines) > 1
    if is_stacked:
        label, value = (
            fitted(item.label, label_size, room),
            fitted(item.value, value_size, room, True),
        )

    def draw(rect: Rect) -> Drawn:
        upper = rect.centery - (value.height / 2 if is_stacked else 0)
        lower = rect.centery + (label.height / 2 if is_stacked else 0)
        sprites = label.sprites(TEXT, rect.left + margin, upper)
        return Drawn(sprites + value.sprites(colour, rect.right - margin, lower, 1))

    height = label.height + value.height if is_stacked else max(label.height, value.height)
    return Face(height + padding, draw, is_stacked)


def _stepper(item: Item, width: int, metrics: Metrics) -> Face:
    """Lay out a label with its value between two arrows: to its right, or else under it.

    The arrows' places follow from the label alone, so that they stay put as the value changes.
    """
    px, text_px, target = metrics.px, metrics.text_px, metrics.target
    margin, size = px(_MARGIN_UNITS), text_px(_LABEL_UNITS)
    reach = min(text_px(300), width // 2) if item.slider else min(text_px(200), int(width * 0.44))
    label = fitted(item.label, size, width - target - reach + px(10) - margin)
    is_narrow = metrics.text_unit > metrics.unit and reach - target < text_px(90)
    is_stacked = is_narrow or _is_cramped(label)
    if is_stacked:
        label, reach = fitted(item.label, size, width - 2 * margin), width - target
    value = fitted(item.value, text_px(_VALUE_UNITS), reach - target + px(18), True)
    under = px(_TRACK_UNITS) if item.slider else 0
    control = max(target, value.height + under + px(_PADDING_UNITS))
    above = label.height + px(4) if is_stacked else 0

    def draw(rect: Rect) -> Drawn:
        more = Rect(rect.right - target, rect.top + above, target, rect.height - above)
        less, middle = more.move(-reach, 0), more.centery - under / 2
        label_middle = more.top - label.height / 2 if is_stacked else rect.centery
        side, colour = metrics.heading_px(13), DANGER if item.warning else ACCENT
        sprites = [
            *label.sprites(TEXT, rect.left + margin, label_middle),
            *value.sprites(colour, (less.right + more.left) / 2, middle, 0.5),
            put(paint.icon("back", side, MUTED), *less.center, 0.5, 0.5),
            put(paint.icon("forward", side, MUTED), *more.center, 0.5, 0.5),
        ]
        if not item.slider:
            return Drawn(sprites, (less, more))
        track = Rect(less.right, middle + value.height / 2 + px(7), more.left - less.right, px(4))
        sprites += paint.slider(track, item.slider.share, item.slider.colours)
        return Drawn(sprites, (less, more), track)

    height = max(above + control, label.height + px(_PADDING_UNITS))
    return Face(height, draw, is_stacked or len(value.lines) > 1)
