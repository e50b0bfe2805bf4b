"""What every screen shares, and the stack of screens itself."""

import gc
from collections.abc import Callable
from math import inf
from typing import Any

from game.audio.speaker import Speaker
from game.engine.rules import Rules
from game.host.base import Host, Signal
from game.match.match import Match
from game.screens.devices import Devices
from game.screens.request import Request
from game.store.library import Library
from game.store.records import Records
from game.store.settings import Settings
from game.store.storage import Storage
from game.view.board.stage import Stage, Style
from game.view.looks.skin import Skin
from game.view.render.canvas import Sprite
from game.view.render.viewport import Viewport

_LEAST_CSS = 290


class Screen:
    name = ""

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell

    def signal(self, signal: Signal) -> None:
        """Take something from outside."""

    def takes_quietly(self, signal: Signal) -> bool:
        """Take a signal that changes nothing on screen by itself. False if it is not such a one."""
        return False

    def update(self, now_ms: float) -> bool:
        """Advance to this frame. True to ask for another even if no signal comes."""
        return False

    def overhear(self, signal: Signal) -> None:
        """Like `signal`, but also while another screen is on top."""

    def keep_up(self, now_ms: float) -> bool:
        """Like `update`, but also while another screen is on top."""
        return False

    def sprites(self) -> list[Sprite]:
        raise NotImplementedError

    def abandon(self) -> None:
        """The player is leaving this screen for good."""

    def narration(self) -> dict[str, Any]:
        """What is on screen in words: any of `title`, `note`, `figures`, `items` and `selected`."""
        return {}

    def state(self) -> dict[str, Any]:
        """What this screen adds to `window.tetraglow.state()`."""
        return {}


class Shell:
    # The app sets these. Games open menus and menus open games, so one side has to be handed in.
    start_game: Callable[[Request, Match | None], None]
    try_handling: Callable[[int], None]

    def __init__(self, host: Host) -> None:
        self.host = host
        self.storage = Storage(host.storage)
        self.records = Records(self.storage)
        self.settings = Settings(self.storage)
        self.measure()
        self._speaker = Speaker(host)
        self._stage: tuple[object, Stage] | None = None
        self.library = Library(self.storage, self.records)
        self.devices = Devices(self.settings, host.by_touch)
        self.screens: list[Screen] = []
        self.messages = self.storage.notices  # Waiting to be shown, oldest first.
        self.system_calm = host.reduced_motion
        self.hushed = False  # By an embedding page, which may not change the saved settings.
        self.sleep_ms = inf  # How long the next frame can wait, if no screen is busy.
        self.now_ms = 0.0
        self.epoch = 0  # Goes up with anything that could change a setting, a size or a screen.
        self.stale = True  # Whether the picture has to be described again.

    def measure(self) -> None:
        """In a window too small for any layout, everything shrinks instead."""
        self.sharp = self.settings["sharp"]
        window = self.host.window(self.sharp)
        self.css_pixel = window.density
        density = min(window.density, window.width / _LEAST_CSS, window.height / _LEAST_CSS)
        self.viewport = Viewport(window.width, window.height, density, window.insets)

    def invalidate(self) -> None:
        self.epoch += 1
        self.stale = True

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)
        self.invalidate()

    def back(self) -> None:
        if len(self.screens) > 1:
            self.screens.pop()
            self.invalidate()

    def go_home(self) -> None:
        while len(self.screens) > 1:
            self.screens.pop().abandon()
        self.invalidate()

    def wake_in(self, milliseconds: float) -> None:
        self.sleep_ms = max(0, min(self.sleep_ms, milliseconds))

    def say(self, message: str) -> None:
        if message not in self.messages:
            self.messages.append(message)
        self.stale = True

    @property
    def speaker(self) -> Speaker:
        loudness = 0 if self.hushed or self.settings["muted"] else self.settings["volume"] / 100
        self._speaker.volume = loudness**1.5  # So that equal steps sound about equal.
        return self._speaker

    def sound(self, name: str) -> None:
        self.speaker.play(name, self.now_ms)

    def view_of(self, mode: str) -> str:
        return str(self.settings[f"view.{mode}"] or ("flat" if mode == "classic" else "neon"))

    def switch_view(self, mode: str, shown: str) -> None:
        self.settings[f"view.{mode}"] = "flat" if shown == "neon" else "neon"

    def stage(self, view: str, rules: Rules, dock_rows: float, focus: int | None) -> Stage:
        """The one stage. It is kept from game to game for as long as it fits."""
        motion = self.settings["motion"]
        calm = motion == "calm" or (motion == "system" and self.system_calm)
        skin = Skin(self.settings["colourblind"], self.settings["patterns"])
        style = Style(view, calm, skin, dock_rows, focus)
        key = (style, self.viewport, rules.mode, rules.goal_level)
        if not self._stage or self._stage[0] != key:
            self._stage = None
            gc.collect()  # The old one holds many megabytes, in cycles that are seldom swept.
            self._stage = (key, Stage(self.viewport, rules, style))
            self.stale = True
        return self._stage[1]
