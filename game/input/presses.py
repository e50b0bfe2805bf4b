"""Timed presses become one mask a tick, with no tap lost and none out of order."""

from collections import deque
from math import inf

from game.engine.buttons import CCW, CHARGED, CW, FLIP, HARD, HOLD, LEFT, RIGHT, SHIFTS, SOFT

DROP_GUARD_MS = 50.0

# The order in which a tick acts on buttons.
_RANK = {HOLD: 0, CW: 1, CCW: 1, FLIP: 1, LEFT: 2, RIGHT: 2, SOFT: 3, HARD: 4}


class Presses:
    """One seat's buttons. Several keys may hold one button; it is up when all of them are."""

    def __init__(self) -> None:
        self._queue: deque[tuple[float, str, int]] = deque()  # A button of 0 is a release.
        self._down: dict[str, int] = {}
        self._since_ms: dict[str, float] = {}
        self._charged = 0
        self._last_mask = 0
        self._last_drop_ms = -inf

    @property
    def idle(self) -> bool:
        """Whether the next mask will be the same as the last."""
        return not self._queue and all(button & self._last_mask for button in self._down.values())

    @property
    def quiet_until_ms(self) -> float:
        """Every mask before this time is 0."""
        if self._down or self._last_mask or self._charged:
            return -inf
        return self._queue[0][0] if self._queue else inf

    def press(self, time_ms: float, key: str, button: int, polled: bool = False) -> None:
        """Presses that were found by one poll have no order of their own, so take the tick's."""
        place = len(self._queue)
        while polled and place:
            other_ms, other_key, other = self._queue[place - 1]
            if other_ms != time_ms or other_key == key or (other and _RANK[other] <= _RANK[button]):
                break
            place -= 1
        self._queue.insert(place, (time_ms, key, button))

    def release(self, time_ms: float, key: str) -> None:
        self._queue.append((time_ms, key, 0))

    def tap(self, time_ms: float, button: int) -> None:
        self.press(time_ms, "tap", button)
        self.release(time_ms, "tap")

    def release_all(self) -> None:
        self._queue.clear()
        self._down.clear()

    def keep_only(self, buttons: int) -> None:
        """Forget every press but those of these buttons that are still held."""
        for time_ms, key, button in self._queue:
            self._down[key], self._since_ms[key] = button, time_ms
        self._queue.clear()
        self._down = {key: button for key, button in self._down.items() if button & buttons}

    def charge(self, held_since_ms: float) -> None:
        """Play begins. Of the directions held, the latest counts, and at once if held that long."""
        shifts = [key for key, button in self._down.items() if button & SHIFTS]
        shifts.sort(key=lambda key: self._since_ms.get(key, inf))
        for key in shifts[:-1]:
            del self._down[key]
        if shifts and self._since_ms.get(shifts[-1], inf) <= held_since_ms:
            self._charged = self._down[shifts[-1]]

    def guard_drop(self, time_ms: float) -> None:
        """A piece has just locked by itself, so a drop press now was meant for that piece."""
        self._last_drop_ms = time_ms

    def mask(self, until_ms: float) -> int:
        """The mask for the tick that takes input up to this time."""
        if not (self._queue or self._down):
            self._last_mask = self._charged = 0
            return 0
        fresh = 0
        rank = -1
        while self._queue and self._queue[0][0] <= until_ms:
            time_ms, key, button = self._queue[0]
            if not button:
                self._down.pop(key, None)
            elif button == HARD and time_ms - self._last_drop_ms < DROP_GUARD_MS:
                pass
            elif _RANK[button] <= rank:
                break  # The tick would act on it before an earlier press.
            elif button & self._last_mask:
                # The engine has to see the button up for a tick before it counts a new press.
                self._down = {k: held for k, held in self._down.items() if held != button}
                break
            else:
                self._down[key] = button
                fresh |= button
                rank = _RANK[button]
                if button == HARD:
                    self._last_drop_ms = time_ms
            self._queue.popleft()
        for button in self._down.values():
            fresh |= button
        self._last_mask = fresh
        charged, self._charged = self._charged, 0
        return fresh | CHARGED if charged and fresh & SHIFTS == charged else fresh
