"""Giving a rule set a name, which keeps it."""

from itertools import chain, count

from game.language import phrase, tr
from game.match.request import MOST_NAME_LETTERS, plain_name
from game.saving import rule_sets
from game.screens import routes
from game.screens.letters import TextEntry, TextScreen
from game.screens.services import Services
from game.view.menus.page import Item, Page


class NameScreen(TextScreen):
    """Takes a name for a rule set."""

    name = "name"
    field_label = phrase("Name")
    route: routes.NameRules

    def __init__(self, services: Services, route: routes.NameRules) -> None:
        super().__init__(services, route)
        known = rule_sets.name_of(self.saves, route.request) or route.request.name
        offers = chain([known], (tr("My rules {number}", number=number) for number in count(1)))
        offered = next(name for name in offers if name and not self._is_taken(name))
        self._entry = TextEntry(self.menu, offered, MOST_NAME_LETTERS, plain_name)

    def _is_taken(self, name: str) -> bool:
        return rule_sets.is_name_taken(self.saves, self.route.request, name)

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
