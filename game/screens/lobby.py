"""An online room: its link, who is there, what to play, and the line to the relay."""

import os
import re
from base64 import urlsafe_b64encode
from dataclasses import replace
from functools import partial
from math import inf
from typing import Any
from urllib.parse import quote, unquote

from game.host.base import Signal
from game.match.setup import Setup
from game.net.connection import Connection
from game.net.messages import choice_of
from game.net.room import Room
from game.screens.menu import MenuScreen
from game.screens.online import OnlineScreen
from game.screens.options import chosen_request, option_item
from game.screens.request import Request
from game.screens.shell import Shell
from game.view.menus import panels
from game.view.menus.page import Item, Page

_SEAT_NOTE = "room"  # Kept by the tab, so that a reload takes the same seat again.
_LOOK_MS = 250.0  # For pings and for trying the relay again.
_LINK = re.compile(r"#room=([^&\s]*)(?:&relay=([^&\s]*))?")
_CODE = re.compile(r"[A-Za-z0-9_-]{22}")
NO_RELAY = (
    "Online play needs a relay, and this copy of the game names none. “make play” starts one. "
    "For a hosted site, run “tetraglow relay” and build with “--relay” and its address."
)


def _secret() -> str:
    return urlsafe_b64encode(os.urandom(16)).decode().rstrip("=")


def is_link(text: str) -> bool:
    return "#room=" in text


def enter(shell: Shell, link: str = "") -> None:
    """Make a room, or with a link join one. Raises ValueError if the link is damaged."""
    network, found = shell.host.network, _LINK.search(link)
    room = found[1] if found else _secret()
    if not _CODE.fullmatch(room):
        raise ValueError("its room code is cut short or altered")
    if any(isinstance(screen, LobbyScreen) and screen.room == room for screen in shell.screens):
        raise ValueError("you are in that room already; send the link to the other player")
    relay = network.relay_for(unquote(found[2] or "") if found else "")
    if not relay:
        return shell.open(NoRelayScreen(shell))
    noted, _, key = network.recall(_SEAT_NOTE).partition(" ")
    shell.go_home()
    return shell.open(LobbyScreen(shell, relay, room, key if noted == room else "", not found))


def link_to_rejoin(shell: Shell) -> str:
    room = shell.host.network.recall(_SEAT_NOTE).partition(" ")[0]
    return f"#room={room}" if room else ""


class NoRelayScreen(MenuScreen):
    name = "online"

    def page(self) -> Page:
        return Page("Online", [Item("Back", self.back)], NO_RELAY)


