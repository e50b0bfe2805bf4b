"""A seat is a player and a source of buttons."""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

USUAL_STRENGTH = "easy"


class Kind(Enum):
    """Unfinished games are stored with these values."""

    ANY = "any"  # Whichever device the only person playing touches.
    KEYS = "keys"  # The whole keyboard, beside someone on another device.
    LEFT_KEYS = "left"
    RIGHT_KEYS = "right"
    PAD = "pad"
    TOUCH = "touch"
    COMPUTER = "computer"
    NETWORK = "remote"


class Source(NamedTuple):
    kind: Kind
    pad: str = ""  # The gamepad's device name, such as `pad1`.
    strength: str = ""  # The computer's.

    @property
    def is_person(self) -> bool:
        """Whether it is somebody at this machine."""
        return self.kind not in (Kind.COMPUTER, Kind.NETWORK)


ANY, KEYS, TOUCH, NETWORK = map(Source, (Kind.ANY, Kind.KEYS, Kind.TOUCH, Kind.NETWORK))
LEFT_KEYS, RIGHT_KEYS = Source(Kind.LEFT_KEYS), Source(Kind.RIGHT_KEYS)


def computer(strength: str = USUAL_STRENGTH) -> Source:
    return Source(Kind.COMPUTER, strength=strength)


def gamepad(device: str) -> Source:
    return Source(Kind.PAD, device)


class Seat(NamedTuple):
    player: int  # Which of the people here, from 1, and so whose handling. 0 is none of them.
    source: Source


def seated(sources: Iterable[Source]) -> tuple[Seat, ...]:
    seats: list[Seat] = []
    for source in sources:
        people = sum(bool(seat.player) for seat in seats)
        seats.append(Seat(people + 1 if source.is_person else 0, source))
    return tuple(seats)
