"""A game against a ghost: its stack in small, and how far ahead or behind the player is."""

from contextlib import suppress
from functools import partial

from game.engine.events import Event
from game.engine.rules import TICKS_PER_SECOND
from game.host.base import Tab
from game.match import challenge
from game.match.challenge import NEVER, Ghost
from game.modes.parts.figures import spaced
from game.screens import routes
from game.screens.occasions import table
from game.screens.play.driver import Command
from game.screens.play.local import LocalDriver
from game.screens.play.stages import Stages
from game.screens.ui import Ui
from game.store.saves import Saves
from game.view.board.hud import Readout
from game.view.board.miniature import miniature
from game.view.menus.page import Item
from game.view.render.canvas import Sprite

_TICKS_A_FRAME = 120


class RaceDriver(LocalDriver):
    def __init__(
        self, ui: Ui, stages: Stages, saves: Saves, tab: Tab, route: routes.Play | routes.Resume
    ) -> None:
        super().__init__(ui, stages, saves, tab, route)
        assert route.request.ghost
        self._ghost = Ghost(route.request.ghost)
        self._is_own = route.request.own_ghost
        self.has_clock = True

    def begin(self, game: routes.Resume, countdown: bool = False) -> None:
        self._gained = game.match.progress()[1], game.match.game.tick
        super().begin(game, countdown)

    def _read(self, ticks: int) -> None:
        with suppress(ValueError):  # It was checked when it was opened.
            self._ghost.read(ticks)

    def update(self, now_ms: float) -> bool:
        if is_reading := self._ghost.share_read < 1:
            self._read(_TICKS_A_FRAME)
        return super().update(now_ms) or is_reading

    def show(self, events: list[Event], time_ms: float) -> None:
        super().show(events, time_ms)
        if events and self.match.progress()[1] != self._gained[0]:
            self._gained = self.match.progress()[1], self.game.tick

    def finish(self) -> None:
        self._read(self._ghost.replay.ticks)
        if self.saved.is_ours and not self._is_own:
            table.enter(self.saves, self.match, self.match.replay(), own=True)
        super().finish()

    def comparison(self) -> str:
        ours, theirs = (challenge.merit(match) for match in (self.match, self._ghost.match))
        by = self._ghost.replay.by
        whose = "your own" if self._is_own else f"{by}'s" if by else "their"
        verb = "You beat" if ours > theirs else "Level with" if ours == theirs else "Short of"
        return f"{verb} {whose} {challenge.result(self._ghost.match)}"

    def commands(self) -> dict[str, Command]:
        commands = super().commands()
        if "challenge" in commands and not self._is_own:
            commands["challenge"] = commands["challenge"]._replace(label="Answer")
            ranks = routes.Challenge((self._ghost.replay,))
            commands["table"] = Command("Table", partial(self.ui.open, ranks))
        return commands

    def end_items(self) -> list[Item]:
        return self.items("restart challenge", "take_back", "results review", "table home")

    def _lead(self) -> tuple[str, str]:
        lead = self._ghost.lead_of(self.match, self._gained[1])
        if self.mode.ranking.by == "score":
            gap = spaced(abs(lead))
        else:
            gap = "past it" if lead > NEVER // 2 else f"{abs(lead) / TICKS_PER_SECOND:.1f} s"
        return "Behind" if lead < 0 else "Ahead", gap

    def make_readout(self) -> Readout:
        readout = super().make_readout()
        return readout._replace(rows=(*readout.rows[:2], self._lead(), *readout.rows[2:]))

    def overlay(self) -> list[Sprite]:
        field = self._ghost.field_at(self.game.tick)
        name = self._ghost.replay.by * (not self._is_own) or "GHOST"
        rows = self.game.rules.visible_rows
        return super().overlay() + miniature(field, rows, name, self.stage.layout.main)
