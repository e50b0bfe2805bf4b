"""Touch gestures: drag to shift, tap to turn, drag down, flick to drop, swipe up to hold."""

from collections import deque

from game.engine.buttons import CCW, CW, HARD, HOLD, LEFT, RIGHT, SOFT

# In CSS pixels and milliseconds.
_TAP_REACH = 12
_TAP_MS = 350
_FIRST_STEP = 28  # More than a thumb drifts in a flick.
_SWIPE = 45
_FLICK_SPEED = 0.45
_FLICK_WINDOW_MS = 120


class Stroke:
    """One finger, from touching to lifting. Its methods give the buttons to tap."""

    def __init__(self, time_ms: float, x: float, y: float, cell: float, on_left: bool) -> None:
        self._cell = max(cell, 16)
        self._turn = CCW if on_left else CW
        self._start = (time_ms, x, y)
        self._trail = deque([self._start], maxlen=32)
        self._across = self._down = 0.0
        self._has_moved = self._has_shifted = False
        self.spent = False  # Its piece has locked or gone to hold, so it may not touch the next.

    def move(self, time_ms: float, x: float, y: float) -> list[int]:
        _, last_x, last_y = self._trail[-1]
        self._trail.append((time_ms, x, y))
        self._has_moved |= max(abs(x - self._start[1]), abs(y - self._start[2])) > _TAP_REACH
        if self.spent:
            return []
        # Each bit of the stroke counts along one axis only, so a drop cannot slip a column.
        if abs(x - last_x) > abs(y - last_y):
            self._across += x - last_x
            return self._shifts()
        self._down += y - last_y
        if self._down < -_SWIPE:
            self.spent = True
            return [HOLD]
        if self._down < self._cell or self._speed_down(time_ms) > _FLICK_SPEED:
            return []
        self._down = min(self._down - self._cell, self._cell)
        self._across = 0
        return [SOFT]

    def _shifts(self) -> list[int]:
        taps = []
        while abs(self._across) >= (step := self._cell if self._has_shifted else _FIRST_STEP):
            taps.append(RIGHT if self._across > 0 else LEFT)
            self._across -= step if self._across > 0 else -step
            self._has_shifted, self._down = True, 0
        return taps

    def _speed_down(self, now_ms: float) -> float:
        """Over the last moments, or over the last move if events come seldom."""
        older = [point for point in self._trail if point[0] <= now_ms - _FLICK_WINDOW_MS]
        then_ms, _, then_y = older[-1] if older else self._trail[0]
        return (self._trail[-1][2] - then_y) / max(1, now_ms - then_ms)

    def lift(self, time_ms: float) -> list[int]:
        if self.spent:
            return []
        if not self._has_moved:
            return [self._turn] if time_ms - self._start[0] < _TAP_MS else []
        last_ms = self._trail[-1][0]
        still_moving = (
            time_ms - last_ms < _FLICK_WINDOW_MS and self._speed_down(last_ms) > _FLICK_SPEED
        )
        return [HARD] if still_moving and self._down > _SWIPE else []
