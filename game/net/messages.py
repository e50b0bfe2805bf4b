"""What two players say to each other: JSON lists, each checked before anything acts on it."""

import json
from base64 import b64decode, b64encode
from collections.abc import Callable
from typing import Any, NamedTuple, cast

from game.engine.rules import TICKS_PER_SECOND, Handling
from game.match.replay.tape import Tape, unpack
from game.match.series import FIRST_TO, Series
from game.match.setup import Setup
from game.modes import CATALOGUE
from game.net.stops import FROM_THE_OTHER_SIDE

MOST_CHARACTERS = 64 * 1024
MOST_TICKS = 3600 * TICKS_PER_SECOND


class Status(NamedTuple):
    """All that one side wants the other to know. It is sent whole whenever it changes."""

    choice: Setup  # The host's counts. Its handling is the sender's own, for both seats.
    first_to: int = 1
    ready: int = 0  # The round that the sender is ready for, with this choice.
    away: bool = False
    pauses: int = 0  # Goes up with every pause and every resume, so it is odd in a pause.
    stopped: int = 0  # The last round that the sender stopped before its end.
    why: str = ""  # The name of its `Stop`.

    @property
    def game(self) -> tuple[object, ...]:
        return self.choice.mode, self.choice.options, self.first_to


class Greeting(NamedTuple):
    """The first message on each connection. Any before it were meant for an earlier one."""


class Round(NamedTuple):
    """Starts a round, or brings back a player who has missed some of it."""

    number: int
    setup: Setup
    series: Series  # As it stood before this round.
    senders: list[int]
    receivers: list[int]


class Buttons(NamedTuple):
    round: int
    start: int
    masks: list[int]
    lead: int  # How far the sender was beyond the receiver's buttons, when they last came.


class Checksum(NamedTuple):
    round: int
    tick: int
    value: int


class Ping(NamedTuple):
    time_ms: int
    echo: bool


class Puzzled(NamedTuple):
    """The sender is leaving because of a message that it could not read."""


Message = Greeting | Status | Round | Buttons | Checksum | Ping | Puzzled


def _exactly(kind: type) -> Callable[[Any], Any]:
    def check(value: Any) -> Any:
        if type(value) is not kind or not -(10**15) < cast(int, value) < 10**15:
            raise ValueError(f"expected {kind.__name__}")
        return value

    return check


def _count(value: Any) -> int:
    if _exactly(int)(value) < 0:
        raise ValueError("expected a count")
    return int(value)


def _setup(data: Any) -> Setup:
    setup = Setup.from_json(data)
    if not CATALOGUE[setup.mode].online or setup.position or len(setup.handling) != 2:
        raise ValueError("that game cannot be played online")
    return setup


def _first_to(value: Any) -> int:
    if _count(value) not in FIRST_TO:
        raise ValueError("no match is that long")
    return int(value)


def _series(data: Any) -> Series:
    series = Series.from_json(data)
    for number in (series.rounds, series.ticks, *series.wins, *series.sent, *series.pieces):
        _count(number)
    return series


def _cause(name: Any) -> str:
    if name not in ("", *FROM_THE_OTHER_SIDE):
        raise ValueError("no round stops for that")
    return str(name)


def _masks(data: Any) -> list[int]:
    ticks, packed = data
    if _count(ticks) > MOST_TICKS:
        raise ValueError("too many ticks")
    return unpack(b64decode(packed, validate=True), ticks)


_FLAG, _NUMBER = _exactly(bool), _exactly(int)
_READERS: dict[Callable[..., Message], tuple[Callable[[Any], Any], ...]] = {
    Greeting: (),
    Puzzled: (),
    Status: (_setup, _first_to, _count, _FLAG, _count, _count, _cause),
    Round: (_count, _setup, _series, _masks, _masks),
    Buttons: (_count, _count, _masks, _NUMBER),
    Checksum: (_count, _count, _count),
    Ping: (_NUMBER, _FLAG),
}
_KINDS = {kind.__name__: kind for kind in _READERS}


def _plain(value: object) -> object:
    if isinstance(value, list):
        return len(value), b64encode(Tape(value).packed()).decode()
    return value.to_json() if isinstance(value, Setup) else value


def write(message: Message) -> str:
    return json.dumps([type(message).__name__, *map(_plain, message)], separators=(",", ":"))


def read(text: str, most_characters: int = MOST_CHARACTERS) -> Message:
    """Raises ValueError for anything but a well-formed message."""
    if len(text) > most_characters:
        raise ValueError("too large")
    try:
        name, *values = json.loads(text)
        kind = _KINDS[name]
        return kind(*[check(value) for check, value in zip(_READERS[kind], values, strict=True)])
    except (TypeError, KeyError, RecursionError) as error:
        raise ValueError("not a message") from error


def choice_of(mode: str, options: dict[str, Any], handling: Handling) -> Setup:
    return Setup(mode, 0, options, {}, (handling, handling))
