"""The two base classes of screens. docs/architecture.md says when each hook is called."""

from typing import Any

from pygame import Rect

from game.host.signals import Input, Signal
from game.screens.menu import Menu
from game.screens.routes import Route
from game.screens.services import Services
from game.view.menus.emblems import menu_backdrop
from game.view.menus.page import Page
from game.view.render.canvas import COPY, Sprite, put


class Screen:
    """A screen, as the navigator sees it."""

    name = ""  # What `state()` calls it.
    holds_game = False  # Starting another game closes it.
    is_loading = False  # It stands in for a screen that is not ready yet.
    keeps_the_picture = False  # It is not drawn or narrated, so what was on show stays.

    def __init__(self, services: Services, route: Route) -> None:
        self.services = services
        self.route = route
        self.ui, self.saves, self.exchange = services.ui, services.saves, services.host.exchange
        self.settings = services.saves.settings

    @property
    def menu(self) -> Menu | None:
        """The menu that has the player's input, if there is one."""
        return None

    @property
    def is_on_top(self) -> bool:
        """Whether the screen is on top and staying there. A task asks this before it navigates."""
        return self.services.screens[-1] is self and not self.ui.steps

    def bookmark(self) -> tuple[Route, str | None]:
        """Give the route that reopens the screen, and a query to show in place of its address."""
        return self.route, None

    def place(self) -> int:
        """Say where the player is on the screen: the selected item, or the tick of a replay."""
        return self.menu.selected if self.menu else 0

    def go_to_place(self, place: int) -> None:
        """Return to what `place` gave before the screen was closed or reloaded."""
        if self.menu:
            self.menu.selected = self.menu.wanted = place

    def history_entries(self) -> int:
        """Say how many presses of the browser's Back it takes to leave the screen."""
        return 1

    def objection(self) -> str:
        """Say why the screen may not be closed to make way for a game, if it may not."""
        return ""

    def show(self) -> None:
        """Note that the screen has come to the top, or that another tab has changed storage."""

    def cover(self) -> None:
        """Note that another screen is about to go over this one."""

    def leave(self) -> None:
        """Note that the screen is being closed."""

    def back(self) -> None:
        """Answer the browser's Back."""
        self.ui.close()

    def handle_without_redraw(self, signal: Signal) -> bool:
        """Take a signal that changes no pixel by itself, and return whether it was one."""
        return False

    def input(self, signal: Input) -> None:
        """Take the player's input, while the screen is on top."""

    def notice(self, signal: Signal) -> None:
        """Take any other signal, whether or not the screen is on top."""

    def update(self, now_ms: float) -> bool:
        """Advance to this frame, while on top. Return True to ask for the next frame too."""
        return False

    def update_always(self, now_ms: float) -> bool:
        """Do as `update` does, but also while the screen is covered."""
        return False

    def use_spare_time(self, began_s: float) -> bool:
        """Prepare for later frames, once this one is drawn. Return True if there is more to do.

        The frame began at `began_s`, by `time.perf_counter`.
        """
        return False

    def sprites(self) -> list[Sprite]:
        """Describe the picture."""
        raise NotImplementedError

    def room_for_messages(self) -> Rect | None:
        """Name a place where a message covers nothing, if there is one."""
        return None

    def tension(self) -> tuple[int, bool] | None:
        """Give the depth and the danger that the music follows, or None for silence."""
        return None

    def narration(self) -> dict[str, Any]:
        """Describe the screen in words: any of `title`, `note`, `figures`, `items`, `selected`."""
        return self.menu.narration() if self.menu else {}


class MenuScreen(Screen):
    """A screen that is one menu. A subclass writes `page`."""

    def __init__(self, services: Services, route: Route) -> None:
        super().__init__(services, route)
        self._menu = Menu(self.ui, self.page, self.back)

    @property
    def menu(self) -> Menu:
        return self._menu

    def page(self) -> Page:
        """Describe the menu as it is now."""
        raise NotImplementedError

    def input(self, signal: Input) -> None:
        self.menu.input(signal)

    def update(self, now_ms: float) -> bool:
        return self.menu.update(now_ms)

    def sprites(self) -> list[Sprite]:
        return [put(menu_backdrop(self.ui.viewport), 0, 0, blend=COPY), *self.menu.sprites()]
