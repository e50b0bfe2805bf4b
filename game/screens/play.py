"""A game being played, with its countdown and its pause and game-over banners."""

import os
from itertools import count
from math import inf
from typing import Any

from pygame import Rect

from game.engine.events import Event
from game.engine.game import Game
from game.engine.state import LOST, PLAYING
from game.host.base import Signal
from game.match.match import Match
from game.match.pacer import Pacer
from game.match.setup import Setup
from game.modes import CATALOGUE
from game.screens import banners
from game.screens.board import BoardScreen
from game.screens.countdown import Countdown
from game.screens.figures import live_rows
from game.screens.menu import Menu
from game.screens.outcome import Keeper, is_timed, summary
from game.screens.request import COMPUTER, Request
from game.screens.results import ResultsScreen
from game.screens.seating import Seating, name_of
from game.screens.settings import SettingsScreen
from game.screens.shell import Shell
from game.screens.touch import DOCK_ROWS
from game.view.board.hud import Readout
from game.view.menus.page import Item, Page
from game.view.render.canvas import Sprite

DEAF_MS = 500.0  # So that a last, late drop does not answer the game-over banner.
_ROUNDS = count()  # Tells one game from the next for an embedding page.
_CLOCK_TICKS = 6  # The running clock shows tenths.


class PlayScreen(BoardScreen):
    name = "play"

    def __init__(self, shell: Shell, request: Request) -> None:
        super().__init__(shell, request.view)
        self.request = request

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def dock_rows(self) -> float:
        return DOCK_ROWS if self.seating.touch.has_buttons else 0

    def new_match(self) -> Match:
        request = self.request
        seed = int.from_bytes(os.urandom(4)) if request.seed is None else request.seed
        people = [seat for seat, who in enumerate(request.seats) if who != COMPUTER]
        handling = tuple(
            self.shell.settings.handling(people.index(seat) + 1 if seat in people else 0)
            for seat in range(len(request.seats))
        )
        return Match(Setup(request.mode, seed, request.options, request.position, handling))

    def begin(self, match: Match, ranked: bool = True, countdown: bool = False) -> None:
        self.match = match
        self.keeper = Keeper(self.shell, self.request, match, ranked)
        self.seating = Seating(self.shell, self.request, match.game)
        self.focus = self.seating.focus
        self._round = next(_ROUNDS)
        self.pacer: Pacer | None = None
        self.banner, self.paused, self.note = None, False, ""
        against_the_clock = is_timed(match.game) or match.game.rules.goal_ticks > 0
        self.countdown = Countdown(self.shell) if countdown and against_the_clock else None
        self._shown: object = None
        self._readout: tuple[object, Readout] | None = None
        self.deaf_until_ms = -inf
        self.stage.reset()
        if match.game.status != PLAYING:
            self.finish()

    def restart(self) -> None:
        self.abandon()
        self.begin(self.new_match(), countdown=True)

    def abandon(self) -> None:
        if self.game.status == PLAYING:
            self.keeper.close()

    def leave(self) -> None:
        self.abandon()
        self.shell.back()

    def pause(self) -> None:
        if self.pacer and self.pacer.resting and not self.banner:
            self._play_due(self.pacer, self.shell.now_ms)
        if self.game.status == PLAYING and not self.paused:
            self.paused, self.deaf_until_ms = True, -inf
            self.countdown = self.countdown and Countdown(self.shell)
            self.stage.reset()
            self.seating.let_go()
            self.banner = Menu(self.shell, self.pause_page, self.resume)
            self.keeper.suspend()

    def resume(self) -> None:
        if self.paused:
            self.paused, self.note = False, ""
            self.banner = self.pacer = None
            self.seating.connect()

    def finish(self) -> None:
        self.deaf_until_ms = self.shell.now_ms + DEAF_MS
        self.seating.let_go()
        self.keeper.close()
        self.banner = Menu(self.shell, self.end_page, self.leave)

    def pause_items(self) -> list[Item]:
        muted = self.shell.settings["muted"]
        return [
            Item("Resume", self.resume),
            Item("Restart", self.restart, beside=True),
            Item("Flat view" if self.view == "neon" else "Neon view", lambda: self.do("view")),
            Item("Sound on" if muted else "Mute", lambda: self.do("mute"), beside=True),
            Item("Settings", self._open_settings),
            Item("Fullscreen", self.shell.host.toggle_fullscreen, beside=True),
            Item("Main menu", self.leave),
        ]

    def _open_settings(self) -> None:
        self.link_view = ""
        self.shell.open(SettingsScreen(self.shell))

    def pause_page(self) -> Page:
        title = banners.paused(self.shell, self.seating)
        return Page(title, self.pause_items(), self.note, style="banner")

    def end_page(self) -> Page:
        results = ResultsScreen(self.shell, self.match, self.request.title, self.keeper.best_before)
        items = [
            Item("Play again", self.restart),
            Item("Results", lambda: self.shell.open(results)),
            Item("Main menu", self.leave, beside=True),
        ]
        note = summary(self.game) + " • New best!" * self.keeper.is_best
        title, headline = banners.ended(self.shell, self.game, self.seating)
        return Page(title, items, note, style="banner", headline=headline)

    def do(self, action: str) -> bool:
        if action == "restart":
            self.restart()
        elif action == "pause" and self.paused:
            self.resume()
        elif action == "pause" and self.game.status == PLAYING:
            self.pause()
        else:
            return super().do(action)
        return True

    def takes_quietly(self, signal: Signal) -> bool:
        controls = self.seating.controls
        if self.banner:
            return False
        if signal.kind == "up":
            controls.release(signal.time_ms, signal.device, signal.code)
            return True
        if (
            signal.kind == "move"
            and signal.device == "touch"
            and not self.seating.touch.has_buttons
        ):
            self.seating.touch.signal(signal, self.stage.layout)
            return True
        return signal.kind == "down" and controls.press(signal.time_ms, signal.device, signal.code)

    def signal(self, signal: Signal) -> None:
        if signal.kind in ("blur", "hide", "quit"):
            self.lose_attention()
        elif signal.kind in ("plug", "unplug"):
            self._replug(signal)
        elif self.clicked(signal) or (signal.kind == "down" and self._command(signal)):
            return
        if self.banner:
            by_habit = signal.kind == "down" or (signal.kind, signal.device) == ("press", "touch")
            if not by_habit or self._banner_hears(signal):
                self.banner.signal(signal)
        elif signal.device == "touch":
            self.seating.touch.signal(signal, self.stage.layout)
        else:
            self.takes_quietly(signal)

    def lose_attention(self) -> None:
        self.pause()

    def _replug(self, signal: Signal) -> None:
        self.seating.connect()
        if signal.kind == "unplug" and self.seating.needs(signal.device):
            self.pause()
            self.note = f"{name_of(signal.device)} is unplugged. Plug it in to take the same seat."
        elif signal.kind == "plug" and "unplugged" in self.note:
            self.note = f"{name_of(signal.device)} is back."

    def _command(self, signal: Signal) -> bool:
        action = self.seating.controls.action(signal.device, signal.code)
        if signal.code == "Escape" or (signal.code == "Button9" and not action):
            action = "pause"  # Whatever is bound, the menu is always within reach.
        # Under a banner the menu's keys come first, bar two that players expect to go on working.
        goes_on = (action, signal.code) in (("pause", "Button9"), ("undo", "Backspace"))
        for_the_menu = self._banner_hears(signal) and self.shell.devices.move_for(signal)
        if self.banner and for_the_menu and not goes_on:
            return False
        return self.do(action)

    def _banner_hears(self, signal: Signal) -> bool:
        if signal.code == "Space" and (self.paused or self.request.mode != "classic"):
            return False  # It is the drop key, and may come by habit.
        return signal.code == "Escape" or signal.time_ms > self.deaf_until_ms

    def update(self, now_ms: float) -> bool:
        stage = self.stage
        was_busy = stage.busy
        self.shell.stale |= stage.advance(now_ms) or was_busy != stage.busy
        if self.banner:
            return self.banner.update(now_ms) or stage.busy
        if self.countdown:
            self.seating.keep_only_shifts()
            self.countdown = self.countdown if self.countdown.update(stage, now_ms) else None
        if not self.countdown:
            self.pacer = self.pacer or Pacer(now_ms)
            self._play_due(self.pacer, now_ms)
        saved = not self.shell.stale and self.keeper.suspend_if_due()
        return saved or self.do_chores() or not self._rest()

    def _play_due(self, pacer: Pacer, now_ms: float) -> None:
        for deadline_ms in pacer.due(now_ms):
            if not self.banner:
                self.tick(deadline_ms)
        self._look_for_movement()

    def _rest(self) -> bool:
        """Sleep until something moves by itself. The ticks between are played on waking."""
        game = self.game
        still_ms = self.stage.still_ms(self.shell.now_ms)
        if not (self.pacer and self.seating.idle and still_ms):
            return False
        ticks = game.quiet_ticks()
        if self._has_clock:
            ticks = min(ticks, _CLOCK_TICKS - game.tick % _CLOCK_TICKS)
        self.shell.wake_in(min(self.pacer.rest(ticks), self.keeper.due_in_ms, still_ms))
        return True

    @property
    def _has_clock(self) -> bool:
        return self.game.rules.t_spins or self.game.rules.goal_level > 0

    def tick(self, deadline_ms: float) -> None:
        game = self.game
        events = self.match.step(self.seating.masks(game, deadline_ms))
        self.show(events, min(deadline_ms, self.shell.now_ms))
        if game.status != PLAYING:
            self.finish()

    def show(self, events: list[Event], time_ms: float) -> None:
        if events:
            self.feel(events)
            self.seating.notice(events, time_ms)

    def _look_for_movement(self) -> None:
        """Falling, and the clock, change the picture without an event."""
        game = self.game
        clock = self._has_clock and game.tick // _CLOCK_TICKS
        shown = ([player.piece for player in game.players], clock)
        if shown != self._shown:
            self._shown, self.shell.stale = shown, True

    def heard(self, events: list[Event]) -> list[Event]:
        return self.seating.heard(events)

    def extras(self) -> list[Sprite]:
        return self.seating.touch.sprites(self.stage.layout)

    def boxes(self) -> dict[str, Rect]:
        return super().boxes() | self.seating.touch.places(self.stage.layout)

    def narration(self) -> dict[str, Any]:
        game, seat = self.match.game, self.focus or 0
        player = game.players[seat]
        figures = {"score": player.score, "level": player.level, "lines": player.lines}
        lost = self.focus is not None and game.winner not in (None, self.focus)
        status = LOST if lost else game.status
        about = {"mode": game.rules.mode, "status": status, "round": self._round}
        return super().narration() | {"game": about | figures}

    def readout(self) -> Readout:
        game, player = self.game, self.game.players[self.focus or 0]
        clock = self._has_clock and game.tick // _CLOCK_TICKS
        figures = (player.score, player.queue, player.hold, player.pieces, game.status)
        key = (self.shell.epoch, self._round, self.paused, clock, figures)
        if self._readout is None or self._readout[0] != key:
            self._readout = key, self._make_readout()
        return self._readout[1]

    def _make_readout(self) -> Readout:
        game, seating, shell = self.game, self.seating, self.shell
        best = shell.records.best(self.keeper.category)
        names = tuple((f"{seat}P", name_of(who)) for seat, who in enumerate(seating.sources, 1))
        return Readout(
            CATALOGUE[self.request.mode].title,
            live_rows(game, self.match.statistics, self.view == "neon", best),
            *seating.hints(),
            paused=self.paused,
            hover=self.hover,
            names=names if len(names) > 1 else (),
            ghost=game.rules.hold or shell.settings["ghost"],
        )
