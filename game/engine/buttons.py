"""The buttons a player can hold, as bits of one mask."""

from enum import IntFlag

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
# Not a button: a mark on a recorded mask whose direction was held through a pause or a countdown.
CHARGED = 256


class Button(IntFlag):
    """`FLIP` is the half turn. In Doubles `HARD` is the sonic drop."""

    LEFT = LEFT
    RIGHT = RIGHT
    SOFT = SOFT
    HARD = HARD
    CW = CW
    CCW = CCW
    FLIP = FLIP
    HOLD = HOLD
