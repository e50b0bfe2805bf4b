"""One seat's buttons, a byte a tick, and their short form.

The short form has a byte for each button that goes down or up: the top five bits are the ticks
since the last change and the low three say which button. Top bits of 31 make the byte a wait
of 31 ticks, times one more than its low three bits.
"""

import re

_WAIT = 31
_RUN = re.compile(rb"(.)\1*", re.DOTALL)


class Tape:
    def __init__(self, masks: bytes = b"") -> None:
        self.masks = bytearray(masks)
        self._packed = bytearray()
        self._packed_ticks = 0
        self._last_change = 0
        self._last_mask = 0

    def packed(self) -> bytes:
        """Packs only the ticks added since it was last asked, so a long game saves as quickly."""
        runs = [(run.start(), run[1][0]) for run in _RUN.finditer(self.masks, self._packed_ticks)]
        for tick, mask in runs:
            for button in range(8):
                if (mask ^ self._last_mask) >> button & 1:
                    self._change(tick, button)
            self._last_mask = mask
        self._packed_ticks = len(self.masks)
        return bytes(self._packed)

    def _change(self, tick: int, button: int) -> None:
        waits, ticks = divmod(tick - self._last_change, _WAIT)
        while waits:
            self._packed.append(_WAIT << 3 | min(waits, 8) - 1)
            waits -= min(waits, 8)
        self._packed.append(ticks << 3 | button)
        self._last_change = tick


def unpack(packed: bytes, ticks: int) -> bytes:
    masks = bytearray()
    mask = 0
    for byte in packed:
        gap, button = byte >> 3, byte & 7
        masks += bytes([mask]) * (gap * (button + 1) if gap == _WAIT else gap)
        if len(masks) >= ticks:
            raise ValueError("it has more buttons than ticks")
        if gap != _WAIT:
            mask ^= 1 << button
    return bytes(masks) + bytes([mask]) * (ticks - len(masks))