class LobbyScreen(MenuScreen):
    name = "lobby"

    def __init__(self, shell: Shell, relay: str, room: str, old_key: str, create: bool) -> None:
        super().__init__(shell)
        key = old_key or _secret()
        network = shell.host.network
        network.note(_SEAT_NOTE, f"{room} {key}")
        shell.host.exchange.forget_link()
        self.room = room
        self._link = f"{network.page}#room={room}&relay={quote(relay, safe=':/')}"
        self._connection = Connection(network, relay, room, key, create)
        self.session = Room(
            self._connection, self._choice(), lambda: int.from_bytes(os.urandom(4)), bool(old_key)
        )
        self._round = 0
        self._hidden = False
        self._shown: object = None

    def _choice(self) -> Setup:
        settings = self.shell.settings
        mode = "versus" if settings["option.online"] == "versus" else "doubles"
        return choice_of(mode, dict(chosen_request(self.shell, mode).options), settings.handling(1))

    def back(self) -> None:
        self.abandon()
        super().back()

    def abandon(self) -> None:
        self._connection.end("You have left the room.")
        self.shell.host.network.note(_SEAT_NOTE, "")

    def overhear(self, signal: Signal) -> None:
        now_ms = self.shell.now_ms
        if signal.kind in ("hide", "show"):
            self._hidden = signal.kind == "hide"
        elif signal.kind == "quit":
            self.abandon()
        elif signal.kind != "socket" or self._connection.ended:
            return
        elif signal.code == "open":
            self._connection.opened()
        elif signal.code == "close":
            self._connection.closed(int(signal.x), now_ms)
        else:
            (self.session.told if signal.code == "text" else self.session.hear)(signal.text, now_ms)

    def keep_up(self, now_ms: float) -> bool:
        session, shell = self.session, self.shell
        opened = session.in_round and self._round == session.number
        covered = opened and not isinstance(shell.screens[-1], OnlineScreen)
        session.change(away=self._hidden or covered)
        session.update(now_ms)
        if session.round and session.in_round and session.number != self._round:
            self._round = session.number
            while shell.screens[-1] is not self:
                shell.screens.pop().abandon()
            shell.open(OnlineScreen(shell, session, session.round))
        link = self._connection
        shown = (
            session.own,
            session.partner,
            session.ping_ms,
            link.seated,
            link.has_partner,
            link.ended,
            link.failures,
        )
        if shown != self._shown:
            self._shown, shell.stale = shown, True
            if link.ended:
                shell.host.network.note(_SEAT_NOTE, "")
        shell.wake_in(inf if link.ended else _LOOK_MS)
        return False

    def update(self, now_ms: float) -> bool:
        if self.shell.stale:
            choice, own = self._choice(), self.session.own
            if self._connection.seat == 1:
                choice = replace(own.choice, handling=choice.handling)
            if choice != own.choice:
                self.session.change(choice=choice, ready=0)
        return super().update(now_ms)

    def _card(self, seat: int) -> panels.SeatCard:
        session, connection = self.session, self._connection
        if not connection.seated:
            words = (
                "The relay cannot be reached. Still trying…"
                if connection.failures
                else "Connecting…"
            )
            return panels.SeatCard("", note=words if seat == (connection.seat or 0) else "")
        status = session.own if seat == connection.seat else session.partner
        if status is None:
            return panels.SeatCard(
                "", note="Waiting. Send them the link." if seat else "Away for now"
            )
        state = "Away" if status.away else "Ready" if session.is_ready(status) else "Not ready"
        if seat == connection.seat:
            return panels.SeatCard("You", (("State", state),))
        ping = "…" if session.ping_ms is None else f"{session.ping_ms} ms"
        return panels.SeatCard("Guest" if seat else "Host", (("State", state), ("Ping", ping)))

    def page(self) -> Page:
        shell, session = self.shell, self.session
        if self._connection.ended:
            return Page("Online", [Item("Back", self.back)], self._connection.ended)
        ready, choice = session.is_ready(session.own), session.own.choice
        copy = partial(shell.host.exchange.copy, self._link, "Link copied. It lasts ten minutes.")
        items = [Item("Wait, not yet" if ready else "Ready", partial(session.set_ready, not ready))]
        if self._connection.seat == 1:
            items.append(
                Item("Game", value=Request(choice.mode, choice.options, players=("", "")).title)
            )
        else:
            items = [
                Item("Copy link", copy, detail=self._link.partition("&")[0]),
                replace(items[0], beside=True),
            ]
            items += [option_item(shell, name) for name in ("online", *choice.options)]
        figure = partial(panels.seats, [self._card(0), self._card(1)])
        footer = "The game starts when both are ready. Leaving closes the room."
        return Page("Online", items, footer=footer, figure=figure, figure_units=116)

    def narration(self) -> dict[str, Any]:
        told = super().narration()
        cards = (self._card(0), self._card(1))
        seats = ". ".join(
            f"{card.who} {card.keys[0][1] if card.keys else card.note}" for card in cards
        )
        return told | {"note": told["note"] or seats}

    def state(self) -> dict[str, Any]:
        seats = [self._card(seat)._asdict() for seat in (0, 1)]
        return super().state() | {"link": self._link, "seats": seats}
