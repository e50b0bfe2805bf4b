"""An online room: who is there and what to play. Its two kinds differ in how a friend gets in."""

import os
from dataclasses import replace
from functools import partial
from math import inf
from typing import NamedTuple

from game.host.base import Exchange, Network, Tab
from game.host.signals import Hidden, Quit, Shown, Signal, SocketClosed, SocketMessage, SocketOpened
from game.match.request import Request
from game.match.seats import ANY, NETWORK
from game.match.setup import Setup
from game.modes import CATALOGUE
from game.modes.parts.options import Option
from game.net.line import MET, Line, Presence
from game.net.messages import Status, choice_of
from game.net.rollback import Rollback
from game.net.room import Room
from game.net.stops import Stop
from game.screens import routes
from game.screens.choices import MATCH, chosen, chosen_request, option_item
from game.screens.online.keeping import Board, Place
from game.screens.screen import MenuScreen
from game.screens.ui import Ui
from game.store.saves import Saves
from game.view.menus import panels
from game.view.menus.page import Item, Page


class Surroundings(NamedTuple):
    """What a lobby stands on."""

    ui: Ui
    saves: Saves
    network: Network
    exchange: Exchange
    tab: Tab


_LOOK_MS = 250.0  # For pings and for trying the relay again.
_TITLES = {name: mode.title for name, mode in CATALOGUE.items() if mode.online}
_GAME = Option("online", "Game", _TITLES, next(iter(_TITLES)))
_ON_THE_CARD = {
    Presence.EMPTY: "Waiting. Send them the link.",
    Presence.CLOSED: "They have left",
    Presence.LEFT: "They have left",
    Presence.DROPPED: "Connection lost",
    Presence.CUT: "Connection lost",
}


def title_of(status: Status) -> str:
    title = Request(status.choice.mode, status.choice.options, sources=(NETWORK, ANY)).title
    return title + f" · First to {status.first_to}" * (status.first_to > 1)


