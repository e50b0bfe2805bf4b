"""A seat is a player and a source of buttons."""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

USUAL_STRENGTH = "easy"
PACES = (0, 10, 15, 20, 30, 45, 60, 75, 90, 120, 150, 180, 240)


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
    pace: int = 0  # The computer's, in pieces a minute, if it is not its strength's own.

    @property
    def tag(self) -> str:
        """The computer as records, replays and stored games name it. Nothing for a person."""
        return self.strength + f"/{self.pace} a minute" * bool(self.pace)

    @property
    def is_person(self) -> bool:
        """Whether it is somebody at this machine."""
        return self.kind not in (Kind.COMPUTER, Kind.NETWORK)


ANY, KEYS, TOUCH, NETWORK = map(Source, (Kind.ANY, Kind.KEYS, Kind.TOUCH, Kind.NETWORK))
LEFT_KEYS, RIGHT_KEYS = Source(Kind.LEFT_KEYS), Source(Kind.RIGHT_KEYS)


def computer(strength: str = USUAL_STRENGTH, pace: int = 0) -> Source:
    return Source(Kind.COMPUTER, strength=strength, pace=pace)


def computer_tagged(tag: object, strengths: Iterable[str]) -> Source | None:
    known = (computer(strength, pace) for strength in strengths for pace in PACES)
    return next((source for source in known if source.tag == tag), None)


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
