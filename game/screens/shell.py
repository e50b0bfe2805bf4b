"""What every screen shares, and the stack of screens itself."""

from typing import Any

from game.host.base import Host, Signal
from game.input.labels import Labels
from game.store.records import Records
from game.store.shelf import Shelf
from game.view.canvas import Sprite
from game.view.layout import Viewport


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

    def state(self) -> dict[str, Any]:
        """What this screen adds to `window.tetraglow.state()`."""
        return {}


class Shell:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.viewport = Viewport(*host.window())
        self.shelf = Shelf(host.storage)
        self.records = Records(self.shelf)
        self.labels = Labels()
        self.screens: list[Screen] = []
        self.messages = self.shelf.notices  # Waiting to be shown, oldest first.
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
        del self.screens[1:]
        self.stale = True

    def say(self, message: str) -> None:
        if message not in self.messages:
            self.messages.append(message)
        self.stale = True
