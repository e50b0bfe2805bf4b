"""Watching a replay: pause, seek, speed, single steps, and taking over."""

from collections.abc import Mapping
from functools import partial
from math import log
from time import perf_counter

from pygame import Rect

from game.bot import STRENGTHS
from game.engine.game import Game
from game.engine.rules import TICKS_PER_SECOND
from game.host.base import Exchange
from game.host.signals import KEYBOARD, TOUCH, Down, Hidden, Input, Pointer, Signal
from game.match.pacer import TICK_MS
from game.match.replay.playback import Playback
from game.match.request import Request
from game.match.seats import ANY, computer, computer_tagged
from game.match.setup import position_of
from game.modes import CATALOGUE, SANDBOX, rules_for
from game.modes.parts.figures import clock
from game.screens import routes
from game.screens.menus.sharing import share_items
from game.screens.play.banner import Banner
from game.screens.play.driver import CHORES_S, Command, Driver
from game.screens.play.stages import Stages
from game.screens.ui import Ui
from game.store.settings import Settings
from game.view.board import dock
from game.view.board.hud import Readout
from game.view.board.layout import Extras
from game.view.menus.page import Item, Page
from game.view.render import paint
from game.view.render.canvas import Sprite

SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
_JUMP_TICKS = 5 * TICKS_PER_SECOND
_READ_TICKS = 150  # A frame, when idle; ten times that while a seek is waiting.
_LONGEST_ADDRESS = 30_000


def actions_of(keys: Mapping[str, str]) -> dict[str, str]:
    return {code: action for action, codes in keys.items() for code in codes.split()}


