"""A room with no relay, and the screens on the way to one."""

from functools import partial

from game.host.signals import Described, Shown, Signal, SocketOpened, StorageChanged
from game.net import invites
from game.net.direct import DirectLine, Step
from game.net.invites import Card
from game.net.line import APART, MET, Presence
from game.screens import routes
from game.screens.online.keeping import Board, Place, secret
from game.screens.online.lobby import LobbyScreen, Surroundings
from game.screens.online.steps import Steps
from game.screens.screen import MenuScreen, Screen
from game.screens.ui import Ui
from game.view.menus.page import Item, Page

_ROOM_BYTES, _NUMBER_BYTES = 6, 3
# The names on the board: the host's open invite, a reply to it, and invites that have had one.
_INVITE, _REPLY, _USED = "invite", "reply", "used"
_MOST_USED = 8


class DirectLobby(LobbyScreen):
    def __init__(self, around: Surroundings, route: routes.Lobby) -> None:
        place, invite = Place.recall(around.tab), route.invite
        room, seat = (invite.room, 1) if invite else (route.room, place.seat or 0)
        if not (reloaded := (place.room, place.seat) == (room, seat)):
            place = Place(invite.room if invite else secret(_ROOM_BYTES))
            seat = int(bool(invite))
        draw = partial(secret, _NUMBER_BYTES)
        self._line = DirectLine(around.network, place.room, seat, draw, reloaded)
        self._steps = Steps(around.ui, around.exchange, self._line, around.network.reach == "far")
        self._invite = invite
        self._posted: list[str] = []
        super().__init__(around, self._line, place)

    def enter(self) -> None:
        self._line.used += self._board.read(_USED, self._line.room)
        try:
            if self._invite:
                self._line.answer(self._invite)
        except ValueError as error:
            self.ui.say(f"That invite cannot be opened: {error}.")

    def leave(self) -> None:
        super().leave()
        self._post()

    @property
    def link(self) -> str:
        return self._steps.link

    def takes(self, kind: str, card: Card) -> bool:
        """False if it is for some other room. Raises ValueError if it is of no use in this one."""
        line = self._line
        if card.room != line.room or line.ended:
            return False
        if kind == "reply":
            line.take_reply(card, self.ui.now_ms)
        elif line.seat and self.room.presence in MET:
            raise ValueError("you are connected already")
        elif line.seat:
            line.answer(card)
        else:
            raise ValueError(
                "it is your own. Send it to your friend, and paste what they send back"
            )
        return True

    def show_the_steps(self, top: Screen) -> None:
        """A round may be on screen when a new invite is opened."""
        if top.name == "play":
            self.ui.open(self._reconnect())

    def notice(self, signal: Signal) -> None:
        super().notice(signal)
        line = self._line
        if isinstance(signal, Described):
            line.described(signal.sdp)
        elif isinstance(signal, SocketOpened):
            self.ui.say("Connected.")
        elif isinstance(signal, StorageChanged | Shown) and line.seat == 0:
            for token in self._board.read(_REPLY, line.room):
                self._board.write(_REPLY, line.room, [])
                try:
                    line.take_reply(invites.read(token), self.ui.now_ms)
                except ValueError as error:
                    self.ui.say(f"That reply cannot be opened: {error}.")

    def _news(self) -> object:
        return self._steps.stage, self._steps.is_overdue

    def update_always(self, now_ms: float) -> bool:
        shown, busy = self._shown, super().update_always(now_ms)
        if shown != self._shown:
            self._post()
        return busy

    def _post(self) -> None:
        """Tell the browser's other tabs which reply this one is waiting for."""
        line = self._line
        if line.seat == 0:
            is_waiting = line.step is Step.WAITING and not line.ended
            self._board.write(_INVITE, line.room, [line.number] * is_waiting)
        if line.used != self._posted:
            self._posted = list(line.used)
            self._board.write(_USED, line.room, line.used[-_MOST_USED:])

    def _has_begun(self) -> bool:
        return bool(self._line.number) or self._line.presence is not Presence.EMPTY

    def _is_apart(self) -> bool:
        return not self._line.ended and self.room.presence in (Presence.EMPTY, *APART)

    def _reconnect(self) -> routes.Route:
        return routes.Reconnect(self._begin_again, self._steps_page, self._is_apart)

    def _begin_again(self) -> None:
        if self._line.seat == 0 and self._line.step is Step.IDLE:
            self._line.invite()

    def _at_stake(self) -> str:
        if self._steps.stage == (Step.WAITING, True) or self._line.step is Step.TRYING:
            return "The link that you have sent will no longer work."
        return super()._at_stake()

    def _steps_page(self) -> Page:
        return self._steps.page(self.room.presence)

    def _room_page(self) -> Page:
        if not self._is_apart():
            return super()._room_page()
        page = self._steps_page()
        is_stranded = self._line.step in (Step.IDLE, Step.OPEN) and self.room.presence in APART
        return page._replace(items=page.items + [self._new_room()] * is_stranded)


