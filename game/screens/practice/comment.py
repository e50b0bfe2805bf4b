"""Writing a comment for the fumen of a position."""

from functools import partial
from typing import Any

from game.host.signals import Input
from game.language import tr
from game.practice import pages
from game.screens.letters import TextEntry
from game.screens.play.screen import PlayScreen
from game.screens.practice import captions, sharing
from game.screens.routes import To
from game.screens.screen import MenuScreen
from game.screens.services import Services
from game.view.menus.page import Item, Page


class CommentScreen(MenuScreen):
    """Copies the position of the Practice game beneath it as a fumen, with the player's words."""

    name = "comment"

    def __init__(self, services: Services, route: To) -> None:
        super().__init__(services, route)
        self._game = services.beneath(PlayScreen).session.game
        self._entry = TextEntry(self.menu, "", captions.MOST_COMMENT)

    def input(self, signal: Input) -> None:
        if not self._entry.input(signal):
            super().input(signal)

    def narration(self) -> dict[str, Any]:
        return super().narration() | self._entry.narration(tr("Comment"))

    def _copy(self) -> None:
        write = partial(pages.position_as_fumen, self._game, self._entry.text.strip())
        sharing.copy_fumen(self.ui, self.exchange, write)
        self.ui.close()

    def page(self) -> Page:
        return self._entry.added_to(Page(tr("Comment"), [Item(tr("Copy fumen"), self._copy)]))
