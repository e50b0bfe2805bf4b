"""How a game ended."""

from enum import Enum, auto
from typing import NamedTuple


class Cause(Enum):
    GOAL = auto()  # Every player reached it.
    TIME = auto()  # A game of fixed length ran its course.
    BLOCK_OUT = auto()  # A new piece had no room.
    LOCK_OUT = auto()  # A piece locked wholly above the rim.
    PUSHED_OUT = auto()  # Garbage raised the stack through the ceiling.


class Outcome(NamedTuple):
    cause: Cause
    at_fault: tuple[int, ...] = ()  # The seats that topped out.
    winner: int | None = None  # Between rivals, the one left standing.

    @property
    def is_won(self) -> bool:
        return not self.at_fault or self.winner is not None
