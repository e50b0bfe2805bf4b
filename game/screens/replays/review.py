"""A replay with the coach beside it: from mistake to mistake, each with its better move."""

from bisect import bisect_right
from functools import partial
from time import time

from pygame import Rect

from game.coach import puzzles, report
from game.coach.habits import Habit, costliest_habit
from game.coach.review import Review, Reviewed
from game.engine.board.rotation import Piece
from game.engine.moves.position import Move
from game.host.signals import Down, Input
from game.language import phrase, tr, tr_count
from game.match.frame_budget import BudgetedWork
from game.match.setup import position_of
from game.modes.parts.units import percent
from game.screens import routes
from game.screens.play.activity import Activity, Command, Commands, Row
from game.screens.play.clocks.playback import PlaybackClock
from game.screens.play.screen import PlayScreen
from game.screens.replays import captions
from game.screens.replays.plan import PlanSteps
from game.screens.replays.transport import (
    COMMA_AND_PERIOD,
    SIDEWAYS,
    SPACE,
    UP_AND_DOWN,
    KeyHelp,
    Naming,
    Transport,
    replay_session,
)
from game.screens.services import Services
from game.text.dates import today
from game.view.board import dock, timeline
from game.view.board.caption import Caption
from game.view.board.layout import Extras
from game.view.board.readout import Readout
from game.view.render.canvas import Sprite

_PROGRESS_STEPS = 50
_TALL_CSS = 560
_KEYS = {"try": "KeyT Button3", "summary": "End", "lesson": "KeyL"}
_PLAN_MOVES = {"up": "plan_back", "down": "plan_on"}  # Elsewhere these two change the speed.
_LISTED = [
    KeyHelp(phrase("Mistakes"), phrase("{keys} mistakes"), SIDEWAYS, SIDEWAYS),
    KeyHelp(phrase("Plan"), phrase("{keys} plan"), UP_AND_DOWN, UP_AND_DOWN),
    KeyHelp(phrase("Try it"), phrase("{keys} try it"), ("T",), ("Y",)),
    KeyHelp(phrase("Pieces"), phrase("{keys} pieces"), COMMA_AND_PERIOD, ("LB", "RB")),
    KeyHelp(phrase("Watch"), phrase("{keys} watch"), SPACE, ("X",)),
]


def review_screen(services: Services, route: routes.Review) -> PlayScreen:
    """Return the screen that reviews one seat of a replay."""
    naming = Naming(phrase("REVIEW"), phrase("Close review"))
    transport = Transport(PlaybackClock(route.replay), naming, _KEYS, _LISTED)
    session = replay_session(services, transport, Coach(transport, route))
    return PlayScreen(session, route, "review")


