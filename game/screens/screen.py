"""A screen, as the navigator sees it. docs/architecture.md tells its life."""

from typing import Any

from pygame import Rect

from game.host.signals import Input, Signal
from game.screens.menu import Menu
from game.screens.ui import Ui
from game.view.menus.emblems import menu_backdrop
from game.view.menus.page import Page
from game.view.render.canvas import COPY, Sprite, put


class Screen:
    name = ""

    def __init__(self, ui: Ui) -> None:
        self.ui = ui

    @property
    def menu(self) -> Menu | None:
        return None

    def trail(self) -> list[str]:
        """Its entries in the browser's history, one for each Back that it takes to leave it.

        An entry is the query or fragment that opens the screen, or nothing for the one below's.
        """
        return [""]

    def objection(self) -> str:
        """Why it may not be closed to make way for a game, if it may not."""
        return ""

    def enter(self) -> None:
        """It has been opened."""

    def show(self) -> None:
        """It is on top, for the first time or again; or another tab has changed what is stored."""

    def cover(self) -> None:
        """Another screen is about to go over it."""

    def leave(self) -> None:
        """It is being closed."""

    def back(self) -> None:
        self.ui.close()

    def takes_quietly(self, signal: Signal) -> bool:
        """Take a signal that changes nothing on screen by itself. False if it is not such a one."""
        return False

    def input(self, signal: Input) -> None:
        """The player did something while it was on top."""

    def notice(self, signal: Signal) -> None:
        """Anything else happened, whether or not it is on top."""

    def update(self, now_ms: float) -> bool:
        """Advance to this frame, on top. True to ask for another even if no signal comes."""
        return False

    def update_always(self, now_ms: float) -> bool:
        """The same, whether or not it is on top."""
        return False

    def sprites(self) -> list[Sprite]:
        raise NotImplementedError

    def room_for_messages(self) -> Rect | None:
        return None

    def tension(self) -> tuple[int, bool] | None:
        """The depth and the danger that the music is to follow. None is silence."""
        return None

    def narration(self) -> dict[str, Any]:
        """What is on screen in words: any of `title`, `note`, `figures`, `items` and `selected`."""
        return self.menu.narration() if self.menu else {}


class MenuScreen(Screen):
    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._menu = Menu(ui, self.page, self.back)

    @property
    def menu(self) -> Menu:
        return self._menu

    def page(self) -> Page:
        raise NotImplementedError

    def input(self, signal: Input) -> None:
        self.menu.input(signal)

    def update(self, now_ms: float) -> bool:
        return self.menu.update(now_ms)

    def sprites(self) -> list[Sprite]:
        return [put(menu_backdrop(self.ui.viewport), 0, 0, blend=COPY), *self.menu.sprites()]
