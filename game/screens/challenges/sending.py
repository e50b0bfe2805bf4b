"""Sending a result as a challenge, signed with up to three initials."""

from string import ascii_uppercase
from typing import Any

from game.host.signals import Input
from game.language import tr
from game.match import challenge
from game.match.challenge import Ghost
from game.match.match import Match
from game.match.replay import formats
from game.match.replay.formats import Replay
from game.saving.challenges import enter_own, own_row, sender_mark
from game.screens import routes
from game.screens.letters import TextEntry
from game.screens.loading import Preparation, prepared
from game.screens.play.screen import PlayScreen
from game.screens.qr_code import LONGEST_LINK, can_show_codes
from game.screens.screen import MenuScreen, Screen
from game.screens.services import Services
from game.screens.shared_links import opens_by_click, with_directions
from game.view.menus.page import Item, Page

_TICKS_A_FRAME = 1500


def open_sending(services: Services, route: routes.Send) -> Screen:
    """Return the screen that sends a game. An answer is the player's best on those pieces."""
    name = route.game
    if not name:
        session = services.beneath(PlayScreen).session
        name, mine = session.life.stored.name, own_row(services.saves, session.match.replay())
        is_an_answer = session.request.ghost and not session.request.own_ghost
        if not (is_an_answer and mine and mine["merit"] > challenge.merit(session.match)):
            return SendScreen(services, route, session.match, name)
        name = mine["replay"]
    return prepared(services, route, _play_through(services, route, name))


def _play_through(services: Services, route: routes.Send, name: str) -> Preparation:
    ghost = Ghost(formats.read((yield from services.saves.archive.get(name)).replay))
    while not ghost.read(_TICKS_A_FRAME):
        yield ghost.share_read
    return SendScreen(services, route, ghost.match, name)


class SendScreen(MenuScreen):
    """Signs one of the player's results, and sends it as a link or shows it as a QR code."""

    name = "send"

    def __init__(self, services: Services, route: routes.Send, match: Match, game: str) -> None:
        super().__init__(services, route)
        if len(match.game.players) > 1:
            raise ValueError(tr("only a game of one player can be a challenge"))
        self._match, self._game = match, game
        kept = formats.initials(self.settings["initials"])
        self._entry = TextEntry(
            self.menu, kept, formats.MOST_INITIALS, formats.initials, ascii_uppercase
        )

    def input(self, signal: Input) -> None:
        before = self._entry.text
        if not self._entry.input(signal):
            super().input(signal)
        if self._entry.text != before:
            self.saves.settings["initials"] = self._entry.text

    def narration(self) -> dict[str, Any]:
        return super().narration() | self._entry.narration(tr("Initials"))

    @property
    def _initials(self) -> str:
        return self._entry.text

    def _signed(self) -> Replay:
        """Enter the result in its table, and return its replay with the player's initials."""
        enter_own(self.saves, self._match, self._game)
        replay = self._match.replay()
        return replay._replace(by=self._initials, sender=sender_mark(self.saves, replay))

    def _send(self) -> None:
        replay, page = self._signed(), self.exchange.page
        title = challenge.request_to_beat(replay).title
        link = with_directions(page, replay.to_link(page, "beat"))
        values = {"result": challenge.result(self._match), "title": title, "link": link}
        if opens_by_click(page):
            text = tr("Beat my {result} at {title}: {link}", **values)
        else:
            # Translators: here {link} is a sentence that says how to open the link.
            text = tr("Beat my {result} at {title}. {link}", **values)
        self.exchange.share(text, tr("The challenge is copied. Paste it into a chat."))

    def _show_code(self) -> None:
        if len(link := self._signed().to_link(self.exchange.page, "beat")) <= LONGEST_LINK:
            self.ui.open(routes.QrCode(link))
        else:
            self.ui.say(tr("This game is too long for a QR code. Send the link instead."))

    def page(self) -> Page:
        signed = tr("From {initials}", initials=self._initials) if self._initials else ""
        send = Item(tr("Send the link"), self._send, signed)
        code = [Item(tr("Show QR code"), self._show_code)] if can_show_codes(self.exchange) else []
        note = tr("A friend gets the same pieces, races your ghost, and can answer with a link.")
        footer = tr("Type or pick up to three initials, to tell you apart in the table.")
        claim = tr("Beat my {result}", result=challenge.result(self._match))
        page = Page(tr("Challenge"), [send, *code], note, footer, headline=claim)
        return self._entry.added_to(page)
