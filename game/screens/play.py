"""A game being played, with its pause and game-over banners."""

import os
from typing import Any

from game.engine.events import Event
from game.engine.state import PLAYING
from game.host.base import KEYBOARD, Signal
from game.input.bindings import DEFAULTS
from game.input.controls import Controls
from game.modes import CATALOGUE, new_game
from game.play.pacer import Pacer
from game.screens import wording
from game.screens.menu import Menu
from game.screens.request import Request
from game.screens.settings import SettingsScreen
from game.screens.shell import Screen, Shell
from game.store.records import Record
from game.view.canvas import Sprite
from game.view.hud import Readout, Rows
from game.view.page import Item, Page
from game.view.stage import Stage

DEAF_MS = 500.0  # So that a last, late drop does not answer the game-over banner.


class PlayScreen(Screen):
    name = "play"

    def __init__(self, shell: Shell, request: Request) -> None:
        super().__init__(shell)
        self.request = request
        self._link_view = request.view
        self._keys = DEFAULTS["keyboard"]
        self._hover = ""
        self._start()

    @property
    def view(self) -> str:
        return self._link_view or self.shell.view_of(self.request.mode)

    @property
    def _stage(self) -> Stage:
        return self.shell.stage(self.view, self.game.rules)

    def _switch_view(self) -> None:
        self.shell.switch_view(self.request.mode, self.view)
        self._link_view = ""

    def _open_settings(self) -> None:
        self._link_view = ""
        self.shell.open(SettingsScreen(self.shell))

    def _start(self) -> None:
        request = self.request
        seed = int.from_bytes(os.urandom(4)) if request.seed is None else request.seed
        self.game = new_game(request.mode, seed=seed, **request.position, **request.options)
        self._controls = Controls(len(self.game.players))
        self._controls.connect(0, KEYBOARD, self._keys)
        self._pacer: Pacer | None = None
        self._banner: Menu | None = None
        self._ended_ms = 0.0
        self._is_best = False
        self.paused = False
        self._stage.reset()
        if self.game.status != PLAYING:
            self._finish()

    def restart(self) -> None:
        self._record()
        self._start()

    def _leave(self) -> None:
        self._record()
        self.shell.go_home()

    def _record(self) -> bool:
        player = self.game.players[0]
        record = Record(
            by="score",
            score=player.score,
            ticks=self.game.tick,
            lines=player.lines,
            pieces=player.pieces,
        )
        category = self.request.category
        return bool(category) and self.shell.records.offer(category, record)

    def pause(self) -> None:
        if self.game.status == PLAYING and not self.paused:
            self.paused = True
            self._stage.reset()
            self._controls.release_all()
            self._banner = Menu(self.shell, self._pause_page, self.resume)

    def resume(self) -> None:
        if self.paused:
            self.paused = False
            self._banner = self._pacer = None

    def _finish(self) -> None:
        self._ended_ms = self.shell.now_ms
        self._is_best = self._record()
        self._banner = Menu(self.shell, self._end_page, self._leave)

    def _key(self, action: str) -> str:
        return wording.key_for(action, self._keys, self.shell.labels)

    def _pause_page(self) -> Page:
        items = [
            Item("Resume", self.resume),
            Item("Restart", self.restart, beside=True),
            Item("Settings", self._open_settings),
            Item("Main menu", self._leave, beside=True),
        ]
        return Page(f"PAUSED — Press {self._key('pause')} to resume", items, style="banner")

    def _end_page(self) -> Page:
        score = f"Score {wording.number(self.game.players[0].score)}"
        items = [Item("Play again", self.restart), Item("Main menu", self._leave, beside=True)]
        title = f"GAME OVER — Press {self._key('restart')} to restart"
        return Page(
            title, items, f"{score} • New best!" if self._is_best else score, style="banner"
        )

    def signal(self, signal: Signal) -> None:
        if signal.kind in ("blur", "hide", "quit"):
            self.pause()
            if signal.kind != "blur":
                self._record()
        if self._command(signal) or self._click(signal):
            return
        if self._banner:
            if self._banner_hears(signal):
                self._banner.signal(signal)
        elif signal.kind == "down":
            self._controls.press(signal.time_ms, signal.device, signal.code)
        elif signal.kind == "up":
            self._controls.release(signal.time_ms, signal.device, signal.code)

    def _banner_hears(self, signal: Signal) -> bool:
        if signal.kind != "down":
            return True
        if signal.code == "Space" and (self.paused or self.request.mode != "classic"):
            return False  # It is the drop key, and may come by habit.
        return self.paused or signal.code == "Escape" or signal.time_ms > self._ended_ms + DEAF_MS

    def _command(self, signal: Signal) -> bool:
        action = self._controls.action(signal.device, signal.code) if signal.kind == "down" else ""
        return self._do(action)

    def _do(self, action: str) -> bool:
        if action == "restart":
            self.restart()
        elif action == "view":
            self._switch_view()
        elif action == "mute":
            self.shell.settings["muted"] = not self.shell.settings["muted"]
        elif action == "pause" and self.paused:
            self.resume()
        elif action == "pause" and self.game.status == PLAYING:
            self.pause()
        else:
            return False
        return True

    def _click(self, signal: Signal) -> bool:
        if signal.kind not in ("move", "press"):
            return False
        buttons = self._stage.hud.buttons.items()
        under = next((name for name, rect in buttons if rect.collidepoint(signal.x, signal.y)), "")
        self._hover = under if signal.device == "mouse" else ""
        self.shell.host.point(bool(under))
        if under and signal.kind == "press":
            self._do(under)
        return bool(under)

    def update(self, now_ms: float) -> bool:
        shell, stage = self.shell, self._stage
        shell.stale |= stage.advance(now_ms)
        if self._banner:
            return self._banner.update(now_ms) or stage.busy
        self._pacer = self._pacer or Pacer(now_ms)
        for deadline_ms in self._pacer.due(now_ms):
            pieces = [player.piece for player in self.game.players]
            events = self.game.step(*[seat.mask(deadline_ms) for seat in self._controls.seats])
            if events or pieces != [player.piece for player in self.game.players]:
                shell.stale = True
                stage.notice(events, now_ms)
                shell.speaker.notice(events, now_ms)
                self._notice(events, min(deadline_ms, now_ms))
        if not shell.stale:
            stage.do_chore()
            shell.speaker.do_chore()
        return True

    def _notice(self, events: list[Event], time_ms: float) -> None:
        dropped = {event.seat for event in events if event.kind == "drop"}
        for event in events:
            if event.kind == "lock" and event.seat not in dropped:
                self._controls.seats[event.seat].guard_drop(time_ms)
            elif event.kind == "end":
                self._finish()

    def _readout(self) -> Readout:
        player = self.game.players[0]
        best = self.shell.records.best(self.request.category)
        rows: Rows = (
            ("Score", wording.number(player.score)),
            ("Level", str(player.level)),
            ("Lines", str(player.lines)),
        )
        if self.view == "neon":
            rows += (("Next", " ".join(player.queue[:5])), ("Hold", player.hold or "—"))
        else:
            rows += (("Best", wording.number(max(player.score, best["score"] if best else 0))),)
        labels = self.shell.labels
        hint, keys = wording.hint(self._keys, labels), wording.key_list(self._keys, labels)
        title = CATALOGUE[self.request.mode].title
        return Readout(title, rows, hint, keys, self.paused, self._hover)

    def sprites(self) -> list[Sprite]:
        sprites = self._stage.sprites(
            self.game, self._readout(), self.shell.now_ms, bool(self._banner)
        )
        return sprites + self._banner.sprites() if self._banner else sprites

    def state(self) -> dict[str, Any]:
        state = self.game.describe() | {"paused": self.paused, "view": self.view}
        state["checksum"] = self.game.checksum()
        readout = self._readout()
        state["hud"] = {"title": readout.title, "rows": readout.rows, "hint": readout.hint}
        places = self._stage.hud.buttons | {"well": self._stage.layout.bays[0].well}
        density = self.shell.viewport.density
        state["boxes"] = {name: [v / density for v in rect] for name, rect in places.items()}
        return state | {"menu": self._banner.state()} if self._banner else state
