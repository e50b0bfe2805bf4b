"""A seat in a relay's room, taken again whenever the line drops. docs/relay.md has the protocol."""

import json
from typing import Protocol

from game.modes import RULES_VERSION
from game.net.stops import BY_CLOSE_CODE, Stop

_RELAY_VERSION = 1
GAME_VERSION = f"rules {RULES_VERSION}, messages 1"
_OTHER_VERSION = 4003
_RETRY_MS = 1000.0
_CONNECT_MS = 8000.0


class Transport(Protocol):
    """A WebSocket. What it receives goes to `Connection` and `Room` by way of the caller."""

    def connect(self, url: str) -> None: ...
    def send(self, text: str, binary: bool) -> None: ...
    def disconnect(self) -> None: ...


class Connection:
    def __init__(self, transport: Transport, relay: str, room: str, key: str, create: bool) -> None:
        self._transport = transport
        self._url = f"{relay}{'&' if '?' in relay else '?'}room={room}"
        self._key = key
        self._create = create
        self._next_try_ms = 0.0
        self.seat: int | None = None  # Known from the first welcome on.
        self.seated = False
        self.has_partner = False
        self.failures = 0
        self.turned_away = (
            False  # Somebody tried to join with another version, and nobody has since.
        )
        self.ended: Stop | None = None  # Why, once there is no going on.

    def update(self, now_ms: float) -> None:
        if not self.seated and not self.ended and now_ms >= self._next_try_ms:
            self._next_try_ms = now_ms + _CONNECT_MS
            self._transport.connect(self._url)

    def opened(self) -> None:
        hello = {"relay": _RELAY_VERSION, "game": GAME_VERSION, "create": self._create}
        self._transport.send(json.dumps(hello | {"key": self._key, "news": True}), False)

    def told(self, text: str) -> None:
        """Take a word from the relay itself."""
        try:
            word = json.loads(text)
            seat, has_partner = word.get("seat", self.seat), word["peer"]
        except (ValueError, KeyError, AttributeError, RecursionError):
            seat = None
        if type(seat) is not int or seat not in (0, 1):
            return self.end(Stop.BAD_RELAY)
        self.seat, self.seated, self.has_partner = seat, True, bool(has_partner)
        self._create, self.failures = False, 0
        self.turned_away = word.get("refused") == _OTHER_VERSION
        return None

    def closed(self, code: int, now_ms: float) -> None:
        self.failures += not self.seated
        self.seated = self.has_partner = False
        self.ended = self.ended or BY_CLOSE_CODE.get(code)
        self._next_try_ms = now_ms + _RETRY_MS * min(self.failures, 3)

    def send(self, text: str) -> None:
        if self.has_partner:
            self._transport.send(text, True)

    def end(self, why: Stop) -> None:
        """Leave, which closes the room."""
        if self.seated:
            self._transport.send(json.dumps({"leave": True}), False)
        self._transport.disconnect()
        self.seated = self.has_partner = False
        self.ended = self.ended or why
