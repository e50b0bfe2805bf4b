"""The base of every screen that shows a game: its view, its feedback and its banner."""

from typing import Any

from pygame import Rect

from game.engine.events import Event
from game.engine.game import Game
from game.host.base import Signal
from game.modes import CATALOGUE
from game.screens.menu import Menu
from game.screens.shell import Screen, Shell
from game.view.board.hud import Readout
from game.view.board.stage import Stage
from game.view.render.canvas import Sprite


class BoardScreen(Screen):
    def __init__(self, shell: Shell, view: str = "") -> None:
        super().__init__(shell)
        self.link_view = view  # Asked for by a link, until the player chooses otherwise.
        self.banner: Menu | None = None
        self.paused = False
        self.hover = ""
        self._stage: Stage | None = None
        self._stage_epoch = -1
        self.focus: int | None = None  # The seat of the only person here, if there is just one.

    @property
    def game(self) -> Game:
        raise NotImplementedError

    def readout(self) -> Readout:
        raise NotImplementedError

    def do(self, action: str) -> bool:
        """Carry out a command, if it is one. The HUD's buttons are `pause` and `restart`."""
        if action == "view":
            self.shell.switch_view(self.game.rules.mode, self.view)
            self.link_view = ""
        elif action == "mute":
            self.shell.settings["muted"] = not self.shell.settings["muted"]
        return action in ("view", "mute")

    @property
    def view(self) -> str:
        return self.link_view or self.shell.view_of(self.game.rules.mode)

    @property
    def dock_rows(self) -> float:
        return 0

    @property
    def stage(self) -> Stage:
        shell = self.shell
        if self._stage_epoch != shell.epoch:
            self._stage = None  # So that the shell can free it before making the next.
            self._stage = shell.stage(self.view, self.game.rules, self.dock_rows, self.focus)
            self._stage_epoch = shell.epoch
        assert self._stage
        return self._stage

    def buttons(self) -> dict[str, Rect]:
        return self.stage.hud.buttons

    def boxes(self) -> dict[str, Rect]:
        return self.buttons() | {"well": self.stage.layout.main.well}

    def clicked(self, signal: Signal) -> bool:
        """True if the pointer is on one of `buttons`. A press there does what it is named."""
        if signal.kind not in ("move", "press") or (self.banner and self.banner.covers(signal)):
            return False
        places = self.buttons().items()
        under = next((name for name, rect in places if rect.collidepoint(signal.x, signal.y)), "")
        self.hover = under if signal.device == "mouse" else ""
        self.shell.host.point(bool(under))
        if under and signal.kind == "press":
            self.do(under)
        return bool(under) and (signal.kind == "press" or signal.device == "mouse")

    def feel(self, events: list[Event], audible: bool = True) -> None:
        """Give events their effects and sounds."""
        if goal := self.game.rules.goal_level:
            events = [e for e in events if e.kind != "level" or _is_milestone(e, events, goal)]
        if any(event.kind not in ("move", "turn") for event in events):
            self.stage.notice(events, self.shell.now_ms)
        if audible:
            self.shell.speaker.notice(self.heard(events), self.shell.now_ms)
        self.shell.stale = True

    def heard(self, events: list[Event]) -> list[Event]:
        return events

    def do_chores(self) -> bool:
        """Use a frame that has nothing to draw. False once it is known that none are left."""
        if self.shell.stale:
            return self.stage.has_chores or self.shell.speaker.has_chores
        return self.stage.do_chore() | self.shell.speaker.do_chore()

    def extras(self) -> list[Sprite]:
        """Drawn over the stage and under the banner."""
        return []

    def sprites(self) -> list[Sprite]:
        readout = self.readout()._replace(has_banner=True) if self.banner else self.readout()
        dimmed = bool(self.banner) and (self.paused or not self.stage.busy)
        sprites = self.stage.sprites(self.game, readout, self.shell.now_ms, dimmed)
        return sprites + (self.banner.sprites() if self.banner else self.extras())

    def narration(self) -> dict[str, Any]:
        player = self.game.players[self.focus or 0]
        figures = f"Score {player.score}, level {player.level}, lines {player.lines}"
        title = f"{CATALOGUE[self.game.rules.mode].title}: {self.name}"
        return {"title": title, "figures": figures} | (
            self.banner.narration() if self.banner else {}
        )

    def state(self) -> dict[str, Any]:
        readout, density = self.readout(), self.shell.css_pixel
        places = self.boxes()
        state = self.game.describe() | {
            "paused": self.paused,
            "view": self.view,
            "checksum": self.game.checksum(),
            "hud": {"title": readout.title, "rows": readout.rows, "hint": readout.hint},
            "boxes": {name: [value / density for value in rect] for name, rect in places.items()},
        }
        return state | {"menu": self.banner.state()} if self.banner else state


def _is_milestone(level: Event, events: list[Event], goal: int) -> bool:
    """Where every piece is a level, only each third of the way is worth a fanfare."""
    gained = 1 + sum(e.lines for e in events if e.kind == "clear" and e.seat == level.seat)
    return level.level * 3 // goal > (level.level - gained) * 3 // goal
