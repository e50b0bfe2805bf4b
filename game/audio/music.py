"""The music: 24 bars in A at 80 beats a minute, as layers of notes for the page to play.

Pitches are MIDI numbers, in which 69 is the A of the effects. Times are in beats.
"""

import json
from collections.abc import Iterator
from typing import NamedTuple

BEATS_A_MINUTE = 80
_CHORD_BEATS = 8

# The bass note, then three for the middle voices. Each lasts two bars.
_CHORDS = (
    (45, 61, 64, 71),
    (42, 61, 64, 69),
    (38, 61, 66, 69),
    (40, 59, 64, 69),
    (42, 57, 64, 68),
    (38, 57, 64, 66),
    (37, 57, 64, 69),
    (40, 59, 64, 68),
    (47, 62, 66, 69),
    (38, 61, 66, 69),
    (42, 61, 64, 69),
    (40, 59, 62, 69),
)
BEATS = _CHORD_BEATS * len(_CHORDS)

# A line for each chord, with a pitch or a rest for each beat. A note rings into the rests after it.
_TUNE = """
    76 .  73 .  71 73 .  .
    .  .  69 71 73 .  76 .
    78 .  .  76 73 .  .  .
    71 .  69 .  71 .  .  .
    81 .  80 .  76 78 .  .
    .  .  76 78 81 .  78 .
    76 .  .  73 69 .  73 .
    71 .  .  .  .  .  68 71
    74 .  73 .  71 .  78 .
    76 .  .  78 73 .  .  .
    .  .  73 76 81 .  76 73
    71 .  .  69 71 .  74 .
"""
_RIPPLE = (1, 2, 3, 2, 1, 3, 2, 3)  # Which voice of the chord, on each half beat of a bar.

Note = tuple[float, float, int, float]  # Its start, length, pitch and share of the layer's peak.


class Layer(NamedTuple):
    wave: str
    peak: float  # Of one note, in full scale.
    attack_s: float
    sustain: float  # The share of its peak that a note falls to.
    notes: list[Note]
    from_depth: int | None  # None is for danger.


def _chords() -> Iterator[tuple[int, tuple[int, ...]]]:
    return ((number * _CHORD_BEATS, chord) for number, chord in enumerate(_CHORDS))


def _tune() -> list[Note]:
    beats = enumerate(_TUNE.split())
    return [(beat, 3, int(word), 1 - beat % 2 / 4) for beat, word in beats if word != "."]


def layers() -> list[Layer]:
    pad: list[Note] = []
    bass: list[Note] = []
    ripple: list[Note] = []
    glints: list[Note] = []
    pulse: list[Note] = []
    for start, chord in _chords():
        pad += [(start, _CHORD_BEATS + 1.5, pitch, 1) for pitch in chord[1:]]
        for beat, length, rise in ((0, 2.5, 0), (2.5, 1.5, 0), (4, 2.5, 0), (7, 1, 12)):
            bass.append((start + beat, length, chord[0] + rise, 1 if length > 2 else 0.7))
        for step, voice in enumerate(_RIPPLE * 2):
            ripple.append((start + step / 2, 0.7, chord[voice], 1 - step % 2 * 0.35))
        for step, beat in enumerate((0.75, 1.5, 2.25, 3.5, 4.75, 5.5, 6.25, 7.5)):
            glints.append((start + beat, 0.5, chord[3 - step % 3] + 24, 1 - step % 4 / 6))
        for beat in range(start, start + _CHORD_BEATS):
            pulse += [(beat, 0.25, chord[0] + 12, 1), (beat + 0.25, 0.3, chord[0] + 12, 0.6)]
    return [
        Layer("triangle", 0.028, 1.4, 0.7, pad, 0),
        Layer("sine", 0.06, 0.012, 0.03, _tune(), 0),
        Layer("triangle", 0.072, 0.025, 0.35, bass, 1),
        Layer("triangle", 0.039, 0.008, 0.08, ripple, 3),
        Layer("sine", 0.02, 0.006, 0.05, glints, 6),
        Layer("triangle", 0.076, 0.01, 0.15, pulse, None),
    ]


_ENTRANCES = [layer.from_depth for layer in layers()]


def layers_for(depth: int, danger: bool) -> list[int]:
    return [
        n for n, first in enumerate(_ENTRANCES) if (danger if first is None else depth >= first)
    ]


def as_json() -> str:
    listed = [layer._asdict() for layer in layers()]
    return json.dumps({"beat_s": 60 / BEATS_A_MINUTE, "beats": BEATS, "layers": listed})
