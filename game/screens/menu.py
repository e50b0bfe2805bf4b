"""Working a menu by keys, pad, pointer, wheel and screen reader."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from pygame import Rect

from game.host.signals import TOUCH, Down, Input, Picked, Pointer, Tabbed, Wheel
from game.input.navigation import Repeater
from game.language import listed, tr
from game.screens.ui import Ui
from game.view.menus.page import Item, Page
from game.view.menus.picture import MenuPicture
from game.view.menus.strips import height_of
from game.view.render.canvas import Sprite

Part = Literal["", "item", "left", "right", "slider", "bar", "back"]
_READING_STEP = 0.6  # A key scrolls through a long text by this share of the list's height.


class _Grip(NamedTuple):
    """What a pointer is pressing."""

    part: Part
    item: int | None
    start: Pointer


class Menu:
    """A menu in use. `page` is called whenever the menu is needed, so it is never out of date.

    A menu that shares the window is given `room`, which returns the part that it may use.
    """

    def __init__(
        self,
        ui: Ui,
        page: Callable[[], Page],
        back: Callable[[], object],
        room: Callable[[], Rect] | None = None,
    ) -> None:
        self._ui = ui
        self._room = room
        self.page = page
        self.back = back
        self._repeater = Repeater()
        self._held: tuple[str, str] | None = None  # The key that repeats, unless a pointer does.
        self._first = 0  # The first strip that is shown.
        # The selection, while the list is free to leave it out of sight so that text can be read.
        self._reading_at: int | None = 0
        self._about = ("", "")  # The title and the note when the menu was last laid out.
        self._changed: tuple[int, str, str] | None = None  # An item, its label and its old value.
        self._grip: _Grip | None = None
        self._spent = False  # The press has scrolled, slid or repeated, so it is no click.
        self._scrolls: list[str] = []  # The ways in which the list can scroll further.
        self.box = Rect()  # Where the menu was last drawn.
        self.selected = 0
        self.wanted: int | None = None  # An item to select once a list has been read that far.
        self.lit = True  # Whether the selection is shown. A banner hides it until it listens.

    def picture(self) -> MenuPicture:
        """Lay the menu out as it is now."""
        page = self.page()
        if self.wanted is not None and self.wanted < len(page.items):
            self.selected, self.wanted = self.wanted, None
        self.selected = max(0, min(self.selected, len(page.items) - 1))
        viewport = self._ui.viewport.within(self._room()) if self._room else self._ui.viewport
        if not self.selected and page.title != self._about[0] and page.note != self._about[1]:
            self._first = self._reading_at = 0  # It is another page, to be read from its top.
        self._about, follows = (page.title, page.note), self.selected != self._reading_at
        picture = MenuPicture(page, viewport, self.selected, self._first, self.lit, follows)
        self._first = picture.shown.start
        return picture

    def sprites(self) -> list[Sprite]:
        """Draw the menu."""
        picture = self.picture()
        self.box = picture.box
        has_more = {"up": picture.shown.start > 0, "down": picture.shown.stop < len(picture.strips)}
        # A finger on the scroll bar moves against the list, so it is kept whichever way it goes.
        is_on_bar = self._grip is not None and self._grip.part == "bar"
        self._scrolls = [way for way, more in has_more.items() if more or is_on_bar]
        return picture.sprites

    def let_go(self) -> None:
        """Stop any repeat or drag, because its release will not reach this menu."""
        self._repeater.stop()
        self._grip = None

    def input(self, signal: Input) -> None:
        """Take a key, a pointer, the wheel or a screen reader's choice."""
        self.wanted = None
        match signal:
            case Down(time_ms, device, code) if move := self._ui.devices.move_for(device, code):
                self._held = device, code
                self._repeater.start(time_ms, move)
                self._move(move)
            case Picked(move="back"):
                self.back()
            case Picked(item) if 0 <= item < len(self.page().items):
                self._pick(signal)
            case Tabbed(step) if count := len(self.page().items):
                self.selected, self._reading_at = (self.selected + step) % count, None
            case Wheel(step):
                self._scroll_to(self.picture().shown.start + step)
            case Pointer():
                self._point(signal)

    def update(self, now_ms: float) -> bool:
        """Repeat a held key. Return True while one is held."""
        if self._held and self._held not in self._ui.devices.held:
            self._repeater.stop()
        if move := self._repeater.due(now_ms):
            self._move(move)
            self._spent = self._ui.stale = True
        return self._repeater.running

    def _pick(self, signal: Picked) -> None:
        self.selected, self._reading_at = signal.item, None
        item = self.page().items[signal.item]
        if signal.move == "slide" and item.slider:
            self._note_change(item)
            item.slider.move(max(0, min(1, signal.share)))
        elif signal.move == "choose" or (item.adjust and signal.move in ("left", "right")):
            self._move(signal.move)

    def _note_change(self, item: Item) -> None:
        """Note that the selected item is being worked: it stays in view, and may be announced."""
        self._changed, self._reading_at = (self.selected, item.label, item.value), None

    def _move(self, move: str) -> None:
        items = self.page().items
        if move == "back":
            self.back()
        elif items:
            item = items[min(self.selected, len(items) - 1)]
            if move == "choose" and item.choose:
                self._note_change(item)
                item.choose()
            elif item.adjust and (
                move in ("left", "right") or (move == "choose" and not item.slider)
            ):
                self._note_change(item)
                item.adjust(-1 if move == "left" else 1)
            elif move != "choose":
                self._select(move)

    def _select(self, move: str) -> None:
        picture = self.picture()
        if self._read_on(picture, move):
            return
        rows, last = picture.rows, len(picture.rows) - 1
        screenful = max(1, sum(row[0] in picture.places for row in rows) - 1)
        row = next(index for index, items in enumerate(rows) if self.selected in items)
        place = rows[row].index(self.selected) + {"left": -1, "right": 1}.get(move, 0)
        items, old_row = self.page().items, row
        row = {
            "up": (row - 1) % len(rows),
            "down": (row + 1) % len(rows),
            "page up": max(0, row - screenful),
            "page down": min(last, row + screenful),
            "first": 0,
            "last": last,
        }.get(move, row)
        here, there = items[self.selected].cell, items[rows[row][0]].cell
        if here and there and row != old_row:  # A grid's first row may begin part-way across.
            place = here[0] - there[0]
        self.selected = rows[row][max(0, min(place, len(rows[row]) - 1))]
        self._reading_at = None

    def _read_on(self, picture: MenuPicture, move: str) -> bool:
        """Scroll through any text that the selection would skip, and return whether there was."""
        way = {"up": -1, "page up": -1, "down": 1, "page down": 1}.get(move)
        if not way:
            return False
        strips, shown, here = picture.strips, picture.shown, picture.strip_of(self.selected)
        ahead = range(shown.stop, len(strips)) if way > 0 else range(shown.start - 1, -1, -1)
        next_row = next((n for n, it in enumerate(strips) if it.items and n > here), len(strips))
        if way < 0:
            next_row = max((n for n in range(here) if strips[n].items), default=-1)
        unseen = [n for n in ahead if (next_row - n) * way > 0]
        if not unseen:
            return False
        while unseen[1:] and height_of([strips[n] for n in unseen]) > picture.room * _READING_STEP:
            unseen.pop()
        first = min(shown.start, unseen[-1])
        while first < unseen[-1] and unseen[-1] not in picture.shown_from(first):
            first += 1
        self._first, self._reading_at = first, self.selected
        return True

    def _scroll_to(self, first: int) -> None:
        """The selection is pulled along only if it would go out of sight."""
        picture = self.picture()
        shown = picture.shown_from(first)
        if items := [item for number in shown for item in picture.strips[number].items]:
            self.selected = max(items[0], min(self.selected, items[-1]))
        self._first, self._reading_at = shown.start, self.selected

    def _under(self, signal: Pointer) -> _Grip:
        picture, spot = self.picture(), signal.spot
        item = next((i for i, rect in picture.places.items() if rect.collidepoint(spot)), None)
        part: Part = "" if item is None else "item"
        if item in picture.arrows:
            less, more = picture.arrows[item]
            if less.collidepoint(spot) or more.collidepoint(spot):
                part = "left" if less.collidepoint(spot) else "right"
            elif item in picture.tracks and less.right <= signal.x < more.left:
                part = "slider"
        elif picture.back.collidepoint(spot):
            part = "back"
        elif picture.scroll_bar.collidepoint(spot):
            part = "bar"
        return _Grip(part, item, signal)

    def _point(self, signal: Pointer) -> None:
        grip = self._grip
        if signal.phase == "move" and grip:
            return self._drag(grip, signal)
        under = self._under(signal)
        self._ui.display.point(bool(under.part))
        if under.item is not None and signal.phase in ("move", "press"):
            self.selected = under.item
        if signal.phase == "press":
            self._press(under)
        elif signal.phase != "move" and grip:
            self.let_go()
            is_same = under.part == grip.part and under.item == grip.item
            if signal.phase == "release" and not self._spent and is_same:
                self._click(under)
        return None

    def _press(self, under: _Grip) -> None:
        self._grip, self._spent = under, False
        if under.part in ("left", "right") and under.item in self.picture().tracks:
            self._held = None
            self._repeater.start(under.start.time_ms, under.part)
        elif under.part == "bar" or (under.part == "slider" and under.start.device != TOUCH):
            self._slide(under, under.start)

    def _drag(self, grip: _Grip, signal: Pointer) -> None:
        """A finger on a slider may yet turn out to be scrolling, so it must first go sideways."""
        across, up = abs(signal.x - grip.start.x), grip.start.y - signal.y
        reach = self._ui.viewport.target
        if grip.part in ("bar", "slider") and (self._spent or across > max(abs(up), reach / 6)):
            self._slide(grip, signal)
        elif signal.device == TOUCH and abs(up) > reach * 0.8:
            self.let_go()
            self._grip, self._spent = _Grip("", None, signal), True
            self._scroll_to(self.picture().shown.start + (1 if up > 0 else -1))

    def _slide(self, grip: _Grip, signal: Pointer) -> None:
        picture, self._spent = self.picture(), True
        if grip.part == "bar" and (bar := picture.scroll_bar):
            middle = (signal.y - bar.top) / bar.height * len(picture.strips)
            self._scroll_to(round(middle - len(picture.shown) / 2))
        elif grip.item in picture.tracks and (slider := self.page().items[grip.item].slider):
            track = picture.tracks[grip.item]
            self._note_change(self.page().items[grip.item])
            slider.move(max(0, min(1, (signal.x - track.left) / max(1, track.width))))

    def _click(self, under: _Grip) -> None:
        if under.part == "slider":
            self._slide(under, under.start)
        elif under.part:
            self._move("choose" if under.part == "item" else under.part)

    def narration(self) -> dict[str, Any]:
        """Describe the menu for a screen reader."""
        page = self.page()
        last = len(page.items) - 1
        has_back = page.style == "list" and all(it.choose != self.back for it in page.items)
        return {
            "title": " ".join(filter(None, (page.headline, page.title))),
            "note": page.note,
            "figures": page.figure_words,
            "items": [listed([*filter(None, (i.label, i.value, i.detail))]) for i in page.items],
            "controls": list(map(_control, page.items)),
            "languages": [item.language for item in page.items],
            "selected": self.selected,
            # From either end, Tab goes on to the rest of the page.
            "tabs": [step for step in (-1, 1) if 0 <= self.selected + step <= last],
            "way_out": tr("Back") if has_back else "",
            "change": self._change(page.items),
            "scrolls": self._scrolls,
        }

    def _change(self, items: list[Item]) -> str:
        """Return the words that announce the setting that has just been changed, if one has."""
        if not self._changed or self._changed[0] >= len(items):
            return ""
        index, label, old_value = self._changed
        item = items[index]
        if item.label != label or item.value == old_value:
            return ""
        # Translators: a screen reader says this when a setting changes, as in "Sound: 60%".
        return tr("{label}: {value}", label=item.label, value=item.value)


def _control(item: Item) -> dict[str, Any] | None:
    """Describe an item as a slider or a stepper for a screen reader. Any other is only chosen."""
    if not item.adjust:
        return None
    words = {"label": item.label, "value": item.value, "detail": item.detail}
    if item.slider:
        return words | {"share": item.slider.share}
    return words | {
        # Translators: a screen reader's names for the two arrows of a setting.
        "less": tr("{label}: previous", label=item.label),
        "more": tr("{label}: next", label=item.label),
    }
