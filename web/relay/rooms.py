"""Who sits where, and for how long. Nothing here waits, so no room can hold up another."""

import asyncio
from collections.abc import Callable
from hmac import compare_digest
from typing import Protocol

from web.relay import wire
from web.relay.limits import Limits
from web.relay.wire import Close, Hello, RefusedError


class Occupant(Protocol):
    """Either call may come straight back as `Room.vacate`."""

    def send(self, message: str | bytes) -> None: ...

    def close(self, why: Close) -> None: ...


class Room:
    def __init__(self, host: Hello, limits: Limits, on_end: Callable[[], object]) -> None:
        self._game = host.game
        self._wants_news = host.news
        self._keys = [host.key]
        self._occupants: list[Occupant | None] = [None, None]
        self._limits = limits
        self._on_end = on_end
        self._loop = asyncio.get_running_loop()
        self._active_at = self._loop.time()
        self._timer = self._loop.call_later(limits.guest_wait_s, self.end, Close.EXPIRED)

    def claim(self, hello: Hello) -> int:
        """The seat that belongs to this key. A refusal changes nothing."""
        matches = [compare_digest(key, hello.key) for key in self._keys]
        if any(matches):
            return matches.index(True)
        if hello.create or len(self._keys) == 2:
            raise RefusedError(Close.ROOM_FULL)
        if hello.game != self._game:
            if self._wants_news:
                self._send(0, wire.turned_away(Close.VERSION))
            raise RefusedError(Close.VERSION)
        self._keys.append(hello.key)
        self._timer.cancel()
        self._active_at = self._loop.time()
        self._timer = self._loop.call_later(self._limits.idle_s, self._expire_when_idle)
        return 1

    def sit(self, seat: int, occupant: Occupant) -> None:
        older, self._occupants[seat] = self._occupants[seat], occupant
        if older:
            older.close(Close.REPLACED)
        occupant.send(wire.seated(seat, peer=self._occupants[1 - seat] is not None))
        self._send(1 - seat, wire.presence(self._occupants[seat] is not None))

    def vacate(self, seat: int, occupant: Occupant) -> None:
        """The seat stays reserved for its key."""
        if self._occupants[seat] is occupant:
            self._occupants[seat] = None
            self._send(1 - seat, wire.presence(False))

    def forward(self, seat: int, message: bytes) -> None:
        self._active_at = self._loop.time()
        self._send(1 - seat, message)

    def end(self, why: Close, by_seat: int | None = None) -> None:
        """If one seat is the cause, the other hears only that its partner left."""
        self._timer.cancel()
        self._on_end()
        occupants, self._occupants = self._occupants, [None, None]
        for seat, occupant in enumerate(occupants):
            if occupant:
                occupant.close(why if by_seat in (None, seat) else Close.PARTNER_LEFT)

    def _send(self, seat: int, message: str | bytes) -> None:
        if occupant := self._occupants[seat]:
            occupant.send(message)

    def _expire_when_idle(self) -> None:
        # Looking again when the timer fires is cheaper than moving it on every message.
        left_s = self._active_at + self._limits.idle_s - self._loop.time()
        if left_s > 0:
            self._timer = self._loop.call_later(left_s, self._expire_when_idle)
        else:
            self.end(Close.EXPIRED)


class Rooms:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._by_code: dict[str, Room] = {}

    def find(self, code: str, hello: Hello) -> Room:
        """The room with this code, made first if the hello asks for that."""
        if code not in self._by_code:
            if not hello.create:
                raise RefusedError(Close.UNKNOWN_ROOM)
            if len(self._by_code) >= self._limits.rooms:
                raise RefusedError(Close.RELAY_FULL)
            self._by_code[code] = Room(hello, self._limits, lambda: self._by_code.pop(code))
        return self._by_code[code]

    def end_all(self, why: Close) -> None:
        for room in list(self._by_code.values()):
            room.end(why)
