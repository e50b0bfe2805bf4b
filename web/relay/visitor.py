"""One connection's way from the handshake, through its hello, to a seat."""

import asyncio

from web.relay import wire
from web.relay.limits import Limits
from web.relay.link import Link
from web.relay.rooms import Room, Rooms
from web.relay.wire import Close, RefusedError


class Visitor(Link):
    """`unseated` is shared: it holds every socket that is yet to be seated, or is closing."""

    def __init__(self, limits: Limits, rooms: Rooms, unseated: set["Visitor"]) -> None:
        super().__init__(limits)
        self._rooms = rooms
        self._unseated = unseated
        self._over_cap = False
        self._code = ""
        self._room: Room | None = None
        self._seat = 0
        self._hello_timer = self._loop.call_later(limits.hello_s, self.close, Close.EXPIRED)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        ahead = len(self._unseated)
        self._unseated.add(self)
        self._over_cap = ahead >= self._limits.unseated
        super().connection_made(transport)
        # Saying "relay full" takes a handshake, and so a socket. Those need a cap as well.
        if ahead >= 2 * self._limits.unseated:
            self.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._unseated.discard(self)

    def opened(self, target: str) -> None:
        if self._over_cap:
            raise RefusedError(Close.RELAY_FULL)
        self._code = wire.room_code(target)

    def received(self, message: bytes, is_text: bool) -> None:
        if self._room is None:
            if not is_text:
                raise RefusedError(Close.MALFORMED)
            self._take_seat(wire.read_hello(message))
        elif is_text:
            wire.read_leave(message)
            self._room.end(Close.LEFT, self._seat)
        else:
            self._room.forward(self._seat, message)

    def at_fault(self, why: Close) -> None:
        if self._room:
            self._room.end(why, self._seat)

    def ended(self) -> None:
        self._hello_timer.cancel()
        self._unseated.add(self)
        room, self._room = self._room, None
        if room:
            room.vacate(self._seat, self)

    def _take_seat(self, hello: wire.Hello) -> None:
        room = self._rooms.find(self._code, hello)
        self._seat = room.claim(hello)
        self._room = room
        self._hello_timer.cancel()
        self._unseated.discard(self)
        room.sit(self._seat, self)
