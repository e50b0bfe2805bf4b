"""Learn: the one way in to lessons, puzzles, reviews and Practice."""

from functools import partial

from game.modes import CATALOGUE, SANDBOX
from game.screens import routes
from game.screens.choices import chosen_request
from game.screens.screen import MenuScreen
from game.screens.ui import Ui
from game.store.saves import Saves
from game.view.menus.page import Item, Page


class LearnScreen(MenuScreen):
    name = "learn"

    def __init__(self, ui: Ui, saves: Saves) -> None:
        super().__init__(ui)
        self._saves = saves

    def page(self) -> Page:
        sandbox = CATALOGUE[SANDBOX]
        practise = partial(
            self.ui.replace, routes.Play(chosen_request(self._saves.settings, SANDBOX))
        )
        items = [
            Item(sandbox.title, practise, detail=sandbox.summary, piece=sandbox.emblem),
        ]
        return Page("Learn", items)