class ViewerDriver(Driver):
    name = "replay"
    actions = actions_of(
        {
            "pause": "Space KeyP Button2 Button9",
            "restart": "KeyR Home",
            "step_back": "Comma Button4",
            "step": "Period Button5",
            "review": "KeyC Button3",
            "view": "KeyV",
            "mute": "KeyM",
        }
    )
    # What can be done, by keys and by a gamepad.
    help: tuple[tuple[str, str, str], ...] = (
        ("Pause", "Space", "X"),
        ("Seek", "Left, Right", "Left, Right"),
        ("Speed", "Up, Down", "Up, Down"),
        ("Step", "Comma, Period", "LB, RB"),
        ("Review", "C", "Y"),
        ("More", "Enter", "A"),
        ("Back", "Esc", "B"),
    )

    def __init__(
        self, ui: Ui, stages: Stages, settings: Settings, exchange: Exchange, route: routes.Watch
    ) -> None:
        super().__init__(ui, stages, settings, route.replay.setup.mode)
        self._exchange = exchange
        self.replay = route.replay
        link = route.address or self.replay.to_link("")
        self._address = link if route.address or len(link) <= _LONGEST_ADDRESS else ""
        self._playback = Playback(self.replay)
        self.speed: float = 1
        self._owed_ticks = 0.0
        self._last_ms: float | None = None
        self._wanted: int | None = None  # A tick that has not been read yet.
        self._dragging = False

    @property
    def game(self) -> Game:
        return self._playback.game

    @property
    def extras(self) -> Extras:
        return Extras(dock_rows=2)

    @property
    def tick(self) -> int:
        """Where it is, or is on its way to."""
        return self.game.tick if self._wanted is None else self._wanted

    @property
    def has_arrived(self) -> bool:
        return self._wanted is None

    def trail(self) -> list[str]:
        return [self._address]

    def enter(self) -> None:
        self.stage.reset()

    def dock(self) -> dict[str, Rect]:
        area, target = self.stage.layout.dock, self.ui.viewport.target
        review = "" if self.game.rules.has_partners else "review"
        if area.width < 4 * target:
            twin = area.move_to(left=self.stage.layout.panel.left)
            places = dock.grid(twin, [[review], ["step_back", "step"]])
            return places | dock.grid(area, [["seek"], ["speed", "choose"]])
        roomy = area.width >= 5 * target  # Otherwise the HUD's Pause must do.
        rows = [["seek"], ["step_back", *["play"] * roomy, "step", "speed", "choose"]]
        places = dock.grid(area, rows)
        if review:
            bar, width = places["seek"], target * 7 // 4
            bar.width -= width
            places[review] = Rect(bar.right, bar.top, width, bar.height)
        return places

    def buttons(self) -> dict[str, Rect]:
        return super().buttons() | ({} if self.banner else self.dock())

    def commands(self) -> dict[str, Command]:
        tick, place = self.tick, SPEEDS.index(self.speed)
        ticks = {"right": tick + _JUMP_TICKS, "left": tick - _JUMP_TICKS, "restart": 0}
        speeds = {"up": min(place + 1, len(SPEEDS) - 1), "down": max(0, place - 1)}
        speeds["speed"] = (place + 1) % len(SPEEDS)
        rules = self.game.rules
        commands = super().commands() | {
            **{name: Command("Seek", partial(self.seek, to)) for name, to in ticks.items()},
            **{name: Command("Speed", partial(self._set_speed, n)) for name, n in speeds.items()},
            **dict.fromkeys(("pause", "resume", "play"), Command("Keep watching", self._toggle)),
            "step": Command("Step", partial(self._step, tick + 1)),
            "step_back": Command("Step back", partial(self._step, tick - 1)),
            "choose": Command("More", self._open_banner),
            "take_over": Command("Play on from here", self._take_over),
            "back": Command("Close replay", self.ui.close),
        }
        if not rules.has_partners:
            review = partial(self.ui.open, routes.Review.of(self.replay))
            commands["review"] = Command("Review", review)
        if rules.width == rules_for(SANDBOX).width and not self.game.outcome:
            commands["practise"] = Command(f"Open in {CATALOGUE[SANDBOX].title}", self._practise)
        return commands

    def _practise(self) -> None:
        position = position_of(self.game, self.focus or routes.Review.of(self.replay).seat)
        self.ui.replace(routes.Play(Request(SANDBOX, position=position)))

    def seek(self, tick: int) -> None:
        tick = max(0, min(tick, self.replay.ticks))
        self._wanted = None if self._playback.seek(tick) else tick
        self.stage.reset()
        self.ui.stale = True

    def _step(self, tick: int) -> None:
        self.paused = True
        self.seek(tick)

    def _set_speed(self, place: int) -> None:
        self.speed = SPEEDS[place]

    def _toggle(self) -> None:
        self.paused, self.banner = not self.paused, None
        if not self.paused and self.game.tick == self.replay.ticks:
            self.seek(0)

    def _open_banner(self) -> None:
        self.paused, self.banner = True, Banner(self.ui, self._more, self._close_banner)

    def _close_banner(self) -> None:
        self.banner = None

    def first_items(self) -> list[Item]:
        return []

    def _more(self) -> Page:
        items = [
            *self.first_items(),
            *self.items("take_over review", "practise"),
            *share_items(self._exchange, lambda: self.replay),
            *self.items("play back"),
        ]
        return Page(
            self.name.upper(), items, "A game that you take over sets no record.", style="banner"
        )

    def _take_over(self) -> None:
        """The computer keeps the second seat or, if only the first was its own, that one."""
        setup, named = self.replay.setup, dict(enumerate(self.replay.computers))
        seat = 0 if named.get(0) and not named.get(1) and len(self.game.players) > 1 else 1
        rival = computer_tagged(named.get(seat), STRENGTHS) or computer(self._strength_by_pace())
        sources = (ANY, rival) if seat else (rival, ANY)
        request = Request(setup.mode, setup.options, setup.position, sources=sources)
        self.ui.open(routes.TakeOver(self.replay, self.game.tick, request))

    def _strength_by_pace(self) -> str:
        """For a seat that a person had, or a replay that does not say."""
        game = self._playback.match.game
        pace = max(1, game.tick) / max(1, game.players[-1].pieces)
        return min(STRENGTHS, key=lambda name: abs(log(STRENGTHS[name] / pace)))

    def route(self, signal: Input) -> tuple[int | None, str]:
        if not isinstance(signal, Down) or self.banner:
            return None, ""
        return None, self.actions.get(signal.code) or self.ui.devices.move_for(*signal[1:3])

    def input(self, signal: Input) -> None:
        if not isinstance(signal, Pointer):
            return
        bar = self.dock()["seek"]
        if signal.phase != "move":
            self._dragging = signal.phase == "press" and bar.collidepoint(signal.spot)
        if self._dragging:
            track = self.track()
            self.drag_to(round((signal.x - track.left) / track.width * self.replay.ticks))

    def track(self) -> Rect:
        return dock.seek_track(self.dock()["seek"])

    def drag_to(self, tick: int) -> None:
        self.seek(tick)

    def offered(self) -> list[str]:
        return ["review", "choose", "back"]

    def notice(self, signal: Signal) -> None:
        self.paused |= isinstance(signal, Hidden)

    def update(self, now_ms: float) -> bool:
        playback = self._playback
        try:
            playback.read_ahead(_READ_TICKS * (1 if self._wanted is None else 10))
        except ValueError as error:
            self.ui.close()
            self.ui.say(f"That replay is damaged: {error}.")
            return True
        if self._wanted is not None:
            self.seek(self._wanted)
        running = not (self.paused or self._dragging) and self._wanted is None
        if running and self._last_ms is not None:
            self._play(min(now_ms - self._last_ms, 100) / TICK_MS * self.speed)
        self._last_ms = now_ms if running else None
        return running or self.stage.busy or not playback.is_read

    def _play(self, ticks: float) -> None:
        self._owed_ticks += ticks
        whole = round(self._owed_ticks)
        self._owed_ticks -= whole
        self.do_chores(perf_counter() + CHORES_S)
        for _ in range(whole):
            self.present(self._playback.step(), list if self.speed <= 1 else None)
        self.paused = self.game.tick >= self.replay.ticks
        self.ui.stale |= self.paused

    def readout(self) -> Readout:
        devices, computers = self.ui.devices, dict(enumerate(self.replay.computers))
        keys = tuple(
            (what, key if devices.in_use == KEYBOARD else button)
            for what, key, button in self.help
            if what != "Review" or not self.game.rules.has_partners
        )
        hint = " • ".join(f"{key.replace(', ', '/')} {what.lower()}" for what, key in keys)
        by_touch = devices.in_use == TOUCH
        seats = range(len(self.game.players))
        names = tuple((f"{seat + 1}P", "Computer" * bool(computers.get(seat))) for seat in seats)
        return Readout(
            f"{self.mode.title} replay",
            (*self.figures(self._playback.statistics), ("Length", clock(self.replay.ticks))),
            "Drag the bar to seek" if by_touch else hint,
            () if by_touch else keys,
            self.paused,
            self.hover,
            by_touch=by_touch,
            names=names if len(names) > 1 else (),
            ghost=self.has_ghost,
        )

    def overlay(self) -> list[Sprite]:
        places = self.dock()
        faces = {
            "step_back": "step back",
            "play": "play" if self.paused else "pause",
            "step": "step",
        }
        faces |= {"speed": f"{self.speed:g}×", "choose": "menu", "review": "Review"}
        share = self.game.tick / max(1, self.replay.ticks)
        sprites = dock.buttons(places, faces, [self.hover], self.stage.layout.unit)
        return sprites + paint.slider(self.track(), share)