class ReconnectScreen(MenuScreen):
    """The same steps, over a round that is waiting."""

    name = "reconnect"

    def __init__(self, ui: Ui, route: routes.Reconnect) -> None:
        super().__init__(ui)
        self._route = route

    def enter(self) -> None:
        self._route.begin()

    def update(self, now_ms: float) -> bool:
        if not self._route.is_wanted():
            self.ui.close()
        return super().update(now_ms)

    def page(self) -> Page:
        return self._route.page()


class ReplyScreen(MenuScreen):
    """A link opens in a new tab, and the connection lives in the old one, so it is passed on."""

    name = "reply"

    def __init__(self, around: Surroundings, reply: Card) -> None:
        super().__init__(around.ui)
        self._exchange, self._board, self._reply = (
            around.exchange,
            Board(around.saves.storage),
            reply,
        )
        self._was_used = self._is_listed(_USED)
        self._is_awaited = self._is_listed(_INVITE)

    def _is_listed(self, name: str) -> bool:
        return self._reply.number in self._board.read(name, self._reply.room)

    def enter(self) -> None:
        if self._is_awaited:
            self._board.write(_REPLY, self._reply.room, [self._reply.token()])

    def _note(self) -> str:
        if self._was_used:
            return "That reply has been used already. An invite takes one reply, once."
        if self._is_awaited and self._is_listed(_USED):
            return "The reply is in. Close this tab, and play in the one where you made the invite."
        if self._is_awaited:
            return (
                "Now go back to the tab where you made the invite: the reply is waiting there. "
                "If that tab was closed or reloaded, the invite went with it, so start again."
            )
        if self._board.read(_INVITE, self._reply.room):
            return "That reply answers an earlier invite. Send your friend the new one."
        return (
            "That reply answers an invite that is not open in this browser. If it is open "
            "somewhere else, paste the reply there. If it was left or reloaded, start again."
        )

    def page(self) -> Page:
        link = f"{self._exchange.page}#reply={self._reply.token()}"
        copy = Item("Copy the reply", partial(self._exchange.copy, link, "Reply copied."))
        again = Item("Start again", partial(self.ui.replace, routes.Lobby()))
        is_spent = self._is_listed(_USED)
        return Page(
            "Online", [Item("Back", self.back)] if is_spent else [copy, again], self._note()
        )


class NoWayScreen(MenuScreen):
    name = "online"

    def __init__(self, ui: Ui, is_by_link: bool) -> None:
        super().__init__(ui)
        self._note = (
            "That link is for a room on a relay, and this copy of the game has none. "
            "Open it at the address that it names."
            if is_by_link
            else "Online play needs a browser that allows direct connections, and this is not one. "
            "Open the game in another, or paste a friend's room link into a desktop window."
        )

    def page(self) -> Page:
        return Page("Online", [Item("Back", self.back)], self._note)


def screen_for(around: Surroundings, route: routes.Lobby) -> MenuScreen:
    is_by_link = bool(route.room) and bool(Place.recall(around.tab)[:2] != (route.room, ""))
    if is_by_link or not around.network.reach:
        return NoWayScreen(around.ui, is_by_link)
    return DirectLobby(around, route)
