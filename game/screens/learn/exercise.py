"""A set position to try again and again. It sets no record, and no game is stored."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from game.coach.steps import masks_of
from game.engine.events import Event
from game.engine.rules import Handling
from game.host.signals import Blurred, Hidden, Signal
from game.match.match import Match
from game.match.request import Request
from game.screens import routes
from game.screens.learn.key_words import key_words
from game.screens.play.banner import Banner
from game.screens.play.driver import Command
from game.screens.play.live import LiveDriver
from game.screens.play.stages import Stages
from game.screens.ui import Ui
from game.store.saves import Saves
from game.view.board.hud import Readout
from game.view.board.layout import Extras
from game.view.menus.page import Item, Page

_STEP_TICKS = 24  # Between the presses of a demonstration.
_LOOK_TICKS = 60  # At its end.


class ExerciseDriver(LiveDriver):
    """A subclass gives the `caption`, `judge`s each tick's events, and calls `conclude`."""

    name = "exercise"
    keyed = (*LiveDriver.keyed, "suggest")
    title = ""
    way_out = "Back"
    caption_lines = 4
    needs_buttons = False  # On a touch screen, in place of gestures.

    def __init__(self, ui: Ui, stages: Stages, saves: Saves, request: Request) -> None:
        super().__init__(ui, stages, saves, request)
        self.showing = -1  # The step that a demonstration has come to.
        self._demonstration: Iterator[int] | None = None
        self._verdict = ("", "")
        self._will_show = False

    def judge(self, events: list[Event]) -> None:
        raise NotImplementedError

    def enter(self) -> None:
        self.retry()

    def take_seats(self) -> None:
        super().take_seats()
        if self.seating.touch:
            self.seating.touch.needs_buttons = self.needs_buttons
            self.seating.touch.forgo_teaching()  # It would cover the position. Show me teaches.

    def new_match(self, request: Request) -> Match:
        """A demonstration's taps must be single steps, whatever the player's own handling."""
        match = super().new_match(request)
        return Match(replace(match.setup, handling=(Handling(),))) if self._will_show else match

    def retry(self) -> None:
        self._demonstration, self.showing = None, -1
        self.begin(routes.Resume(self.request, self.new_match(self.request)))

    def demonstrate(self, steps: Sequence[str]) -> None:
        """Play these from the start, slowly, and then hand the position back."""
        self._will_show = True
        self.retry()
        self._will_show = False
        self._demonstration, self.showing = self._slowly(steps), 0

    def _slowly(self, steps: Sequence[str]) -> Iterator[int]:
        for place, step in enumerate(steps):
            self.showing, self.ui.stale = place, True
            yield from [0] * (0 if step.startswith("early") else _STEP_TICKS)
            yield from masks_of(self.game, step)
        yield from [0] * _LOOK_TICKS

    def masks(self, deadline_ms: float) -> list[int]:
        own = super().masks(deadline_ms)
        if self._demonstration is None:
            return own
        if (mask := next(self._demonstration, None)) is None:
            self.retry()
        return [mask or 0]

    def may_rest(self) -> bool:
        return self._demonstration is None

    def show(self, events: list[Event], time_ms: float) -> None:
        super().show([event for event in events if event.kind != "level"], time_ms)
        if events and self._demonstration is None:
            self.judge(events)

    def keys_for(self, steps: Iterable[str]) -> tuple[str, ...]:
        keymap, on_screen = self.seating.keymaps_in_use()[0], bool(self.extras.dock_rows)
        return key_words(steps, self.ui.devices, keymap, on_screen)

    def conclude(self, title: str, note: str) -> None:
        """The try is over. Its banner has `end_items`."""
        self._verdict, self.paused, self.ui.stale = (title, note), False, True
        self.seating.let_go()
        banner = Banner(self.ui, self.end_page, self.ui.close, ("restart", "suggest"), ["Space"])
        self.banner = banner.wait_for(self.seating.people, everyone=False, rest_ms=200)

    def finish(self) -> None:
        if not self.banner:
            self.conclude("NO ROOM LEFT", "The stack has reached the top.")

    def end_page(self, again: str = "restart") -> Page:
        return Page(self._verdict[0], self.end_items(), self._verdict[1], style="banner")

    def end_items(self) -> list[Item]:
        return self.items("next", "restart suggest undo", "close")

    def pause(self, seat: int | None = None) -> None:
        if not self.banner:
            self.halt([])

    def pause_items(self) -> list[Item]:
        return self.items("resume restart", "suggest undo", "settings gestures", "close")

    def commands(self) -> dict[str, Command]:
        commands = super().commands() | {
            "restart": Command("Try again", self.retry),
            "close": Command(self.way_out, self.ui.close),
        }
        for name in ("results", "review", "challenge"):
            commands.pop(name, None)
        if self.paused:
            commands["resume"] = Command("Resume", lambda: self.run(countdown=False))
        return commands

    def trail(self) -> list[str]:
        return [""]

    def back(self) -> None:
        self.ui.close()

    def cover(self) -> None:
        self.pause()

    def notice(self, signal: Signal) -> None:
        super().notice(signal)
        if isinstance(signal, Blurred | Hidden):
            self.seating.let_go()

    @property
    def extras(self) -> Extras:
        return super().extras._replace(caption_lines=self.caption_lines, caption_buttons=True)

    def report(self) -> None:
        """An embedding page hears only of games."""

    def make_readout(self) -> Readout:
        """The caption has the place of the list of keys, and of the hint in a narrow window."""
        readout = super().make_readout()
        hint = readout.hint * (self.stage.layout.wide and not readout.by_touch)
        is_over = bool(
            self.banner and not self.paused
        )  # The next piece would hide what went wrong.
        hint = hint.replace(" hint", " show me")
        return readout._replace(
            title=self.title, hint=hint, keys=(), ghost=True, pieces=not is_over
        )
