"""Decides what sounds, and hands it to whatever plays it."""

from collections.abc import Sequence
from typing import Protocol

from game.audio.sounds import SOUNDS, sounds_for
from game.audio.synth import Sound
from game.engine.events import Event

MUSIC_PEAK = 0.25  # Of full scale. The effects leave it that much.
_CLOSEST_MS = 25.0
_LATENCY_MS = 30.0  # A sound may start, and so end, this much later than it was asked for.


class Output(Protocol):
    def load_sound(self, name: str, sound: Sound) -> None: ...
    def play_sound(self, name: str, volume: float) -> None: ...
    def load_music(self, score: str) -> None: ...
    def play_music(self, layers: Sequence[int], volume: float) -> None: ...


class Speaker:
    def __init__(self, output: Output) -> None:
        self._output = output
        self._loaded: set[str] = set()
        self._sounding: list[tuple[float, float, str]] = []  # Start, end and name.
        self._has_score = False
        self._music: object = None
        self.volume = 1.0

    def accompany(self, tension: tuple[int, bool] | None, volume: float) -> None:
        """Play the music for a game's depth and danger, or stop it."""
        wanted = (tension, volume) if tension and volume else None
        if wanted == self._music:
            return
        from game.audio import music  # A menu, or a game with no sound, never needs it.

        if not self._has_score:
            self._has_score = True
            self._output.load_music(music.as_json())
        self._music = wanted
        self._output.play_music(*(music.layers_for(*wanted[0]), volume) if wanted else ((), 0))

    def notice(self, events: list[Event], now_ms: float) -> None:
        for event in reversed(events):  # The last are the weightiest, so they get room first.
            for name in filter(SOUNDS.__contains__, sounds_for(event)):
                self.play(name, now_ms)

    def play(self, name: str, now_ms: float) -> None:
        """Play a sound, unless it has just begun or the peaks together could clip."""
        self._sounding = [entry for entry in self._sounding if entry[1] > now_ms]
        sound = SOUNDS[name]
        load = sum(SOUNDS[other].peak for _, _, other in self._sounding)
        again = any(n == name and now_ms - start < _CLOSEST_MS for start, _, n in self._sounding)
        if not self.volume or again or load + sound.peak > 1 - MUSIC_PEAK:
            return
        if name not in self._loaded:
            self._loaded.add(name)
            self._output.load_sound(name, sound)
        self._sounding.append((now_ms, now_ms + sound.length_ms + _LATENCY_MS, name))
        self._output.play_sound(name, self.volume)
