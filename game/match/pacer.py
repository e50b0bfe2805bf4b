"""Sixty ticks a second, whatever the display does."""

from math import inf

from game.engine.rules import TICKS_PER_SECOND

TICK_MS = 1000 / TICKS_PER_SECOND
_IN_STEP_MS = 2.0
_ROUNDING_MS = 0.01
_STALL_MS = 100.0
_MOST_CATCH_UP_MS = 1000.0
_MOST_REST_TICKS = 30


class Pacer:
    """Says which ticks a frame owes, each as the time up to which it takes input."""

    def __init__(self, now_ms: float) -> None:
        self._last_tick_ms = now_ms
        self._last_frame_ms = self._wakes_ms = now_ms
        self._waited = self.resting = self._in_step = False
        self.stopped = False

    def stop(self) -> None:
        """No time passes until `due` is next asked, and then one tick is due at once."""
        self.stopped = True

    def stopped_ticks(self, now_ms: float) -> int:
        """How many ticks have been left out since the stop."""
        return max(0, int((now_ms - self._last_tick_ms) / TICK_MS) - 1) * self.stopped

    def rest(self, ticks: int) -> float:
        """No frame is needed for this many ticks, unless input comes. Gives the time to sleep."""
        if self.stopped:
            return inf
        self.resting = True
        self._wakes_ms = self._last_tick_ms + min(ticks, _MOST_REST_TICKS) * TICK_MS
        return self._wakes_ms - self._last_frame_ms

    def put_off(self, ticks: int) -> None:
        """The last few that were due have not been played, and are due again in the next frame."""
        self._last_tick_ms -= ticks * TICK_MS

    def due(self, now_ms: float) -> list[float]:
        if self.stopped:
            self._last_tick_ms = self._last_frame_ms = now_ms
            self.stopped = self.resting = False
            return [inf]
        frame_ms, self._last_frame_ms = now_ms - self._last_frame_ms, now_ms
        rested, self.resting = self.resting and frame_ms > TICK_MS + _IN_STEP_MS, False
        # After a stall, key-ups from within it may still be on their way: wait one frame for them.
        self._waited = (
            now_ms - self._wakes_ms if rested else frame_ms
        ) > _STALL_MS and not self._waited
        if self._waited:
            return []
        if not rested:
            self._in_step = abs(frame_ms - TICK_MS) < _IN_STEP_MS
        owed_ms = now_ms - self._last_tick_ms
        if self._in_step and 0 < owed_ms <= _MOST_CATCH_UP_MS:
            # The display runs at the tick rate. One tick a frame keeps motion even through jitter,
            # and the last takes all input so far, so that a press shows in the very next frame.
            count = max(1, round(owed_ms / TICK_MS) if rested else int(owed_ms / TICK_MS))
            # What happens at the very time of a frame slept through would have come after it.
            before_ms = self._last_tick_ms - _ROUNDING_MS
            earlier = [before_ms + tick * TICK_MS for tick in range(1, count)]
            self._last_tick_ms += count * TICK_MS
            return [*earlier, inf]
        if owed_ms > _MOST_CATCH_UP_MS:
            # The machine slept. Playing the gap out would only lose the game unseen.
            self._last_tick_ms = now_ms - TICK_MS
        deadlines = []
        while self._last_tick_ms + TICK_MS <= now_ms + _ROUNDING_MS:
            self._last_tick_ms += TICK_MS
            deadlines.append(self._last_tick_ms)
        return deadlines
