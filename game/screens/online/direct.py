"""A room for two by an invite and a reply, and the screens on the way to one."""

from functools import partial

from game.host.signals import Described, Shown, Signal, SocketOpened, StorageChanged
from game.language import tr
from game.net import invites
from game.net.attendance import SILENCE_MS
from game.net.direct import GUEST, HOST, DirectLine, InviteStage
from game.net.invites import PeerDescription
from game.net.line import NEEDS_INVITE, Presence
from game.screens import routes
from game.screens.online.lobby import LobbyScreen, new_room_item
from game.screens.online.meeting import Meeting
from game.screens.online.steps import Steps
from game.screens.online.tab_notes import TabBoard, secret
from game.screens.screen import MenuScreen
from game.screens.services import Services
from game.store.tickets import Ticket
from game.view.menus.page import Item, Page

_NUMBER_BYTES = 3
# The names on the board: the host's open invite, a reply to it, and invites that have had one.
_INVITE, _REPLY, _USED = "invite", "reply", "used"
_MOST_USED = 8


class Directly(Meeting):
    """Meeting by an invite and a reply, which the players carry through a chat."""

    line: DirectLine

    def __init__(self, services: Services, ticket: Ticket, invite: PeerDescription | None) -> None:
        host, seat = services.host, HOST if ticket.made_the_room else GUEST
        self.ui, self.ticket, self._board = services.ui, ticket, TabBoard(services.saves.storage)
        self._has_public_servers = bool(host.network.public_servers())
        draw_number, is_reloaded = partial(secret, _NUMBER_BYTES), bool(ticket.written_s)
        self.line = DirectLine(host.network, ticket.room, seat, draw_number, is_reloaded)
        self.steps = Steps(self.ui, host.exchange, self.line, host.network.reach == "far")
        self.line.used += self._board.read(_USED, self.line.room)
        self._posted: list[str] = []
        try:
            if invite:
                self.line.answer(invite)
        except ValueError as error:
            self.ui.say(tr("That invite cannot be opened: {cause}.", cause=error))

    @property
    def link(self) -> str:
        return self.steps.link

    @property
    def has_begun(self) -> bool:
        return bool(self.line.number) or self.line.presence is not Presence.EMPTY

    @property
    def is_link_wanted(self) -> bool:
        return self.line.stage is InviteStage.WAITING

    @property
    def is_link_out(self) -> bool:
        is_trying = self.line.stage in (InviteStage.TRYING, InviteStage.STILL_TRYING)
        return is_trying or (self.is_link_wanted and self.steps.is_sent)

    @property
    def presence(self) -> Presence:
        """The line's state. One that has been silent for long counts as cut, and may yet mend."""
        line, attendance = self.line, self.room.attendance
        is_silent = attendance.silent_ms(line.partner) > SILENCE_MS
        is_away = attendance.presence_of(line.partner) is Presence.AWAY
        return Presence.CUT if line.is_open and is_silent and not is_away else line.presence

    @property
    def needs_an_invite(self) -> bool:
        return self.presence in (Presence.EMPTY, *NEEDS_INVITE)

    def takes(self, kind: str, description: PeerDescription) -> bool:
        """Use an invite or a reply, or return False if it is for some other room.

        One that is for this room but of no use raises ValueError with the cause.
        """
        line = self.line
        if description.room != line.room or line.ended:
            return False
        if kind == "reply":
            line.take_reply(description, self.ui.now_ms)
        elif not line.is_inviter:
            if not self.needs_an_invite:
                raise ValueError(tr("you are connected already"))
            line.answer(description)
        else:
            raise ValueError(
                tr("it is your own. Send it to your friend, and paste what they send back")
            )
        return True

    def notice(self, signal: Signal) -> None:
        line = self.line
        if isinstance(signal, Described):
            line.described(signal.sdp)
        elif isinstance(signal, SocketOpened):
            self.ui.say(tr("Connected."))
        elif isinstance(signal, StorageChanged | Shown) and line.is_inviter:
            for token in self._board.read(_REPLY, line.room):
                self._board.write(_REPLY, line.room, [])
                try:
                    line.take_reply(invites.read(token), self.ui.now_ms)
                except ValueError as error:
                    self.ui.say(tr("That reply cannot be opened: {cause}.", cause=error))

    def news(self) -> object:
        steps = self.steps
        return self.presence, self.line.stage, steps.is_sent, steps.is_overdue, steps.wants_advice

    def publish(self) -> None:
        line = self.line
        if line.is_inviter:
            is_waiting = line.stage is InviteStage.WAITING and not line.ended
            self._board.write(_INVITE, line.room, [line.number] if is_waiting else [])
        if line.used != self._posted:
            self._posted = list(line.used)
            self._board.write(_USED, line.room, line.used[-_MOST_USED:])

    def page(self) -> Page | None:
        if not self.needs_an_invite:
            return None
        page, is_idle = self.steps.page(self.presence), self.line.stage is InviteStage.IDLE
        if self.presence in NEEDS_INVITE and (is_idle or self.line.stage is InviteStage.OPEN):
            page.items.append(new_room_item(self.ui))
        elif is_idle and self.line.is_inviter and self._has_public_servers:
            choose = partial(self.ui.swap, routes.Lobby(is_afresh=True, is_public=True))
            detail = tr("One link for up to eight, through public servers")
            items = [Item(tr("Open a room"), choose, detail=detail, piece="S"), *page.items]
            return page._replace(items=items, note=tr("Play with friends, with no account."))
        return page


