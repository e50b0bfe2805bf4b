"""One seat's buttons, a mask a tick, and their short form.

The short form has a byte for each button that goes down or up: the top five bits are the ticks
since the last change and the low three say which button. Top bits of 31 make the byte a wait
of 31 ticks, times one more than its low three bits. Button 0 changing twice in one tick, which is
no change at all, marks that tick as charged.
"""

from collections.abc import Iterable
from itertools import groupby

from game.engine.buttons import ALL, CHARGED

_WAIT = 31
_MARK = 0


class Tape:
    def __init__(self, masks: Iterable[int] = ()) -> None:
        self.masks = list(masks)
        self._packed = bytearray()
        self._packed_ticks = 0
        self._last_change = 0
        self._last_mask = 0

    def packed(self) -> bytes:
        """Packs only the ticks added since it was last asked, so a long game saves as quickly."""
        for mask, run in groupby(self.masks[self._packed_ticks :]):
            first = self._packed_ticks
            self._packed_ticks += len(list(run))
            for button in range(8):
                if (mask ^ self._last_mask) >> button & 1:
                    self._change(first, button)
            for tick in range(first, self._packed_ticks) if mask & CHARGED else ():
                self._change(tick, _MARK)
                self._change(tick, _MARK)
            self._last_mask = mask
        return bytes(self._packed)

    def _change(self, tick: int, button: int) -> None:
        waits, ticks = divmod(tick - self._last_change, _WAIT)
        while waits:
            self._packed.append(_WAIT << 3 | min(waits, 8) - 1)
            waits -= min(waits, 8)
        self._packed.append(ticks << 3 | button)
        self._last_change = tick


def unpack(packed: bytes, ticks: int) -> list[int]:
    masks: list[int] = []
    mask, changed = 0, None
    for byte in packed:
        gap, button = byte >> 3, byte & 7
        mask = _hold(masks, mask, gap * (button + 1) if gap == _WAIT else gap)
        if len(masks) >= ticks:
            raise ValueError("it has more buttons than ticks")
        if gap != _WAIT:
            mask ^= 1 << button
        mask |= CHARGED * (byte == _MARK == changed)
        changed = None if gap == _WAIT else button
    _hold(masks, mask, ticks - len(masks))
    return masks


def _hold(masks: list[int], mask: int, ticks: int) -> int:
    """A mark lasts one tick."""
    if not ticks:
        return mask
    masks.append(mask)
    masks += [mask & ALL] * (ticks - 1)
    return mask & ALL
