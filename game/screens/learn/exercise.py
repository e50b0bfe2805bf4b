"""A set position to try again and again, as in lessons, drills and puzzles. Nothing is stored."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from game.coach.steps import masks_of
from game.engine.rules import Handling
from game.input.key_hints import key_for
from game.language import tr
from game.match.match import Match
from game.match.request import Request
from game.screens import routes
from game.screens.play.activities.pausing import Pausing
from game.screens.play.activities.preferences import Preferences
from game.screens.play.activity import Activity, Command, Commands, Ending, Row
from game.screens.play.addons import addons_for
from game.screens.play.clocks.real_time import RealTime
from game.screens.play.screen import PlayScreen
from game.screens.play.session import USUAL_KEYS, Session
from game.screens.play.storage import KeepNothing
from game.screens.services import Services
from game.view.board.layout import Extras
from game.view.board.readout import Readout

_STEP_TICKS = 24  # Between the presses of a demonstration.
_LOOK_TICKS = 60  # At its end.
_REST_MS = 200  # A verdict is expected, so its banner listens sooner than a game's does.


class Exercise(Activity):
    """Restarts the position, demonstrates a solution and gives a verdict, all for some task.

    The task is a second activity, which holds this one, judges the moves and writes the caption.
    `title` and `way_out` are `phrase`s.
    """

    def __init__(
        self, request: Request, title: str, way_out: str, lines: int, needs_buttons: bool = False
    ) -> None:
        self.request, self._title, self._way_out, self._lines = request, title, way_out, lines
        self._needs_buttons = needs_buttons  # On a touch screen, in place of gestures.
        self.showing = -1  # The step that a demonstration has come to, or -1 if there is none.
        self._is_shown = False  # Whether the demonstration has played all its steps.

    def open(
        self,
        services: Services,
        route: routes.Route,
        tasks: list[Activity],
        keys: Sequence[str] = (),
    ) -> PlayScreen:
        """Return the screen of this exercise, with the task's activities and keyed commands."""
        preferences = Preferences(listed=("settings", "gestures"))
        parts = [Pausing(False), *tasks, *addons_for(self.request), preferences, self]
        key_commands = (*USUAL_KEYS, "suggest", *keys)
        session = Session(services, RealTime(), KeepNothing(), parts, key_commands, is_game=False)
        self.retry()
        return PlayScreen(session, route, "exercise")

    def retry(self, match: Match | None = None) -> None:
        """Set the position up again."""
        self.showing, self._is_shown = -1, False
        self.session.begin(self.session.new_life(self.request, match))

    def begin(self) -> None:
        if touch := self.session.seating.touch:
            touch.needs_buttons = self._needs_buttons
            touch.forgo_teaching()  # Its card would cover the position, and Show me teaches.

    def demonstrate(self, steps: Sequence[str]) -> None:
        """Play these steps from the start, slowly, and then hand the position back."""
        # Each tap must be a single step, whatever the player's own handling is.
        self.retry(
            Match(replace(self.session.new_match(self.request).setup, handling=(Handling(),)))
        )
        self.session.seating.scripts[0] = partial(next, self._slowly(steps), 0)
        self.showing = 0

    def _slowly(self, steps: Sequence[str]) -> Iterator[int]:
        for place, step in enumerate(steps):
            self.showing, self.ui.stale = place, True
            yield from [0] * (0 if step.startswith("early") else _STEP_TICKS)
            yield from masks_of(self.session.game, step)
        yield from [0] * _LOOK_TICKS
        self._is_shown = True

    def update(self, now_ms: float) -> bool:
        if self._is_shown:
            self.retry()
        return False

    def conclude(self, title: str, note: str) -> None:
        """End the try with a verdict."""
        self.session.phase.end(title, note, _REST_MS)

    def end(self, ending: Ending) -> None:
        if self.session.game.outcome and not self.session.phase.is_ended:
            self.conclude(tr("NO ROOM LEFT"), tr("The stack has reached the top."))

    def try_again(self) -> Command:
        """Return the usual `restart` command of a task."""
        return Command(tr("Try again"), self.retry, Row.MAIN)

    def show_me(self, show: Callable[[], object]) -> Command:
        """Return the usual `suggest` command of a task."""
        row = Row.MAIN if self.session.phase.is_ended else Row.MOVES
        return Command(tr("Show me"), show, row, button=tr("Show me"))

    def commands(self) -> Commands:
        return {"close": Command(tr(self._way_out), self.ui.close, Row.EXIT, button=tr("Leave"))}

    def room(self) -> Extras:
        return Extras(caption_lines=self._lines, caption_buttons=True)

    def _controls(self) -> str:
        """Return the line of controls, in which the key for a hint is the one for Show me."""
        seating = self.session.seating
        others, _ = seating.hints(hidden=("suggest",))
        key = key_for("suggest", seating.keymaps_in_use()[0], self.ui.devices.labels)
        return " • ".join([others, tr("{keys} show me", keys=key)]) if key else others

    def figures(self, readout: Readout) -> Readout:
        hint = self._controls() if readout.hint and not readout.by_touch else ""
        has_pieces = not self.session.phase.is_ended  # The next piece would hide what went wrong.
        readout = readout._replace(gauges=())  # The mode's goal is not the exercise's.
        return readout._replace(title=tr(self._title), hint=hint, ghost=True, pieces=has_pieces)