class ReconnectScreen(MenuScreen):
    """The steps of an invite, over a round that is waiting for its line."""

    name = "reconnect"

    def __init__(self, services: Services, route: routes.To) -> None:
        super().__init__(services, route)
        meeting = services.beneath(LobbyScreen).meeting
        if not isinstance(meeting, Directly):
            raise ValueError(tr("this room reconnects by itself"))
        self._meeting = meeting
        if meeting.line.is_inviter and meeting.line.stage is InviteStage.IDLE:
            meeting.line.invite()

    def update(self, now_ms: float) -> bool:
        if not self._meeting.needs_an_invite:
            self.ui.close()
        return super().update(now_ms)

    def page(self) -> Page:
        # The line may have opened in this very frame, and `update` has not closed the screen yet.
        if not self._meeting.needs_an_invite:
            return Page(tr("Online"), [])
        return self._meeting.steps.page(self._meeting.presence)


class ReplyScreen(MenuScreen):
    """Passes a reply on. A link opens in a new tab, and the connection lives in the old one."""

    name = "reply"

    def __init__(self, services: Services, route: routes.Reply) -> None:
        super().__init__(services, route)
        self._board, self._reply = TabBoard(self.saves.storage), route.description
        self._was_used, self._is_awaited = self._is_listed(_USED), self._is_listed(_INVITE)
        if self._is_awaited:
            self._board.write(_REPLY, self._reply.room, [self._reply.token()])

    def _is_listed(self, name: str) -> bool:
        return self._reply.number in self._board.read(name, self._reply.room)

    def _note(self) -> str:
        if self._was_used:
            return tr("That reply has been used already. An invite takes one reply, once.")
        if self._is_awaited and self._is_listed(_USED):
            return tr(
                "The reply is in. Close this tab, and play in the one where you made the invite."
            )
        if self._is_awaited:
            return tr(
                "Now go back to the tab where you made the invite: the reply is waiting there. "
                "If that tab was closed or reloaded, the invite went with it, so start again."
            )
        if self._board.read(_INVITE, self._reply.room):
            return tr("That reply answers an earlier invite. Send your friend the new one.")
        return tr(
            "That reply answers an invite that is not open in this browser. If it is open "
            "somewhere else, paste the reply there. If it was left or reloaded, start again."
        )

    def page(self) -> Page:
        link = f"{self.exchange.page}#reply={self._reply.token()}"
        copy = Item(tr("Copy the reply"), partial(self.exchange.copy, link, tr("Reply copied.")))
        again = Item(tr("Start again"), partial(self.ui.replace, routes.Lobby(is_afresh=True)))
        is_spent = self._is_listed(_USED)
        return Page(
            tr("Online"), [Item(tr("Back"), self.back)] if is_spent else [copy, again], self._note()
        )