class LobbyScreen(MenuScreen):
    name = "lobby"

    def __init__(self, around: Surroundings, line: Line, place: Place) -> None:
        super().__init__(around.ui)
        self._settings = around.saves.settings
        self._exchange, self._tab = around.exchange, around.tab
        self._board = Board(around.saves.storage)
        self._place = place
        self.room = Room(line, self._choice()[0], lambda: int.from_bytes(os.urandom(4)))
        self._round: Rollback | None = None
        self._hidden = self._is_asking = False
        self._shown: object = None
        self._noted: object = None
        self._selection: object = None

    @property
    def link(self) -> str:
        """The one that this side has to send."""
        raise NotImplementedError

    def _ways_in(self) -> list[Item]:
        """For the host, while the second seat is empty."""
        return []

    def _advice(self) -> str:
        return ""

    def _news(self) -> object:
        """Whatever else the page depends on that changes by itself."""

    def _has_begun(self) -> bool:
        return True

    def _reconnect(self) -> routes.Route | None:
        """Where a round can send the player to get the line back, if that takes any doing."""
        return None

    def _choice(self) -> tuple[Setup, int]:
        request = chosen_request(self._settings, chosen(self._settings, _GAME))
        setup = choice_of(request.mode, dict(request.options), self._settings.handling(1))
        return setup, request.series.first_to

    def leave(self) -> None:
        self.room.line.end(Stop.LEFT)
        Place().note(self._tab)

    def notice(self, signal: Signal) -> None:
        now_ms, line = self.ui.now_ms, self.room.line
        match signal:
            case Hidden() | Shown():
                self._hidden, self._noted = isinstance(signal, Hidden), None
            case Quit():
                self.leave()
            case _ if line.ended:
                pass
            case SocketOpened():
                line.opened()
            case SocketClosed(code):
                line.closed(code, now_ms)
            case SocketMessage(text, True):
                before = self.room.own
                self.room.hear(text, now_ms)
                if self.room.own.game != before.game and before.ready > self.room.number:
                    self.ui.say("The host has changed the game. Say when you are ready for it.")
            case SocketMessage(text, False):
                line.told(text)

    def update_always(self, now_ms: float) -> bool:
        room, line = self.room, self.room.line
        if self._place.play:
            room.restore(self._place.play, now_ms)
            self._place = self._place._replace(play=None)
        room.change(away=self._hidden or (room.in_round and room.covered))
        room.update(now_ms)
        if room.round and room.round is not self._round:
            self._round, self._is_asking = room.round, False
            self.ui.open(routes.OnlineRound(room, self._reconnect()), over=self)
        shown = (room.own, room.partner, room.ping_ms, room.presence, self._news())
        if shown != self._shown:
            self._shown, self.ui.stale = shown, True
        self._keep_the_place()
        self.ui.wake_in(inf if line.ended else _LOOK_MS)
        return False

    def _keep_the_place(self) -> None:
        """A page is hidden before it is closed, and plays no tick after that."""
        room, line = self.room, self.room.line
        is_worth_it = not line.ended and self._has_begun()
        if (noted := (is_worth_it, line.seat, room.round, room.in_round)) != self._noted:
            self._noted = noted
            place = self._place._replace(seat=line.seat, play=room.to_json())
            (place if is_worth_it else Place()).note(self._tab)

    def update(self, now_ms: float) -> bool:
        if self.ui.stale:
            self._is_asking &= bool(self._at_stake())
            (choice, first_to), own = self._choice(), self.room.own
            if self.room.line.seat == 1:
                choice, first_to = replace(own.choice, handling=choice.handling), own.first_to
            if (choice, first_to) != (own.choice, own.first_to):
                self.room.change(choice=choice, first_to=first_to, ready=0)
            # When the first items change, a press that was on its way must not land further down.
            if (first := [item.label for item in self.page().items[:1]]) != self._selection:
                self._selection, self.menu.selected = first, 0
        return super().update(now_ms)

    def _card(self, seat: int) -> panels.SeatCard:
        room, line = self.room, self.room.line
        if not line.is_open:
            return panels.SeatCard("", note="Connecting…" * (seat == (line.seat or 0)))
        status = room.own if seat == line.seat else room.partner
        who = "You" if seat == line.seat else "Guest" if seat else "Host"
        if seat != line.seat and room.presence not in MET:
            return panels.SeatCard(
                "" if seat else who, note=_ON_THE_CARD.get(room.presence, "Connecting…")
            )
        state = (
            "Away" if status and status.away else "Ready" if room.is_ready(status) else "Not ready"
        )
        ping = ("Ping", "…" if room.ping_ms is None else f"{room.ping_ms} ms")
        return panels.SeatCard(who, (("State", state), *[ping] * (seat != line.seat)))

    def cards(self) -> list[panels.SeatCard]:
        return [self._card(0), self._card(1)]

    def _new_room(self) -> Item:
        return Item("Start a new room", partial(self.ui.replace, routes.Lobby()))

    def _game_items(self) -> list[Item]:
        own = self.room.own
        if self.room.line.seat == 1:
            return [Item("Game", value=title_of(own))] * bool(self.room.partner)
        mode, is_duel = own.choice.mode, not Request(own.choice.mode).rules.shared_field
        return [
            option_item(self._settings, _GAME),
            *(option_item(self._settings, each, mode) for each in CATALOGUE[mode].options),
            *[option_item(self._settings, MATCH)] * is_duel,
        ]

    def _at_stake(self) -> str:
        if self.room.line.ended:
            return ""
        if self.room.next_series.rounds:
            return "The match is not over, and its score will be lost."
        return "Your friend is still in it." * (self.room.presence in MET)

    def back(self) -> None:
        if self._is_asking or self._at_stake():
            self._is_asking = not self._is_asking
        else:
            self.ui.close()

    def page(self) -> Page:
        if not (self._is_asking and (note := self._at_stake())):
            return self._room_page()
        return Page(
            "Leave the room?", [Item("Stay", self.back), Item("Leave", self.ui.close)], note
        )

    def _room_page(self) -> Page:
        room, line, presence = self.room, self.room.line, self.room.presence
        if line.ended:
            return Page("Online", [self._new_room(), Item("Back", self.back)], line.ended.value)
        is_ready, cards, series = room.is_ready(room.own), self.cards(), room.next_series
        ready = Item(
            "Wait, not yet" if is_ready else "Ready", partial(room.set_ready, not is_ready)
        )
        is_plain = presence in (*MET, Presence.EMPTY, Presence.CONNECTING)
        notes, ways = [presence.value * (not is_plain)], list[Item]()
        if presence not in MET:
            notes.append(self._advice())
            ways = self._ways_in() if line.seat == 0 else [self._new_room()] * (not is_plain)
        elif series.rounds:
            notes.append(f"The match stands at {series.score_for(line.seat)}, your wins first.")
        return Page(
            "Online",
            [*ways, ready, *self._game_items()] if line.seat is not None else ways,
            note=" ".join(filter(None, notes)),
            footer="The game starts when both are ready.",
            figure=partial(panels.seats, cards),
            figure_units=116,
            figure_words=panels.seats_in_words(cards),
        )
