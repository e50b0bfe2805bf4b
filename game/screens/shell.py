"""What every screen shares, and the stack of screens itself."""

import gc
from collections.abc import Callable
from typing import Any

from game.audio.speaker import Speaker
from game.engine.rules import Rules
from game.host.base import Host, Signal
from game.play.match import Match
from game.screens.devices import Devices
from game.screens.request import Request
from game.store.library import Library
from game.store.records import Records
from game.store.settings import Settings
from game.store.shelf import Shelf
from game.view.canvas import Sprite
from game.view.layout import Viewport
from game.view.stage import Stage


class Screen:
    name = ""

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell

    def signal(self, signal: Signal) -> None:
        """Take something from outside."""

    def update(self, now_ms: float) -> bool:
        """Advance to this frame. True to ask for another even if no signal comes."""
        return False

    def sprites(self) -> list[Sprite]:
        raise NotImplementedError

    def abandon(self) -> None:
        """The player is leaving this screen for good."""

    def state(self) -> dict[str, Any]:
        """What this screen adds to `window.tetraglow.state()`."""
        return {}


class Shell:
    # The app sets these. Games open menus and menus open games, so one side has to be handed in.
    start_game: Callable[[Request, Match | None], None]
    try_handling: Callable[[int], None]

    def __init__(self, host: Host) -> None:
        self.host = host
        self.viewport = Viewport(*host.window())
        self.shelf = Shelf(host.storage)
        self.records = Records(self.shelf)
        self.settings = Settings(self.shelf)
        self._speaker = Speaker(host)
        self._stage: tuple[object, Stage] | None = None
        self.library = Library(self.shelf, self.records)
        self.devices = Devices(self.settings)
        self.screens: list[Screen] = []
        self.messages = self.shelf.notices  # Waiting to be shown, oldest first.
        self.system_calm = host.reduced_motion
        self.now_ms = 0.0
        self.stale = True  # Whether the picture has to be described again.

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)
        self.stale = True

    def back(self) -> None:
        if len(self.screens) > 1:
            self.screens.pop()
            self.stale = True

    def go_home(self) -> None:
        while len(self.screens) > 1:
            self.screens.pop().abandon()
        self.stale = True

    def say(self, message: str) -> None:
        if message not in self.messages:
            self.messages.append(message)
        self.stale = True

    @property
    def speaker(self) -> Speaker:
        loudness = 0 if self.settings["muted"] else self.settings["volume"] / 100
        self._speaker.volume = loudness**1.5  # So that equal steps sound about equal.
        return self._speaker

    def sound(self, name: str) -> None:
        self.speaker.play(name, self.now_ms)

    def view_of(self, mode: str) -> str:
        return str(self.settings[f"view.{mode}"] or ("flat" if mode == "classic" else "neon"))

    def switch_view(self, mode: str, shown: str) -> None:
        self.settings[f"view.{mode}"] = "flat" if shown == "neon" else "neon"

    def stage(self, view: str, rules: Rules, dock_rows: float) -> Stage:
        """The one stage. It is kept from game to game for as long as it fits."""
        motion = self.settings["motion"]
        calm = motion == "calm" or (motion == "system" and self.system_calm)
        key = (view, self.viewport, rules.mode, rules.goal_level, calm, dock_rows)
        if not self._stage or self._stage[0] != key:
            self._stage = None
            gc.collect()  # The old one holds many megabytes, in cycles that are seldom swept.
            self._stage = (key, Stage(view, self.viewport, rules, calm, dock_rows))
            self.stale = True
        return self._stage[1]
