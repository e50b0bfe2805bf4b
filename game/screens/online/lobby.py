"""An online room: its link, who is there, what to play, and the line to the relay."""

import os
from base64 import urlsafe_b64encode
from dataclasses import replace
from functools import partial
from math import inf
from urllib.parse import quote

from game.host.base import Exchange, Network, Tab
from game.host.signals import Hidden, Quit, Shown, Signal, SocketClosed, SocketMessage, SocketOpened
from game.match.request import Request
from game.match.seats import ANY, NETWORK
from game.match.setup import Setup
from game.modes import CATALOGUE
from game.modes.parts.options import Option
from game.net.connection import Connection
from game.net.messages import choice_of
from game.net.room import Room
from game.net.stops import Stop
from game.screens import routes
from game.screens.choices import chosen, chosen_request, option_item
from game.screens.online import SEAT_NOTE
from game.screens.screen import MenuScreen
from game.screens.ui import Ui
from game.store.settings import Settings
from game.view.menus import panels
from game.view.menus.page import Item, Page

_LOOK_MS = 250.0  # For pings and for trying the relay again.
_TITLES = {name: mode.title for name, mode in CATALOGUE.items() if mode.online}
_GAME = Option("online", "Game", _TITLES, next(iter(_TITLES)))
_NO_RELAY = (
    "Online play needs a relay, and this copy of the game names none. “make play” starts one. "
    "For a hosted site, run “tetraglow relay” and build with “--relay” and its address."
)


def _secret() -> str:
    return urlsafe_b64encode(os.urandom(16)).decode().rstrip("=")


class NoRelayScreen(MenuScreen):
    name = "online"

    def page(self) -> Page:
        return Page("Online", [Item("Back", self.back)], _NO_RELAY)


class LobbyScreen(MenuScreen):
    name = "lobby"

    def __init__(
        self,
        ui: Ui,
        settings: Settings,
        network: Network,
        exchange: Exchange,
        tab: Tab,
        route: routes.Lobby,
    ) -> None:
        super().__init__(ui)
        self._settings = settings
        self._exchange = exchange
        self._tab = tab
        code, relay = route.room or _secret(), network.relay_for(route.relay)
        noted, _, old_key = tab.recall(SEAT_NOTE).partition(" ")
        key = old_key if noted == code else _secret()
        self._note = f"{code} {key}"
        self.link = f"{exchange.page}#room={code}&relay={quote(relay, safe=':/')}"
        self._connection = Connection(network, relay, code, key, create=not route.room)
        self.room = Room(
            self._connection, self._choice(), lambda: int.from_bytes(os.urandom(4)), noted == code
        )
        self._round = 0
        self._hidden = False
        self._shown: object = None

    def _choice(self) -> Setup:
        request = chosen_request(self._settings, chosen(self._settings, _GAME))
        return choice_of(request.mode, dict(request.options), self._settings.handling(1))

    def enter(self) -> None:
        self._tab.note(SEAT_NOTE, self._note)

    def leave(self) -> None:
        self._connection.end(Stop.LEFT)
        self._tab.note(SEAT_NOTE, "")

    def notice(self, signal: Signal) -> None:
        now_ms, connection = self.ui.now_ms, self._connection
        match signal:
            case Hidden() | Shown():
                self._hidden = isinstance(signal, Hidden)
            case Quit():
                self.leave()
            case SocketOpened() if not connection.ended:
                connection.opened()
            case SocketClosed(code) if not connection.ended:
                connection.closed(code, now_ms)
            case SocketMessage(text, binary) if not connection.ended:
                (self.room.hear if binary else self.room.told)(text, now_ms)

    def update_always(self, now_ms: float) -> bool:
        room, link = self.room, self._connection
        room.change(away=self._hidden or (room.in_round and room.covered))
        room.update(now_ms)
        if room.in_round and room.number != self._round:
            self._round = room.number
            self.ui.open(routes.OnlineRound(room), over=self)
        line = (link.seated, link.has_partner, link.ended, link.failures, link.turned_away)
        if (shown := (room.own, room.partner, room.ping_ms, line)) != self._shown:
            self._shown, self.ui.stale = shown, True
            if link.ended:
                self._tab.note(SEAT_NOTE, "")
        self.ui.wake_in(inf if link.ended else _LOOK_MS)
        return False

    def update(self, now_ms: float) -> bool:
        if self.ui.stale:
            choice, own = self._choice(), self.room.own
            if self._connection.seat == 1:
                choice = replace(own.choice, handling=choice.handling)
            if choice != own.choice:
                self.room.change(choice=choice, ready=0)
        return super().update(now_ms)

    def _card(self, seat: int) -> panels.SeatCard:
        room, connection = self.room, self._connection
        if not connection.seated:
            words = (
                "The relay cannot be reached. Still trying…"
                if connection.failures
                else "Connecting…"
            )
            return panels.SeatCard("", note=words if seat == (connection.seat or 0) else "")
        status = room.own if seat == connection.seat else room.partner
        if status is None:
            return panels.SeatCard(
                "", note="Waiting. Send them the link." if seat else "Away for now"
            )
        state = "Away" if status.away else "Ready" if room.is_ready(status) else "Not ready"
        if seat == connection.seat:
            return panels.SeatCard("You", (("State", state),))
        ping = "…" if room.ping_ms is None else f"{room.ping_ms} ms"
        return panels.SeatCard("Guest" if seat else "Host", (("State", state), ("Ping", ping)))

    def cards(self) -> list[panels.SeatCard]:
        return [self._card(0), self._card(1)]

    def page(self) -> Page:
        room, settings = self.room, self._settings
        if ended := self._connection.ended:
            return Page("Online", [Item("Back", self.back)], ended.value)
        is_ready, choice, cards = room.is_ready(room.own), room.own.choice, self.cards()
        ready = Item(
            "Wait, not yet" if is_ready else "Ready", partial(room.set_ready, not is_ready)
        )
        if self._connection.seat == 1:
            title = Request(choice.mode, choice.options, sources=(NETWORK, ANY)).title
            items = [ready, Item("Game", value=title)]
        else:
            copy = partial(self._exchange.copy, self.link, "Link copied. It lasts ten minutes.")
            items = [
                Item("Copy link", copy, detail=self.link.partition("&")[0]),
                ready._replace(beside=True),
                option_item(settings, _GAME),
                *(
                    option_item(settings, each, choice.mode)
                    for each in CATALOGUE[choice.mode].options
                ),
            ]
        return Page(
            "Online",
            items,
            note=Stop.VERSION.value * self._connection.turned_away,
            footer="The game starts when both are ready. Leaving closes the room.",
            figure=partial(panels.seats, cards),
            figure_units=116,
            figure_words=panels.seats_in_words(cards),
        )