class Coach(Activity):
    """Judges the moves between frames, and shows them on a graph of the stack's height."""

    def __init__(self, transport: Transport, route: routes.Review) -> None:
        self._transport, self._clock, self._route = transport, transport.clock, route
        self._seat, self._has_kept = route.seat, False
        self.review = Review(route.replay, route.seat)
        self._work: BudgetedWork[None] | None = BudgetedWork(self.review.work())
        self._points: tuple[timeline.Point, ...] = ()
        self._ticks: list[int] = []  # When each piece came into play.
        self._faults: list[int] = []  # The numbers of the moves that are not good.
        self._progress = self._new_puzzles = 0
        self._plan: PlanSteps | None = None  # That of the mistake on show.
        self._habit: Habit | None = None  # The costliest, once the review has finished.
        self._habit_games = 1  # How many games it was the costliest in.

    def begin(self) -> None:
        self.session.focus = self._seat
        self.session.phase.freeze()

    @property
    def _number(self) -> int:
        """The number of the piece in play, from 0."""
        return max(0, bisect_right(self._ticks, self._clock.place()) - 1)

    @property
    def _found(self) -> Reviewed | None:
        """The verdict on the piece in play, if it has been reached."""
        moves, placed = self.review.moves, self._clock.game.players[self._seat].pieces
        return moves[self._number] if max(placed, self._number) < len(moves) else None

    def _go_to(self, number: int) -> None:
        if self._ticks:
            self._clock.pause_at(self._ticks[max(0, min(number, len(self._ticks) - 1))])

    def _follow_the_clock(self) -> None:
        """Take up the plan of the mistake on show, and drop that of any other."""
        found = self._found if self.session.phase.is_paused else None
        found = found if found and found.line else None
        if found is not (self._plan and self._plan.found):
            self._plan = found and PlanSteps(found, self.review.turns[self._number].trial)
            self.session.draft = None
            self.ui.invalidate()

    def _step_the_plan(self, plan: PlanSteps, way: int) -> None:
        plan.step(way)
        self._go_to(self._number)
        self.session.draft = plan.shown_in(self._clock.game, self._seat) if plan.placed else None

    def _to_the_summary(self) -> None:
        self._clock.pause_at(self._clock.replay.ticks)

    def _to_a_fault(self, way: int) -> None:
        is_at_the_end = self._clock.place() == self._clock.replay.ticks
        here = len(self._ticks) if is_at_the_end else self._number
        ahead = [number for number in self._faults[::way] if (number - here) * way > 0]
        if ahead:
            self._go_to(ahead[0])
        elif way > 0 and self._work:
            self.ui.say(tr("No more mistakes have been found yet."))
        elif way > 0 and not is_at_the_end:
            self._to_the_summary()
        elif way > 0:
            self.ui.say(tr("There is no later mistake."))
        else:
            self.ui.say(tr("There is no earlier mistake."))

    def _try(self) -> None:
        found, setup = self._found, self._clock.replay.setup
        self._go_to(self._number)
        position = position_of(self._clock.game, self._seat)
        self.ui.open(routes.Try(puzzles.position_to_try(setup, position, found)))

    def _stop(self) -> None:
        self._work = None
        self.session.phase.freeze()
        self.ui.say(
            tr_count(
                "The review is stopped, after {count} piece.",
                "The review is stopped, after {count} pieces.",
                len(self.review.moves),
            )
        )

    def commands(self) -> Commands:
        spoken, go_to, number = partial(Command, spoken=True), self._go_to, self._number
        commands = {
            "right": spoken(tr("Next mistake"), partial(self._to_a_fault, 1)),
            "left": spoken(tr("Previous mistake"), partial(self._to_a_fault, -1)),
            "step_back": spoken(tr("Previous piece"), partial(go_to, number - 1), Row.MOVES),
            "step": spoken(tr("Next piece"), partial(go_to, number + 1), Row.MOVES),
        }
        commands |= self._plan_commands() | self._summary_commands()
        if self._ticks and self._clock.wanted is None:
            commands["try"] = spoken(tr("Try it"), self._try, Row.MAIN)
        if self._work:
            commands["stop"] = spoken(tr("Stop the review"), self._stop, Row.MAIN)
        elif self._faults and not self._has_kept:
            commands["keep"] = spoken(tr("Keep as my puzzles"), self._keep_when_asked, Row.PAGES)
        if (seats := len(self._clock.game.players)) > 1:
            other = routes.Review(self._clock.replay, (self._seat + 1) % seats)
            label = tr("Review {number}P", number=other.seat + 1)
            commands["other"] = Command(label, partial(self.ui.swap, other), Row.MAIN)
        return commands

    def _plan_commands(self) -> Commands:
        if not (plan := self._plan):
            return {}
        further = tr("Next step") if plan.next_move else tr("Start over")
        on = further if plan.placed else tr("Show the plan")
        back = tr("Previous step") if plan.placed else tr("Final step")
        return {
            "plan_back": Command(back, partial(self._step_the_plan, plan, -1), button=back),
            "plan_on": Command(on, partial(self._step_the_plan, plan, 1), button=on),
        }

    def _summary_commands(self) -> Commands:
        if self._work:
            return {}
        button = "" if self._plan or self._shows_the_summary else tr("Summary")
        commands = {
            "summary": Command(tr("Summary"), self._to_the_summary, Row.PAGES, button, True)
        }
        if self._habit:
            learn = partial(self.ui.open, routes.Lesson(self._habit.lesson))
            button = tr("Open the lesson") if self._shows_the_summary else ""
            commands["lesson"] = Command(tr("Open the lesson"), learn, Row.PAGES, button)
        return commands

    @property
    def _shows_the_summary(self) -> bool:
        return not (self._found and self.session.phase.is_paused and self._clock.was_moved)

    def update(self, now_ms: float) -> bool:
        is_busy = self._judge_on()
        self._follow_the_clock()
        return is_busy

    def _judge_on(self) -> bool:
        if not self._work:
            return False
        try:
            is_idle = self.session.phase.is_paused and self._clock.playback.is_read
            done = self._work.run(0.012 if is_idle else 0.004)
        except ValueError as error:
            self._work = None
            self.ui.close()
            self.ui.say(tr("That game cannot be reviewed: {cause}.", cause=error))
            return True
        self._take_findings()
        if done:
            self._work, self._habit = None, costliest_habit([self.review.losses_by_habit()])
            if not self.review.complete:
                self.ui.say(report.cut_short())
            if self._route.own and not dict(enumerate(self._clock.replay.computers)).get(
                self._seat
            ):
                self._keep_puzzles()
                self._count_habits()
            self.ui.invalidate()
        return True

    def _take_findings(self) -> None:
        turns, moves, playback = self.review.turns, self.review.moves, self._clock
        if turns and not self._ticks:
            rows, self._ticks = playback.game.rules.visible_rows, [turn.tick for turn in turns]
            self._points = tuple(
                (turn.tick / playback.replay.ticks, min(1, len(turn.position.field) / rows))
                for turn in turns
            )
            if self.review.complete:  # The graph goes on to the game's last tick.
                self._points += ((1, self._points[-1][1]),)
        before, phase = (self._progress, self._faults), self.session.phase
        self._faults = [number for number, move in enumerate(moves) if move.better]
        self._progress = _PROGRESS_STEPS * len(moves) // max(1, len(turns))
        if self._faults and phase.is_paused and not (playback.was_moved or phase.banner):
            self._go_to(self._faults[0])
        if before != (self._progress, self._faults):
            self.ui.invalidate()

    def _keep_puzzles(self) -> None:
        fresh, self._has_kept = {"day": today(), "tries": 0, "solved": False}, True
        found = {name: each | fresh for name, each in puzzles.costliest(self.review).items()}
        self._new_puzzles = self.saves.puzzles.add(found)  # type: ignore[arg-type]

    def _count_habits(self) -> None:
        replay, habits = self.review.replay, self.saves.habits
        name = f"{replay.checksum:08x}-{self._seat}"
        if self.review.moves:
            habits.add(name, {"time": int(time()), "losses": self.review.losses_by_habit()})
        self._habit, self._habit_games = costliest_habit(habits.recent()), len(habits.recent())

    def _keep_when_asked(self) -> None:
        self._keep_puzzles()
        self.ui.say(
            tr_count(
                "{count} new puzzle kept, under Learn.",
                "{count} new puzzles kept, under Learn.",
                self._new_puzzles,
            )
        )

    def room(self) -> Extras:
        viewport = self.ui.viewport
        is_roomy = (
            viewport.width > viewport.height and viewport.safe.height > _TALL_CSS * viewport.density
        )
        return Extras(3.2 if is_roomy else 2, 4, caption_buttons=True, insets_rival=True)

    def caption(self) -> Caption:
        return self._words()._replace(buttons_first=True)

    def _words(self) -> Caption:
        if self._plan and self._plan.placed:
            return self._plan.caption()
        found = self._found if self.session.phase.is_paused else None
        if found and found.better:
            return captions.of_a_fault(
                found, self._faults.index(self._number) + 1, len(self._faults)
            )
        if found and self._clock.was_moved:
            return captions.of_a_good_move(found)
        if self._work:
            return Caption(
                tr("Reviewing…"), tr("Mistakes are marked on the graph as they are found.")
            )
        return captions.summary(self.review, self._habit, self._habit_games)

    def _outline(self, move: Move | None) -> Piece | None:
        return move and self._clock.game.rules.rotation.covering(move.piece, move.landing[0])

    def figures(self, readout: Readout) -> Readout:
        review, found, pieces = self.review, self._found, len(self._ticks)
        rows = [
            (tr("Accuracy"), percent(round(review.accuracy)) if review.moves else "—"),
            (tr("Mistakes"), str(len(self._faults))),
            (tr("Piece"), f"{min(self._number + 1, pieces)}/{pieces}"),
        ]
        if self._work:
            rows[0] = tr("Reviewed"), percent(self._progress * 100 // _PROGRESS_STEPS)
        if self._new_puzzles:
            rows.append((tr("New puzzles"), str(self._new_puzzles)))
        readout = readout._replace(title=tr("Review"), rows=tuple(rows), buttons=())
        if not (found and self.session.phase.is_paused):
            # A red piece's ghost would look like the outline of a mistake.
            return readout._replace(ghost=readout.ghost and not self.session.phase.is_paused)
        if (plan := self._plan) and plan.placed:
            return readout._replace(
                ghost=False,
                previews=max(0, plan.pieces_known - 1),
                suggestion=self._outline(plan.next_move),
                marked_seat=self._seat,
            )
        return readout._replace(
            ghost=False,
            suggestion=self._outline(found.better or found.move),
            misplaced=self._outline(found.better and found.move),
            marked_seat=self._seat,
        )

    def buttons(self) -> dict[str, Rect]:
        layout, target = self.session.stage.layout, self.ui.viewport.target
        area, middle = layout.dock, "stop" if self._work else "play"
        row = Rect(area.left, 0, area.width, round(target * 1.12)).move_to(bottom=area.bottom)
        places = {"seek": Rect(area.topleft, (area.width, area.height - row.height))}
        if area.width >= 5 * target:
            worded = ["try"] * (2 if area.width >= 6 * target else 1)
            return places | dock.grid(row, [["left", "right", *worded, middle, "choose"]])
        places |= dock.grid(
            area.move_to(left=layout.panel.left), [["try", middle], ["left", "right"]]
        )
        return places | dock.grid(row, [["choose"]])

    def track(self) -> Rect:
        """Return the part of the graph that stands for the game's time."""
        return timeline.plot_of(self.buttons()["seek"], self.session.stage.layout.unit)

    def input(self, signal: Input) -> bool:
        """Step through a plan by Up and Down, and seek by a press on the graph.

        A press goes to the mistake that is near it, or else to the nearest piece.
        """
        self._follow_the_clock()
        if isinstance(signal, Down) and not self.session.phase.banner:
            move = self.ui.devices.move_for(signal.device, signal.code)
            return self.session.do(_PLAN_MOVES.get(move, ""))
        ticks, track = self._ticks, self.track()
        if (tick := self._transport.dragged_to(signal, self.buttons()["seek"], track)) is not None:
            reach = self._clock.replay.ticks * self.ui.viewport.target / 6 / track.width
            near = [number for number in self._faults if abs(ticks[number] - tick) <= reach]
            self._go_to(
                min(near or range(len(ticks)), key=lambda n: abs(ticks[n] - tick), default=0)
            )
        return False

    def overlay(self) -> list[Sprite]:
        session, places, unit = self.session, self.buttons(), self.session.stage.layout.unit
        faces = {"left": "back", "right": "forward", "try": tr("Try it"), "stop": tr("Stop")}
        faces |= {"play": "play" if session.phase.is_paused else "pause", "choose": "menu"}
        verdicts = [move.verdict for move in self.review.moves]
        share = self._clock.place() / max(1, self._clock.replay.ticks)
        graph = timeline.timeline(places["seek"], unit, self._points, verdicts, share)
        return dock.buttons(places, faces, [session.hover], unit) + graph
