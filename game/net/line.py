"""What a room knows of the way to the other player: one state at a time, each with its words."""

import json
from enum import Enum
from math import inf
from typing import Any, Protocol

from game.modes import RULES_VERSION
from game.net.stops import Stop

GAME_VERSION = f"rules {RULES_VERSION}, messages 2"


class Presence(Enum):
    CONNECTING = "Connecting…"
    NO_RELAY = "The relay cannot be reached: it is down, or this device is offline."
    SEAT_HELD = "A player has just gone. Unless they come back, their seat is yours within 30 s."
    EMPTY = "Nobody has come yet."
    HERE = "Both are here."
    AWAY = "The other player is away from the game."
    CLOSED = "They have left: their page is closed, or is reloading."
    DROPPED = "The other player's connection is lost."
    CUT = "The connection between you is lost."
    RELOADED = "This page was reloaded, so its invite is spent."
    LEFT = "They have left the room."
    ENDED = "The room is closed."


MET = (Presence.HERE, Presence.AWAY)
APART = (Presence.CLOSED, Presence.CUT, Presence.RELOADED)  # On a direct line, until a new invite.


class Transport(Protocol):
    """What it receives goes to the `Line` and the `Room` by way of the caller."""

    def connect(self, url: str) -> None: ...
    def send(self, text: str, binary: bool) -> None: ...
    def disconnect(self) -> None: ...


class Line:
    """Text is about the line itself. Binary is for the room."""

    patience_ms = inf  # How long a round waits for a player.
    when_silent = Presence.CUT

    def __init__(self, transport: Transport, room: str, seat: int | None) -> None:
        self._transport = transport
        self.room = room
        self.seat = seat
        self.presence = Presence.CONNECTING
        self.is_open = False
        self.meetings = 0  # Goes up whenever either side may have missed a message.
        self.guest = 0  # Goes up when somebody else takes the second seat.
        self.ended: Stop | None = None

    def opened(self) -> None:
        raise NotImplementedError

    def told(self, text: str) -> None:
        raise NotImplementedError

    def closed(self, code: int, now_ms: float) -> None:
        raise NotImplementedError

    def update(self, now_ms: float) -> None:
        raise NotImplementedError

    def heard(self) -> None:
        """A message has come from the partner."""

    def keep_seats(self, is_playing: bool) -> None:
        """While a round is on, nobody else may take a seat for as long as the round would wait."""

    def send(self, text: str) -> None:
        if self.presence is Presence.HERE:
            self._transport.send(text, True)

    def end(self, why: Stop) -> None:
        """Leave for good."""
        if self.is_open:
            self._transport.send(json.dumps({"leave": True}), False)
        self._transport.disconnect()
        self.is_open, self.presence, self.ended = False, Presence.ENDED, self.ended or why


def word_in(text: str) -> dict[str, Any]:
    """Nothing, unless it is a JSON object."""
    try:
        word = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return word if isinstance(word, dict) else {}
