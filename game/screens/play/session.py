"""A session: a match, its seats, one clock, one storage policy and a list of activities."""

import os
from collections.abc import Collection, Sequence
from itertools import count
from time import perf_counter
from typing import TypeVar

from game.bot.skills import HANDLING
from game.engine.board.bag import MAX_SEED
from game.engine.events import Event
from game.engine.game import Game
from game.match.match import Match
from game.match.request import Request
from game.match.series import Series
from game.match.setup import Setup
from game.saving.stored_game import StoredGame, new_name
from game.screens.play import readout
from game.screens.play.activity import Activity, Commands, Ending, Topic
from game.screens.play.clocks import CLOCK_TICKS, Clock
from game.screens.play.cues import Cues
from game.screens.play.life import Life, State
from game.screens.play.phase import Phase, PhaseControl
from game.screens.play.seating import Seating
from game.screens.play.stages import look_of
from game.screens.play.storage import Storage
from game.screens.play.touch import DOCK_ROWS
from game.screens.routes import Play
from game.screens.services import Services
from game.view.board.layout import Extras
from game.view.board.stage import Stage

A = TypeVar("A", bound=Activity)

USUAL_KEYS = ("pause", "restart", "mute", "view")  # The commands that have keys in most games.
# How long into a frame chores may be started. The browser needs the rest, to show the picture.
_CHORES_S = {Phase.COUNTDOWN: 0.012, Phase.RUNNING: 0.006}
_STEERING = frozenset(("move", "turn"))  # Events that change nothing but the falling piece.
_NUMBERS = count()


