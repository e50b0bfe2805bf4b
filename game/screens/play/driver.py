"""What moves the game on the play screen: people here, a friend online, or a recording."""

from collections.abc import Callable, Sequence
from time import perf_counter
from typing import TYPE_CHECKING, Any, NamedTuple

from pygame import Rect

from game.engine.events import Event
from game.engine.game import Game
from game.engine.rules import Rules
from game.host.signals import Input, Signal
from game.match.statistics import Statistics
from game.modes import CATALOGUE
from game.modes.parts.figures import TIME, TIME_LEFT, Figure, Reading
from game.screens.play.banner import Banner
from game.screens.play.stages import Stages, look_of
from game.screens.ui import Ui
from game.store.settings import Settings
from game.view.board.hud import Readout, Rows
from game.view.board.layout import NO_EXTRAS, Extras
from game.view.board.stage import Stage
from game.view.looks.catalogue import VIEWS
from game.view.menus.page import Item
from game.view.render.canvas import Sprite

if TYPE_CHECKING:
    from game.view.board.caption import Caption, CaptionPicture

CHORES_S = 0.004  # From the start of a frame.


class Command(NamedTuple):
    label: str
    run: Callable[[], object]


class Driver:
    """The hooks that it shares with `Screen` mean what they mean there."""

    name = "play"
    has_music = False

    def __init__(
        self, ui: Ui, stages: Stages, settings: Settings, mode: str, look: str = ""
    ) -> None:
        self.ui = ui
        self.settings = settings
        self.mode = CATALOGUE[mode]
        self.link_look = look  # Asked for by a link, until the player chooses otherwise.
        self.banner: Banner | None = None
        self.paused = False
        self.hover = ""  # The button under the mouse.
        self.focus: int | None = None  # The seat of the only person here, if there is just one.
        self._stages = stages
        self._stage: Stage | None = None
        self._stage_epoch = -1
        self._caption: tuple[object, CaptionPicture] | None = None

    @property
    def game(self) -> Game:
        raise NotImplementedError

    def readout(self) -> Readout:
        raise NotImplementedError

    def update(self, now_ms: float) -> bool:
        raise NotImplementedError

    def route(self, signal: Input) -> tuple[int | None, str]:
        """Whose press it is, and the button or command that it stands for."""
        raise NotImplementedError

    def input(self, signal: Input) -> None:
        """What neither a command nor the banner has taken."""
        raise NotImplementedError

    def back(self) -> None:
        self.ui.close()

    def trail(self) -> list[str]:
        return [""]

    def objection(self) -> str:
        return ""

    def takes_quietly(self, signal: Signal) -> bool:
        return False

    def enter(self) -> None: ...
    def cover(self) -> None: ...
    def leave(self) -> None: ...
    def notice(self, signal: Signal) -> None: ...

    def update_always(self, now_ms: float) -> bool:
        return False

    def keys_with_ctrl(self) -> list[str]:
        """If Ctrl is a game key, the keys that go on working while it is down."""
        return []

    def report(self) -> dict[str, Any] | None:
        """The game, for an embedding page."""
        return None

    def commands(self) -> dict[str, Command]:
        """What can be done now. Keys, buttons, menus and an embedding page all go by this."""
        other = VIEWS[VIEWS.index(self.look) - 1]
        return {
            "view": Command(f"{other.title()} view", lambda: self._switch_look(other)),
            "mute": Command("Sound on" if self.settings["muted"] else "Mute", self._toggle_sound),
            "fullscreen": Command("Fullscreen", self.ui.display.toggle_fullscreen),
        }

    def do(self, action: str, seat: int | None = None) -> bool:
        """Carry out a command for a seat, or for anyone. False if it is not on offer."""
        command = self.commands().get("resume" if action == "pause" and self.paused else action)
        if command:
            command.run()
        return command is not None

    def items(self, *rows: str) -> list[Item]:
        """A menu of those commands that are on offer. Each row names its own, with spaces."""
        commands = self.commands()
        return [
            Item(*commands[name], beside=bool(place))
            for row in rows
            for place, name in enumerate(name for name in row.split() if name in commands)
        ]

    def _switch_look(self, look: str) -> None:
        self.settings[f"view.{self.game.rules.mode}"], self.link_look = look, ""

    def _toggle_sound(self) -> None:
        self.settings["muted"] = not self.settings["muted"]
        self.ui.say("Sound is off." if self.settings["muted"] else "Sound is on.")

    @property
    def look(self) -> str:
        return self.link_look or look_of(self.settings, self.game.rules.mode)

    @property
    def extras(self) -> Extras:
        return NO_EXTRAS

    def caption(self) -> "Caption | None":
        """Shown while there is no banner, in the room that `extras` keeps for it."""
        return None

    def caption_picture(self) -> "CaptionPicture | None":
        if self.banner or not (caption := self.caption()):
            return None
        from game.view.board.caption import CaptionPicture  # Plain play has none.

        pause = self.stage.hud.buttons(self.readout()).get("pause", Rect())
        given = (caption, self.stage.layout, self.ui.viewport, self.hover, pause)
        if not self._caption or self._caption[0] != given:
            self._caption = given, CaptionPicture(*given)
        return self._caption[1]

    @property
    def stage(self) -> Stage:
        if self._stage is None or self._stage_epoch != self.ui.epoch:
            self._stage = None  # So that it can be freed before the next is made.
            self._stage = self._stages.get(self.look, self.game.rules, self.extras, self.focus)
            self._stage_epoch = self.ui.epoch
        return self._stage

    def buttons(self) -> dict[str, Rect]:
        """Places that do the command they are named after."""
        caption = self.caption_picture()
        return self.stage.hud.buttons(self.readout()) | (caption.places if caption else {})

    def offered(self) -> list[str]:
        """The commands that a screen reader is given as a menu, while there is no banner."""
        caption = self.caption()
        return [name for name, _ in caption.buttons] if caption else []

    def overlay(self) -> list[Sprite]:
        """Drawn over the stage while there is no banner."""
        return []

    def hud_of(self, rules: Rules) -> tuple[Figure, ...]:
        """A game that has been given a time limit shows it first."""
        hud = self.mode.hud
        if not rules.goal_ticks or TIME_LEFT in hud:
            return hud
        return TIME_LEFT, *(figure for figure in hud if figure is not TIME)

    def figures(self, statistics: Sequence[Statistics], best: str = "") -> Rows:
        hud = self.hud_of(self.game.rules)
        now = Reading(self.game, [each.sent for each in statistics], best, self.focus or 0)
        rows = ((each.label, str(each.value(now))) for each in hud if each.look in ("", self.look))
        return tuple(row for row in rows if row[1])

    @property
    def has_ghost(self) -> bool:
        return bool(self.mode.ghost or self.settings["ghost"])

    def present(
        self, events: list[Event], heard: Callable[[list[Event]], list[Event]] | None
    ) -> None:
        """Give events their effects, and their sounds to those that are `heard`."""
        if goal := self.game.rules.goal_level:
            events = [e for e in events if e.kind != "level" or _is_milestone(e, events, goal)]
        if any(event.kind not in ("move", "turn") for event in events):
            self.stage.notice(events, self.ui.now_ms)
        if heard:
            self.ui.speaker.notice(heard(events), self.ui.now_ms)
        self.ui.stale = True

    def do_chores(self, until_s: float) -> bool:
        """Use a frame with nothing to draw, up to this `perf_counter`. False if none remain."""
        stage = self.stage
        while not self.ui.stale and perf_counter() < until_s and stage.do_chore():
            pass
        return stage.has_chores


def _is_milestone(level: Event, events: list[Event], goal: int) -> bool:
    """Where every piece is a level, only each third of the way is worth a fanfare."""
    gained = 1 + sum(e.lines for e in events if e.kind == "clear" and e.seat == level.seat)
    return level.level * 3 // goal > (level.level - gained) * 3 // goal
