"""The one loop: signals in, ticks, and the changed pixels out, all within one display frame."""

import gc
from functools import partial
from math import inf
from typing import Any

from game.host import open_host
from game.host.base import FONT_FILES, Host, Signal
from game.screens import launch
from game.screens.home import HomeScreen
from game.screens.shell import Shell
from game.view.menus.picture import notice
from game.view.render.canvas import Canvas
from game.view.render.lettering import use_typeface

_NOTHING_TOLD: dict[str, Any] = {"title": "", "note": "", "figures": "", "items": [], "game": None}
_MESSAGE_MS = 3000.0
_MESSAGE_MS_A_LETTER = 60.0


class App:
    def __init__(self, host: Host) -> None:
        use_typeface([host.font_folder / name for name in FONT_FILES])
        self.shell = shell = Shell(host)
        self.canvas = Canvas(shell.viewport.size)
        self._told: dict[str, Any] = {}
        self._message = ""
        self._message_until_ms = 0.0
        shell.start_game = partial(launch.start_game, shell)
        shell.try_handling = partial(launch.try_handling, shell)
        shell.open(HomeScreen(shell))
        launch.open_address(shell)

    def frame(self, now_ms: float, signals: list[Signal]) -> float:
        """Do one frame's work, and say how many ms the next can wait if no signal comes."""
        shell = self.shell
        shell.now_ms, shell.sleep_ms = now_ms, inf
        for raw in signals:
            hints = shell.devices.in_use, shell.devices.labels.changes
            for signal in shell.devices.translate(raw):
                same = hints == (shell.devices.in_use, shell.devices.labels.changes)
                if not (same and shell.screens[-1].takes_quietly(signal)):
                    self._take(signal)
        busy = False
        for screen in shell.screens:
            busy |= screen.keep_up(now_ms)
        busy |= shell.screens[-1].update(now_ms)
        if self._message or shell.messages:
            self._turn_messages(now_ms)
        if shell.stale:
            shell.stale = False
            sprites = shell.screens[-1].sprites()
            if self._message:
                sprites = sprites + notice(self._message, shell.viewport)
            if changed := self.canvas.show(sprites):
                shell.host.present(self.canvas.frame, changed)
            self._narrate()
        if self._message:
            shell.wake_in(self._message_until_ms - now_ms)
        return 0 if busy else shell.sleep_ms

    def _narrate(self) -> None:
        told = _NOTHING_TOLD | self.shell.screens[-1].narration() | {"message": self._message}
        if told != self._told:
            self._told = told
            self.shell.host.narrate(told)

    def _take(self, signal: Signal) -> None:
        shell = self.shell
        for screen in shell.screens:
            screen.overhear(signal)
        if signal.kind == "socket":
            return
        shell.invalidate()  # Both before and after: the signal may use the stage, and outdate it.
        if signal.kind == "motion":
            shell.system_calm = shell.host.reduced_motion
        elif signal.kind == "text":
            launch.take_text(shell, signal.text)
        elif signal.kind == "command":
            launch.obey(shell, signal.code, signal.text)
        elif signal.kind == "notice":
            shell.say(signal.text)
        else:
            shell.screens[-1].signal(signal)
        if signal.kind == "resize" or shell.sharp != shell.settings["sharp"]:
            shell.measure()
            if shell.viewport.size != self.canvas.frame.size:
                self.canvas = Canvas(shell.viewport.size)
        shell.invalidate()

    def _turn_messages(self, now_ms: float) -> None:
        """News replaces what is on show at once; what came in one frame is shown together."""
        waiting = self.shell.messages
        if waiting or now_ms >= self._message_until_ms:
            self._message = " ".join(waiting)
            self._message_until_ms = (
                now_ms + _MESSAGE_MS + _MESSAGE_MS_A_LETTER * len(self._message)
            )
            waiting.clear()
            self.shell.stale = True

    def state(self) -> dict[str, Any]:
        screen = self.shell.screens[-1]
        common = {"screen": screen.name, "paused": False, "view": "neon", "message": self._message}
        return common | screen.state()


async def main() -> None:
    gc.freeze()  # Modules never die, so no collection in play need walk them.
    host = open_host()
    app = App(host)
    host.expose(app.state)
    sleep_ms = 0.0
    while True:
        now_ms, signals = await host.frame(sleep_ms)
        sleep_ms = app.frame(now_ms, signals)
        if signals and any(signal.kind == "quit" for signal in signals):
            return host.close()