class Session:
    """What the play screen shows. Kinds of game differ only in the parts given to this class.

    `key_commands` names the commands that the player's own keys run. A session that `is_game` is
    reported to an embedding page, and Back pauses it before leaving it.
    """

    def __init__(
        self,
        services: Services,
        clock: Clock,
        storage: Storage,
        activities: Sequence[Activity],
        key_commands: Collection[str] = USUAL_KEYS,
        is_game: bool = True,
    ) -> None:
        self.services, self.ui, self.settings = services, services.ui, services.saves.settings
        self.clock, self.storage, self.activities = clock, storage, activities
        self.key_commands, self.is_game = key_commands, is_game
        self.phase = PhaseControl(self)
        self.opened_by: Play | None = None  # The route that asked for a new game, if one did.
        self.has_music = False
        self.link_look = ""  # The view that a link asked for, until the player chooses another.
        self.draft: Game | None = None  # Shown in place of the game: a painted field, or a plan.
        self.hover = ""  # The button under the mouse.
        self.asked_by: int | None = None  # The seat whose key ran the latest command.
        self._stage: Stage | None = None
        self._stage_epoch = -1
        self._drawn: object = None
        self._has_chores = True
        clock.attach(self)
        for activity in activities:
            activity.attach(self)

    @property
    def request(self) -> Request:
        """What is being played, and by whom."""
        return self.life.stored.request

    @property
    def game(self) -> Game:
        """The game that is on show. Online it runs ahead of `match`, and in a replay behind."""
        return self.draft or self.clock.game

    @property
    def series(self) -> Series:
        """The match between rivals, counting this round once it is over."""
        series = self.request.series
        is_decided = series.first_to > 1 and self.match.game.outcome
        return series.after(self.match) if is_decided else series

    def find(self, kind: type[A]) -> A | None:
        """Return the session's activity of this kind, if it has one."""
        return next((each for each in self.activities if isinstance(each, kind)), None)

    def new_match(self, request: Request) -> Match:
        """Set up a match with each player's own handling, drawing a seed unless one is given."""
        seed = int.from_bytes(os.urandom(4))
        if request.seed is not None:
            seed = (request.seed + request.series.rounds) & MAX_SEED  # Each round has its own.
        handling = tuple(
            self.settings.handling(seat.player) if seat.player else HANDLING
            for seat in request.seats
        )
        given = request.mode, seed, request.options, request.position, handling, request.version
        return Match(Setup(*given), request.computers)

    def new_life(self, request: Request, match: Match | None = None, link: str = "") -> Life:
        """Make an untouched game, to be given to `begin`."""
        match, saves = match or self.new_match(request), self.services.saves
        stored = StoredGame(request, match, new_name(match.setup.seed), self.storage.sets_records)
        stored.link, stored.best_before = link, saves.records.best_or_furthest(stored.category)
        return Life(stored, self.storage)

    def begin(self, life: Life, phase: Phase | None = Phase.RUNNING) -> None:
        """Put a game on screen in this phase. With None, a pause stays a pause."""
        self.life, self.match, self.mode = life, life.stored.match, life.stored.match.mode
        self.number = next(_NUMBERS)  # Tells one game from the next, for an embedding page.
        self.shows_clock = readout.follows_the_clock(self.match)
        self._cues = Cues()
        self.take_seats()
        if phase is Phase.PAUSED:
            self.phase.has_run = False
            self.phase.pause()
        elif phase or not self.phase.is_paused:
            self.phase.run(countdown=phase is Phase.COUNTDOWN and self.mode.countdown)
        for activity in self.activities:
            activity.begin()
        self.stage.reset()
        if self.match.game.outcome and self.clock.ends_with_its_match:
            self.finish()

    def take_seats(self) -> None:
        """Connect each seat of the request to its keys, gamepad, touch screen or bot."""
        self.seating = Seating(
            self.ui, self.settings, self.request.seats, self.match, self.key_commands
        )
        self.lead_with_the_people()

    def lead_with_the_people(self) -> None:
        """Give the large wells and the figures to the people here."""
        self.focus = self.seating.focus  # The seat whose well and figures lead, if one does.
        # Among three or more rivals and with no focus, the seats that have full wells.
        self.large_seats = tuple(self.seating.people)
        if self.request.rules.is_crowd and not self.seating.people:
            self.focus = None
        self.ui.invalidate()

    def finish(self) -> None:
        """End a game that has been played to its end, and show the result."""
        life = self.life
        self.end(Ending.FINISHED)
        # An activity may have begun another game, or shown a verdict of its own.
        if self.life is life and not self.phase.is_ended:
            self.phase.end()

    def end(self, ending: Ending) -> None:
        """End the game's life, unless it is over already, and tell the activities how it ended."""
        if self.life.state is not State.OVER:
            counts = self.life.end(has_result=ending is not Ending.VOID)
            for activity in self.activities:
                activity.end(ending if counts else Ending.VOID)

    def leave(self) -> None:
        """Set the game aside as its screen closes, or end it if it cannot be continued."""
        if not self.life.set_aside():
            self.end(Ending.VOID)

    def commands(self) -> Commands:
        """Return what can be done now. Keys, buttons, menus and an embedding page all use this."""
        return {name: it for each in self.activities for name, it in each.commands().items()}

    def do(self, name: str, seat: int | None = None) -> bool:
        """Run a command for a seat, or for anyone. Return False if it is not on offer."""
        commands = self.commands()
        command = commands.get(name) or (commands.get("resume") if name == "pause" else None)
        if command:
            self.asked_by = self.focus if seat is None else seat
            command.run()
        return command is not None

    def remarks(self, topic: Topic) -> list[str]:
        """Return what the activities have to say on a banner."""
        return [words for each in self.activities if (words := each.remark(topic))]

    def update(self, now_ms: float) -> bool:
        """Play this frame's ticks and give each activity its turn. Return True if any is busy."""
        phase = self.phase
        if phase.current is Phase.COUNTDOWN:
            phase.count_down(now_ms)
        if phase.current is Phase.RUNNING:
            self.clock.advance(now_ms)
            self._redraw_if_moved()
            busy = not self.clock.rest()
        else:
            busy = phase.current is Phase.COUNTDOWN or self.stage.busy
        for activity in self.activities:
            busy |= activity.update(now_ms)
        return busy

    def _redraw_if_moved(self) -> None:
        """A falling piece and a running clock change the picture without any event."""
        game = self.clock.game
        tenths = game.tick // CLOCK_TICKS if self.shows_clock else 0
        still = self.stage.still_seats
        pieces = [player.piece for player in game.players if player.seat not in still]
        if (drawn := (pieces, tenths)) != self._drawn:
            self._drawn, self.ui.stale = drawn, True

    def do_chores(self, began_s: float) -> bool:
        """Prepare pictures and sounds in what is left of a frame. Return whether more remain."""
        stage = self.stage
        if not ((self._has_chores or stage.has_chores) and self.phase.current in _CHORES_S):
            return False
        until_s, self._has_chores = began_s + _CHORES_S[self.phase.current], True
        while self._has_chores and perf_counter() < until_s:
            self._has_chores = self.ui.speaker.prepare() or stage.do_chore()
        return self._has_chores

    def show(self, events: list[Event], time_ms: float, is_heard: bool = True) -> None:
        """Pass a tick's events to the effects, the speaker, the seats and the activities."""
        if not events:
            return
        shown = events
        if not _STEERING.issuperset([event.kind for event in events]):
            shown = [it for it in events if it.kind != "level" or self._is_news(it, events)]
            shown = self._cues.added_to(shown, self.game)
            self.stage.notice(shown, self.ui.now_ms)
            for attack in [each for each in shown if each.kind == "attack"]:
                target = self.game.players[attack.seat].last_target
                self.stage.show_attack(attack, target, self.ui.now_ms)
            self.seating.notice(events, time_ms)
            self.ui.stale = True
        elif not self.stage.still_seats.issuperset([event.seat for event in events]):
            self.ui.stale = True
        if is_heard:
            self.ui.speaker.notice(self.seating.heard(shown), self.ui.now_ms)
        for activity in self.activities:
            activity.events(events)

    def _is_news(self, level: Event, events: list[Event]) -> bool:
        """Where every piece is a level, only each third of the way or hundred gets a fanfare."""
        if "still" in self.match.setup.position:  # Nothing falls, so a level changes nothing.
            return False
        goal = self.match.game.rules.goal_level
        gained = 1 + sum(e.lines for e in events if e.kind == "clear" and e.seat == level.seat)
        apart = max(1, min(100, goal // 3))
        return not goal or level.level // apart > (level.level - gained) // apart

    @property
    def look(self) -> str:
        """The name of the view in use."""
        return self.link_look or look_of(self.settings, self.match.setup.mode)

    @property
    def stage(self) -> Stage:
        """What draws the game, laid out with the room that the activities ask for."""
        if self._stage is None or self._stage_epoch != self.ui.epoch:
            self._stage = None  # So that the old one can be freed before the next is made.
            wishes = [activity.room() for activity in self.activities]
            extras = Extras(
                sum(each.dock_rows for each in wishes) + (DOCK_ROWS if self.has_buttons else 0),
                sum(each.caption_lines for each in wishes),
                any(each.caption_buttons for each in wishes),
                any(each.insets_rival for each in wishes),
            )
            self._stage = self.services.stages.get(
                self.look, self.game.rules, extras, self.focus, self.large_seats
            )
            self._stage_epoch = self.ui.epoch
        return self._stage

    @property
    def has_buttons(self) -> bool:
        """Whether a touch screen is showing buttons to play by, in place of gestures."""
        return bool(self.seating.touch and self.seating.touch.has_buttons and not self.draft)
