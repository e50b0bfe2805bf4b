"""Watching a replay: play, and seek from the nearest keyframe."""

from game.engine.events import Event
from game.match.match import Match, Moment
from game.match.replay.formats import Replay

KEYFRAME_TICKS = 240


class Playback:
    """A replay that can be played and sought in.

    `match` runs ahead through the replay once, as `read_ahead` is called, and leaves keyframes
    behind. `game` and `statistics` are what the viewer shows, and are moved by `step` and `seek`.
    """

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.match = Match(replay.setup)
        self._masks = replay.masks()
        self._keyframes = [self.match.moment()]
        self._read = 0
        self.game, self.statistics = self.match.moment()

    @property
    def is_read(self) -> bool:
        """Whether `read_ahead` has reached the end of the replay."""
        return self._read == self.replay.ticks

    def _buttons(self, tick: int) -> list[int]:
        return [masks[tick] for masks in self._masks]

    def read_ahead(self, ticks: int) -> None:
        """Read up to `ticks` more ticks. Raises ValueError at an end with the wrong checksum."""
        if self.is_read:
            return
        for _ in range(min(ticks, self.replay.ticks - self._read)):
            self.match.step(self._buttons(self._read))
            self._read += 1
            if self._read % KEYFRAME_TICKS == 0:
                self._keyframes.append(self.match.moment())
        if self.is_read:
            self.match.confirm(self.replay)

    def step(self) -> list[Event]:
        """Advance the shown game by one tick, and return its events. There are none at the end."""
        if self.game.tick >= self.replay.ticks:
            return []
        events = self.game.step_recorded(self._buttons(self.game.tick))
        for event in events:
            if event.kind != "lock":  # A lock is judged by its presses, which are not counted here.
                self.statistics[event.seat].notice(event)
        return events

    def seek(self, tick: int) -> bool:
        """Go to `tick`, or as near as has been read. Return False if more must be read first."""
        reachable = max(0, min(tick, self._read))
        keyframe: Moment = self._keyframes[reachable // KEYFRAME_TICKS]
        self.game = keyframe.game.copy()
        self.statistics = [counts.copy() for counts in keyframe.statistics]
        for _ in range(reachable - self.game.tick):
            self.step()
        return tick <= self._read or self.is_read
