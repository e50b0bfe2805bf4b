"""Working a menu by keys, pointer and wheel."""

from collections.abc import Callable
from typing import Any

from game.host.base import Signal
from game.input.navigation import Repeater
from game.screens.shell import Screen, Shell
from game.view.menus.emblems import menu_backdrop
from game.view.menus.page import Page
from game.view.menus.picture import MenuPicture
from game.view.render.canvas import COPY, Sprite, put


class Menu:
    """`page` is asked for the menu afresh whenever it is needed, so it is never out of date."""

    def __init__(self, shell: Shell, page: Callable[[], Page], back: Callable[[], object]) -> None:
        self._shell = shell
        self._page = page
        self._back = back
        self._repeater = Repeater()
        self._first_row = 0
        self._pressed_at: tuple[float, float] | None = None
        self._dragged = False
        self.selected = 0

    def _picture(self) -> MenuPicture:
        page = self._page()
        self.selected = max(0, min(self.selected, len(page.items) - 1))
        picture = MenuPicture(page, self._shell.viewport, self.selected, self._first_row)
        self._first_row = picture.first_row
        return picture

    def sprites(self) -> list[Sprite]:
        return self._picture().sprites

    def covers(self, signal: Signal) -> bool:
        return self._picture().box.collidepoint(signal.x, signal.y)

    def signal(self, signal: Signal) -> None:
        if signal.kind == "down" and (move := self._shell.devices.move_for(signal)):
            self._repeater.press(signal.time_ms, signal.code, move)
            self._move(move)
        elif signal.kind == "up":
            self._repeater.release(signal.code)
        elif signal.kind in ("blur", "hide"):
            self._repeater = Repeater()
        elif signal.kind == "pick" and 0 <= signal.x < len(self._page().items):
            self.selected = int(signal.x)
            self._move("choose")
        elif signal.kind == "cancel":
            self._pressed_at = None
        elif signal.kind == "wheel":
            self._scroll(int(signal.y))
        elif signal.kind in ("press", "move", "release"):
            self._point(signal)

    def update(self, now_ms: float) -> bool:
        if move := self._repeater.due(now_ms):
            self._move(move)
            self._shell.stale = True
        return bool(self._repeater.code)

    def _move(self, move: str) -> None:
        items = self._page().items
        if move == "back":
            self._back()
        elif items:
            item = items[min(self.selected, len(items) - 1)]
            step = -1 if move in ("up", "left") else 1
            if move == "choose" and item.choose:
                item.choose()
            elif move not in ("up", "down") and item.adjust:
                item.adjust(step)
            elif move != "choose":
                self._select(move, step)

    def _select(self, move: str, step: int) -> None:
        rows = self._picture().rows
        row = next(index for index, items in enumerate(rows) if self.selected in items)
        place = rows[row].index(self.selected)
        if move in ("up", "down"):
            row = (row + step) % len(rows)
        else:
            place += step
        self.selected = rows[row][max(0, min(place, len(rows[row]) - 1))]

    def _scroll(self, step: int) -> None:
        picture = self._picture()
        if picture.places:
            edge = max(picture.places) if step > 0 else min(picture.places)
            self.selected = max(0, edge + step)

    def _point(self, signal: Signal) -> None:
        picture = self._picture()
        spot = (signal.x, signal.y)
        under = next((i for i, rect in picture.places.items() if rect.collidepoint(spot)), None)
        if signal.kind == "press":
            self._pressed_at, self._dragged = spot, False
        elif signal.kind == "move" and self._pressed_at and signal.device == "touch":
            pulled = self._pressed_at[1] - signal.y
            if abs(pulled) > self._shell.viewport.target * 0.8:
                self._pressed_at, self._dragged = spot, True
                self._scroll(1 if pulled > 0 else -1)
            return
        if under is not None and not self._dragged:
            self.selected = under
        self._shell.host.point(under is not None or picture.back.collidepoint(spot))
        if signal.kind == "release":
            start, self._pressed_at = self._pressed_at, None
            if start and not self._dragged:
                self._click(picture, start, spot)
            self._dragged = False

    def _click(self, picture: MenuPicture, *spots: tuple[float, float]) -> None:
        if all(map(picture.back.collidepoint, spots)):
            self._back()
        elif (place := picture.places.get(self.selected)) and all(map(place.collidepoint, spots)):
            less, more = picture.arrows.get(self.selected, (None, None))
            if less and less.collidepoint(spots[-1]):
                self._move("left")
            else:
                self._move("right" if more and more.collidepoint(spots[-1]) else "choose")

    def narration(self) -> dict[str, Any]:
        page = self._page()
        return {
            "title": " ".join(filter(None, (page.headline, page.title))),
            "note": page.note,
            "items": [", ".join(filter(None, (i.label, i.value, i.detail))) for i in page.items],
            "selected": self.selected,
        }

    def state(self) -> dict[str, Any]:
        page, picture = self._page(), self._picture()
        density = self._shell.css_pixel
        places = {i: [value / density for value in rect] for i, rect in picture.places.items()}
        items = [
            {"label": item.label, "value": item.value, "detail": item.detail, "box": places.get(i)}
            for i, item in enumerate(page.items)
        ]
        return {
            "title": page.title,
            "headline": page.headline,
            "note": page.note,
            "items": items,
            "selected": self.selected,
        }


class MenuScreen(Screen):
    """A screen that is one menu."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.menu = Menu(shell, self.page, self.back)

    def page(self) -> Page:
        raise NotImplementedError

    def back(self) -> None:
        self.shell.back()

    def signal(self, signal: Signal) -> None:
        self.menu.signal(signal)

    def update(self, now_ms: float) -> bool:
        return self.menu.update(now_ms)

    def sprites(self) -> list[Sprite]:
        return [put(menu_backdrop(self.shell.viewport), 0, 0, blend=COPY), *self.menu.sprites()]

    def narration(self) -> dict[str, Any]:
        return self.menu.narration()

    def state(self) -> dict[str, Any]:
        return {"menu": self.menu.state()}
