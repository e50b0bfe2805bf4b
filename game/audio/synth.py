"""Triangle and noise voices under an envelope, as 16-bit mono samples."""

from array import array
from collections.abc import Iterator
from math import exp
from typing import NamedTuple

RATE = 22050
_ATTACK = RATE * 4 // 1000
_DECAY = 3.5
_BLOCK = 700  # Samples between pauses: under a millisecond in the browser.


class Note(NamedTuple):
    hertz: float  # 0 is noise.
    length_ms: int
    start_ms: int = 0


class Sound(NamedTuple):
    peak: float  # Of full scale. No sample goes beyond it.
    notes: tuple[Note, ...]

    @property
    def length_ms(self) -> int:
        return max(note.start_ms + note.length_ms for note in self.notes)


def _noise() -> Iterator[float]:
    """Low-passed, so that a lock is a thud and not a hiss."""
    state, level = 1, 0.0
    while True:
        state = (state * 1103515245 + 12345) & 0x7FFFFFFF
        level += (state / 0x40000000 - 1 - level) * 0.22
        yield level


def _block(note: Note, span: range, count: int, noise: Iterator[float]) -> list[float]:
    """Part of a note. Its envelope rises from zero and falls to exactly zero, so nothing clicks."""
    step, fall, floor = 4 * note.hertz / RATE, -_DECAY / (count - 1), exp(-_DECAY)
    wave = [abs((n * step + 3) % 4 - 2) - 1 if step else next(noise) for n in span]
    return [
        value * (exp(n * fall) - floor) * (n / _ATTACK if n < _ATTACK else 1)
        for n, value in zip(span, wave, strict=True)
    ]


def render(sound: Sound, into: "array[int]") -> Iterator[None]:
    """Append the sound's samples, pausing often so that the work can be spread over frames."""
    mixed = [0.0] * (sound.length_ms * RATE // 1000 + 1)
    noise = _noise()
    for note in sound.notes:
        start, count = note.start_ms * RATE // 1000, note.length_ms * RATE // 1000
        for first in range(0, count, _BLOCK):
            span = range(first, min(count, first + _BLOCK))
            place = slice(start + span.start, start + span.stop)
            mixed[place] = map(float.__add__, mixed[place], _block(note, span, count, noise))
            yield
    gain = sound.peak * 32767 / max(*mixed, -min(mixed))
    for first in range(0, len(mixed), 4 * _BLOCK):
        into.extend([int(value * gain) for value in mixed[first : first + 4 * _BLOCK]])
        yield
