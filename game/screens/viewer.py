"""Watching a replay: pause, seek, speed, single steps, and taking over."""

from typing import Any

from pygame import Rect

from game.engine.game import Game
from game.engine.rules import TICKS_PER_SECOND
from game.host.base import KEYBOARD, Signal
from game.match.pacer import TICK_MS
from game.match.replay.format import Replay, clock
from game.match.replay.playback import Playback
from game.modes import CATALOGUE
from game.screens.board import BoardScreen
from game.screens.figures import live_rows
from game.screens.menu import Menu
from game.screens.request import Request
from game.screens.sharing import share_items
from game.screens.shell import Shell
from game.view.board import dock
from game.view.board.hud import Readout
from game.view.menus.page import Item, Page
from game.view.render.canvas import Sprite

SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
_JUMP_TICKS = 5 * TICKS_PER_SECOND
_READ_TICKS = 150  # A frame, when idle; ten times that while a seek is waiting.
_KEYS = {
    "pause": "Space KeyP Button2 Button9",
    "restart": "KeyR Home",
    "step back": "Comma Button4",
    "step": "Period Button5",
    "view": "KeyV",
    "mute": "KeyM",
}
_ACTION_OF = {code: action for action, codes in _KEYS.items() for code in codes.split()}
_HINTS = {
    KEYBOARD: (
        "Space pause • Left/Right seek • Up/Down speed • Comma/Period step • Enter more • Esc back"
    ),
    "touch": "Replay • Drag the bar to seek",
}
_PAD_HINT = "X pause • Left/Right seek • Up/Down speed • LB/RB step • A more • B back"


class ViewerScreen(BoardScreen):
    name = "replay"

    def __init__(self, shell: Shell, replay: Replay) -> None:
        super().__init__(shell)
        self._playback = Playback(replay)
        self._speed: float = 1
        self._owed_ticks = 0.0
        self._last_ms: float | None = None
        self._wanted: int | None = None  # A tick that has not been read yet.
        self._dragging = False

    @property
    def game(self) -> Game:
        return self._playback.game

    @property
    def dock_rows(self) -> float:
        return 2

    def buttons(self) -> dict[str, Rect]:
        area = self.stage.layout.dock
        roomy = area.width >= 5 * self.shell.viewport.target  # Otherwise the HUD's Pause must do.
        rows = [["seek"], ["step back", *["play"] * roomy, "step", "speed", "choose"]]
        return super().buttons() | ({} if self.banner else dock.grid(area, rows))

    def seek(self, tick: int) -> None:
        tick = max(0, min(tick, self._playback.replay.ticks))
        self._wanted = None if self._playback.seek(tick) else tick
        self.stage.reset()
        self.shell.stale = True

    def do(self, action: str) -> bool:
        tick, place = self._wanted or self.game.tick, SPEEDS.index(self._speed)
        steps = {"step": 1, "step back": -1}
        jumps = {"right": _JUMP_TICKS, "left": -_JUMP_TICKS, "restart": -tick}
        speeds = {"up": min(place + 1, len(SPEEDS) - 1), "down": max(0, place - 1)}
        speeds["speed"] = (place + 1) % len(SPEEDS)
        if action in steps or action in jumps:
            self.paused |= action in steps
            self.seek(tick + (steps | jumps)[action])
        elif action in speeds:
            self._speed = SPEEDS[speeds[action]]
        elif action in ("pause", "play"):
            self.paused, self.banner = not self.paused, None
            if not self.paused and tick == self._playback.replay.ticks:
                self.seek(0)
        elif action == "choose":
            self.paused, self.banner = True, Menu(self.shell, self._more, self._close_banner)
        elif action == "back":
            self.shell.back()
        self._dragging = action == "seek"
        return super().do(action)

    def _close_banner(self) -> None:
        self.banner = None

    def _more(self) -> Page:
        replay = self._playback.replay
        items = [
            Item("Play on from here", self._take_over),
            *share_items(self.shell, lambda: replay),
            Item("Keep watching", lambda: self.do("play")),
            Item("Close replay", self.shell.back, beside=True),
        ]
        return Page("REPLAY", items, "A game that you take over sets no record.", style="banner")

    def _take_over(self) -> None:
        request = Request.resuming(self._playback.replay.setup, {})
        self.shell.start_game(request, self._playback.take_over())

    def signal(self, signal: Signal) -> None:
        if signal.kind == "hide":
            self.paused = True
        if not self.clicked(signal) and self.banner:
            self.banner.signal(signal)
        elif signal.kind == "down":
            self.do(_ACTION_OF.get(signal.code) or self.shell.devices.move_for(signal))
        elif signal.kind == "release":
            self._dragging = False
        elif self._dragging and signal.kind in ("press", "move"):
            track = dock.seek_track(self.buttons()["seek"])
            self.seek(round((signal.x - track.left) / track.width * self._playback.replay.ticks))

    def update(self, now_ms: float) -> bool:
        playback = self._playback
        try:
            playback.read_ahead(_READ_TICKS * (1 if self._wanted is None else 10))
        except ValueError as error:
            self.shell.back()
            self.shell.say(f"That replay is damaged: {error}.")
            return True
        if self._wanted is not None:
            self.seek(self._wanted)
        self.shell.stale |= self.stage.advance(now_ms)
        running = not (self.paused or self._dragging) and self._wanted is None
        if running and self._last_ms is not None:
            self._play(min(now_ms - self._last_ms, 100) / TICK_MS * self._speed)
        self._last_ms = now_ms if running else None
        repeating = bool(self.banner and self.banner.update(now_ms))
        return running or repeating or self.stage.busy or not playback.is_read

    def _play(self, ticks: float) -> None:
        self._owed_ticks += ticks
        whole = round(self._owed_ticks)
        self._owed_ticks -= whole
        self.do_chores()
        for _ in range(whole):
            self.feel(self._playback.step(), audible=self._speed <= 1)
        self.paused = self.game.tick >= self._playback.replay.ticks
        self.shell.stale |= self.paused

    def readout(self) -> Readout:
        game = self.game
        rows = live_rows(game, self._playback.statistics, False, None)
        rows = tuple(row for row in rows if row[0] != "Best")
        length = ("Length", clock(self._playback.replay.ticks))
        hint = _HINTS.get(self.shell.devices.in_use, _PAD_HINT)
        keys = tuple(
            (part.rpartition(" ")[2].title(), part.rpartition(" ")[0]) for part in hint.split(" • ")
        )
        names = (("1P", ""), ("2P", "")) if len(game.players) > 1 else ()
        title = f"{CATALOGUE[game.rules.mode].title} replay"
        return Readout(
            title,
            (*rows, length),
            hint,
            keys * (len(keys) > 1),
            self.paused,
            self.hover,
            names,
            ghost=game.rules.hold or self.shell.settings["ghost"],
        )

    def extras(self) -> list[Sprite]:
        places = self.buttons()
        faces = {
            "step back": "step back",
            "play": "play" if self.paused else "pause",
            "step": "step",
        }
        faces |= {"speed": f"{self._speed:g}×", "choose": "menu"}
        share = self.game.tick / max(1, self._playback.replay.ticks)
        sprites = dock.buttons(places, faces, [self.hover], self.stage.layout.unit)
        return sprites + dock.seek_bar(places["seek"], share)

    def state(self) -> dict[str, Any]:
        return super().state() | {"speed": self._speed, "length": self._playback.replay.ticks}
