"""Giving a rule set a name, which keeps it."""

from itertools import chain, count
from typing import Any

from game.host.signals import Input
from game.language import tr
from game.match.request import MOST_NAME_LETTERS, plain_name
from game.saving import rule_sets
from game.screens import routes
from game.screens.letters import TextEntry
from game.screens.screen import MenuScreen
from game.screens.services import Services
from game.view.menus.page import Item, Page


class NameScreen(MenuScreen):
    """Takes a name for a rule set."""

    name = "name"
    route: routes.NameRules

    def __init__(self, services: Services, route: routes.NameRules) -> None:
        super().__init__(services, route)
        known = rule_sets.name_of(self.saves, route.request) or route.request.name
        offers = chain([known], (tr("My rules {number}", number=number) for number in count(1)))
        offered = next(name for name in offers if name and not self._is_taken(name))
        self._entry = TextEntry(self.menu, offered, MOST_NAME_LETTERS, plain_name)

    def _is_taken(self, name: str) -> bool:
        return rule_sets.is_name_taken(self.saves, self.route.request, name)

    def input(self, signal: Input) -> None:
        if not self._entry.input(signal):
            super().input(signal)

    def narration(self) -> dict[str, Any]:
        return super().narration() | self._entry.narration(tr("Name"))

    def _keep(self) -> None:
        if not (name := self._entry.text.strip()):
            return self.ui.say(tr("Type or pick a name first."))
        if self._is_taken(name):
            return self.ui.say(
                tr("You have other rules called {name}. Choose another name.", name=name)
            )
        rule_sets.keep(self.saves, self.route.request, name)
        self.ui.say(tr("Kept as {name}.", name=name))
        return self.ui.close()

    def page(self) -> Page:
        return self._entry.added_to(Page(tr("Name"), [Item(tr("Keep"), self._keep)]))
