"""The first screen."""

from functools import partial

from game.modes import CATALOGUE
from game.screens.menu import MenuScreen
from game.screens.play import PlayScreen
from game.screens.request import Request
from game.screens.settings import SettingsScreen
from game.screens.wording import number
from game.view.page import Item, Page

_EMBLEMS = {"tetraglow": "T", "classic": "L"}


class HomeScreen(MenuScreen):
    name = "menu"

    def page(self) -> Page:
        items = [self._card(mode, piece) for mode, piece in _EMBLEMS.items()]
        items.append(Item("Settings", lambda: self.shell.open(SettingsScreen(self.shell))))
        return Page("TetraGlow", items, footer="Arrows choose • Enter plays", style="home")

    def _card(self, mode: str, piece: str) -> Item:
        best = self.shell.records.best(mode)
        return Item(
            CATALOGUE[mode].title,
            partial(self._start, mode),
            value=f"Best {number(best['score'])}" if best else "",
            detail=CATALOGUE[mode].summary,
            piece=piece,
        )

    def _start(self, mode: str) -> None:
        self.shell.open(PlayScreen(self.shell, Request(mode)))
