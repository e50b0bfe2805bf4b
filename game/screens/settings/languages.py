"""Choosing the language."""

from functools import partial

from game import language
from game.language import tr
from game.screens.screen import MenuScreen
from game.view.menus.page import Item, Page


class LanguageScreen(MenuScreen):
    """Lists each language by its own name, so that it can be found from any other."""

    name = "language"

    def _item(self, tag: str) -> Item:
        choice, value = self.services.language, tag
        if tag == choice.on_its_way:
            value = tr("Loading")
        elif tag == language.current():
            value = tr("In use")
        choose = partial(choice.choose, tag, self.settings)
        item = Item(choice.name_of(tag), choose, value, language=tag)
        return item._replace(mark="plain") if tag == language.current() else item

    def page(self) -> Page:
        choice = self.services.language
        is_automatic = not (choice.by_link or self.settings["language"])
        automatic = Item(
            tr("Follow the device"),
            partial(choice.choose, None, self.settings),
            tr("On") if is_automatic else tr("Off"),
        )
        note = tr("An AI model made the translations, and no native speaker has checked them.")
        return Page(tr("Language"), [automatic, *map(self._item, choice.offered)], note)
