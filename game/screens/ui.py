"""What any screen stands on: the time, the window, the devices, and ways to answer the player."""

from math import inf
from typing import NamedTuple

from game.audio.speaker import Speaker
from game.host.base import Display
from game.input.devices import Devices
from game.screens.routes import Route
from game.store.settings import Settings
from game.view.render.viewport import Viewport

_LEAST_CSS = 290
_MUSIC_LEVEL = 60


class Open(NamedTuple):
    route: Route
    over: object = None  # A screen. Any that cover it are closed first.


class Replace(NamedTuple):
    route: Route | None


class Close(NamedTuple):
    """The top screen."""


class Ui:
    def __init__(
        self, display: Display, devices: Devices, speaker: Speaker, settings: Settings
    ) -> None:
        self.display = display
        self.devices = devices
        self._speaker = speaker
        self._settings = settings
        self.steps: list[Open | Replace | Close] = []  # For the navigator, once the screen is done.
        self.messages: list[str] = []  # Waiting to be shown, oldest first.
        self.hushed = False  # By an embedding page, which may not change the saved settings.
        self.music_is_asked_for = not display.is_embedded  # Otherwise by its page, or the player.
        self._loudness_from: object = None
        self.now_ms = 0.0
        self.sleep_ms = inf  # How long the next frame can wait, if no screen is busy.
        self.epoch = 0  # Goes up with anything that could change a setting, a size or a screen.
        self.stale = True  # Whether the picture has to be described again.
        self.measure()

    def open(self, route: Route, over: object = None) -> None:
        self.steps.append(Open(route, over))

    def replace(self, route: Route | None = None) -> None:
        """Close all but home, then open this. A game that is closed waits there to be continued."""
        self.steps.append(Replace(route))

    def close(self) -> None:
        self.steps.append(Close())

    def measure(self) -> None:
        """In a window too small for any layout, everything shrinks instead."""
        self.sharp = self._settings["sharp"]
        self.system_calm = self.display.reduced_motion
        window = self.display.window(self.sharp)
        self.css_pixel = window.density
        density = min(window.density, window.width / _LEAST_CSS, window.height / _LEAST_CSS)
        self.viewport = Viewport(window.width, window.height, density, window.insets)

    def invalidate(self) -> None:
        self.epoch += 1
        self.stale = True

    def wake_in(self, milliseconds: float) -> None:
        self.sleep_ms = max(0, min(self.sleep_ms, milliseconds))

    def say(self, message: str) -> None:
        if message not in self.messages:
            self.messages.append(message)
        self.stale = True

    @property
    def speaker(self) -> Speaker:
        settings = self._settings
        if (given := (self.hushed, settings.values)) != self._loudness_from:
            loudness = 0 if self.hushed or settings["muted"] else settings["volume"] / 100
            self._speaker.volume = loudness**1.5  # So that equal steps sound about equal.
            self._loudness_from = given
        return self._speaker

    @property
    def music_level(self) -> int:
        """Until the player sets it, there is none for one who has turned the sound right down."""
        level: int | None = self._settings["music"]
        usual = _MUSIC_LEVEL * (self.music_is_asked_for and self._settings["volume"] > 0)
        return 0 if self._settings["muted"] else usual if level is None else level

    def accompany(self, tension: tuple[int, bool] | None) -> None:
        loudness = self.music_level / 100 * (self.display.has_music and not self.hushed)
        self._speaker.accompany(tension, loudness**1.5)

    def sound(self, name: str) -> None:
        self.speaker.play(name, self.now_ms)
