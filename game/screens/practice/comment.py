"""Writing a comment for the fumen of a position."""

from functools import partial

from game.language import phrase, tr
from game.practice import pages
from game.screens.letters import TextEntry, TextScreen
from game.screens.play.screen import PlayScreen
from game.screens.practice import captions, sharing
from game.screens.routes import To
from game.screens.services import Services
from game.view.menus.page import Item, Page


class CommentScreen(TextScreen):
    """Copies the position of the Practice game beneath it as a fumen, with the player's words."""

    name = "comment"
    field_label = phrase("Comment")

    def __init__(self, services: Services, route: To) -> None:
        super().__init__(services, route)
        self._game = services.beneath(PlayScreen).session.game
        self._entry = TextEntry(self.menu, "", captions.MOST_COMMENT)

    def _copy(self) -> None:
        write = partial(pages.position_as_fumen, self._game, self._entry.text.strip())
        sharing.copy_fumen(self.ui, self.exchange, write)
        self.ui.close()

    def page(self) -> Page:
        return self._entry.added_to(Page(tr("Comment"), [Item(tr("Copy fumen"), self._copy)]))
