"""The buttons a player can hold, as bits of one mask."""

from enum import IntFlag
from typing import NamedTuple

# The tick uses these plain ints: arithmetic on an IntFlag is twenty times slower.
LEFT = 1
RIGHT = 2
SOFT = 4
HARD = 8
CW = 16
CCW = 32
FLIP = 64
HOLD = 128

SHIFTS = LEFT | RIGHT
TURNS = CW | CCW | FLIP
ALL = 255


class Mark(NamedTuple):
    """A count that a recorded mask carries in the bits above its buttons, for that tick only."""

    shift: int
    most: int

    def of(self, mask: int) -> int:
        """Return the count in a recorded mask."""
        return mask >> self.shift & self.most

    def bits(self, count: int) -> int:
        """Return the bits that record a count. One that is too large is cut down to `most`."""
        return min(count, self.most) << self.shift


# This marks a mask whose direction was held through a pause or a countdown, so that auto-shift
# repeats at once.
CHARGED = 256
# These three are for a well whose rivals play on other devices. A seat is counted from 1.
ROWS_RECEIVED = Mark(9, 255)  # An attack that arrived just before the tick.
RECEIVED_FROM = Mark(17, 15)  # The seat that sent it.
SENT_TO = Mark(21, 15)  # The seat that the tick's own attack was sent to.
MARKS = (Mark(8, 1), ROWS_RECEIVED, RECEIVED_FROM, SENT_TO)


class Button(IntFlag):
    """A button of the game. Combine several with `|` to make a mask for `Game.step`.

    `SOFT` and `HARD` are the two drops, `CW` and `CCW` the quarter turns, and `FLIP` the half turn.
    In Doubles and Arcade, `HARD` is a sonic drop: the piece lands but does not lock.
    """

    LEFT = LEFT
    RIGHT = RIGHT
    SOFT = SOFT
    HARD = HARD
    CW = CW
    CCW = CCW
    FLIP = FLIP
    HOLD = HOLD
