"""Positions from a review: played on with the coach watching, or set as puzzles."""

from collections.abc import Callable
from functools import partial

from game.coach import puzzles
from game.coach.steps import steps_to
from game.coach.turns import TurnTracker
from game.coach.verdicts import GOOD, TITLES, Examiner, Finding
from game.coach.wording import reasons
from game.engine.board.rotation import Piece
from game.engine.events import Event
from game.engine.moves.position import Move
from game.language import phrase, sentences, tr, tr_in
from game.match.frame_budget import BudgetedWork
from game.match.request import Request
from game.match.undo import Undo
from game.screens import routes
from game.screens.learn.exercise import Exercise
from game.screens.play.activity import Activity, Command, Commands, Row
from game.screens.play.key_words import key_words
from game.screens.screen import Screen
from game.screens.services import Services
from game.store.learning import Puzzle
from game.text.dates import today
from game.view.board.caption import Caption
from game.view.board.readout import Readout
from game.view.board.timeline import MARKS


def open_try(services: Services, route: routes.Try) -> Screen:
    """Return the screen for playing on from a position of a review."""
    setup, aim, better = puzzles.read_position_to_try(route.position)
    exercise = Exercise(Request.of(setup), phrase("Try it"), phrase("Back to the review"), lines=3)
    task = FreePlay(exercise, aim, better)
    return exercise.open(services, route, [task, task.judge], keys=("undo", "redo"))


def open_puzzle(services: Services, route: routes.Puzzle) -> Screen:
    """Return the screen of one puzzle, or raise ValueError if it is gone or damaged."""
    names = route.puzzles[route.number :]
    puzzle = services.saves.puzzles.values.get(names[0]) if names else None
    if not (puzzle and puzzles.opens(puzzle)):
        raise ValueError(tr("that puzzle is not stored here"))
    setup, played, better = puzzles.set_up(puzzle)
    exercise = Exercise(Request.of(setup), phrase("Puzzle"), phrase("Back to Learn"), lines=3)
    task = OneMove(exercise, route, puzzle, played, better)
    return exercise.open(services, route, [task, task.judge])


class Judge(Activity):
    """Judges each move between frames as a review would, and can demonstrate the better one."""

    def __init__(
        self,
        exercise: Exercise,
        aim: str,
        better: Move | None,
        tell: Callable[[Move, Finding], None],
    ) -> None:
        self._exercise, self._aim, self.better, self._tell = exercise, aim, better, tell
        self._examiner = Examiner()
        self.steps: tuple[str, ...] = ()  # Those of the better move, once they have been shown.

    def begin(self) -> None:
        self._tracker = TurnTracker(self.session.game)
        self._work: tuple[Move, BudgetedWork[Finding]] | None = None

    def events(self, events: list[Event]) -> None:
        turn = self._tracker.follow(self.session.game, events)
        if not turn or self._exercise.showing >= 0:
            return
        move, is_first = turn.move, self.session.game.players[0].pieces == 1
        self._work = None
        if is_first and self.better and self.better.landing == move.landing:
            self._tell(move, Finding(GOOD))
        else:
            self._work = move, BudgetedWork(self._examiner.examine(turn, self._aim))

    def update(self, now_ms: float) -> bool:
        if self._work and self._work[1].run(0.008):
            (move, work), self._work = self._work, None
            self._tell(move, work.result)
            self.ui.stale = True
        return self._work is not None

    def show(self) -> None:
        """Play the better move from the start."""
        if move := self.better:
            self._exercise.retry()
            game = self.session.game
            self.steps = steps_to(game, move.piece, move.cells, move.spin, move.hold) or ()
            self._exercise.demonstrate(self.steps)

    def outline(self) -> Piece | None:
        """Return the better move's place, until the first piece has been placed."""
        move = None if self.session.game.players[0].pieces else self.better
        return move and self.session.game.rules.rotation.covering(move.piece, move.landing[0])

    def caption_for(self, title: str, words: str) -> Caption:
        """Return a caption with the better move's keys if they are on show, or else these words."""
        showing = self._exercise.showing
        if self.steps and (showing >= 0 or not self.session.game.players[0].pieces):
            return Caption(title, "", key_words(self.session, self.steps), showing)
        return Caption(title, words)


class FreePlay(Activity):
    """Playing on for as long as one likes, with a word on each move, and Undo."""

    def __init__(self, exercise: Exercise, aim: str, better: Move | None) -> None:
        self._exercise, self.judge = exercise, Judge(exercise, aim, better, self._judged)
        self._match: object = None

    def begin(self) -> None:
        if self.session.match is not self._match:
            self._match, self._undo = self.session.match, Undo(self.session.match)
        self._last: tuple[Move, Finding] | None = None

    def events(self, events: list[Event]) -> None:
        if any(event.kind == "lock" for event in events):
            self._undo.forget_undone()

    def _judged(self, move: Move, found: Finding) -> None:
        self._last = move, found

    def _travel(self, step: Callable[[Undo], bool]) -> None:
        if self._exercise.showing < 0 and step(self._undo):
            self.ui.sound("hold")
            self._exercise.retry(self.session.match)

    def commands(self) -> Commands:
        commands = {
            "restart": self._exercise.try_again(),
            "undo": Command(
                tr("Undo"), partial(self._travel, Undo.undo), Row.MOVES, button=tr("Undo")
            ),
            "redo": Command(tr("Redo"), partial(self._travel, Undo.redo)),
        }
        if self.judge.better:
            commands["suggest"] = self._exercise.show_me(self.judge.show)
        return commands

    def caption(self) -> Caption:
        if self._last is None:
            better = self.judge.outline() and self.judge.better
            hold = tr("Hold first.") if better and better.hold else ""
            words = sentences(tr("Nothing falls, and the coach judges each move."), hold)
            return self.judge.caption_for(tr("Your move"), words)
        move, found = self._last
        if found.verdict == GOOD or not found.why:
            return Caption(tr("Good move"), tr("Play on, or undo and try another."))
        words = reasons.sentence(found.why, move.piece)
        return Caption(tr(TITLES[found.verdict]), words, colour=MARKS[found.verdict][0])

    def figures(self, readout: Readout) -> Readout:
        player = self.session.game.players[0]
        rows = (tr("Pieces"), str(player.pieces)), (tr("Lines"), str(player.lines))
        return readout._replace(rows=rows, suggestion=self.judge.outline())


class OneMove(Activity):
    """A puzzle: one move, which passes if a review would call it good."""

    def __init__(
        self, exercise: Exercise, route: routes.Puzzle, puzzle: Puzzle, played: Move, better: Move
    ) -> None:
        self._exercise, self._route, self._puzzle, self._played = exercise, route, puzzle, played
        self.judge = Judge(exercise, puzzle["aim"], better, self._judged)
        self._name = route.puzzles[route.number]
        self._why = puzzles.stored_reason(puzzle)
        self._check = None if self._why else BudgetedWork(puzzles.check_again(puzzle))

    def begin(self) -> None:
        self._passed = False

    def events(self, events: list[Event]) -> None:
        if self.session.game.players[0].pieces:  # The keys do nothing while the move is judged.
            self.session.seating.scripts.setdefault(0, lambda: 0)

    def update(self, now_ms: float) -> bool:
        """Work out an older puzzle's reason between frames, and retire it if it is unsound."""
        if not (self._check and self._check.run(0.008)):
            return self._check is not None
        found, self._check = self._check.result, None
        self._why = found.why
        if "gain" in self._puzzle:  # It was proved with the whole game in view, so it stands.
            return False
        if found.better:
            self.judge.better = found.better
        else:
            self.saves.puzzles.retire(self._name)
            self._leave(
                tr("A puzzle is retired: the coach cannot prove that your move was a mistake.")
            )
        return False

    def _show(self) -> None:
        self.saves.puzzles.tried(self._name, today(), solved=False)
        self.judge.show()

    def _judged(self, move: Move, found: Finding) -> None:
        is_the_same = move.landing == self._played.landing
        self._passed = found.verdict == GOOD and not is_the_same
        self.saves.puzzles.tried(self._name, today(), self._passed)
        kept = self.saves.puzzles.values.get(self._name)
        fate = tr("This puzzle comes back on another day.") if kept and not kept["solved"] else ""
        if self._passed:
            self.ui.sound("level")
        title = tr("SOLVED") if self._passed else tr("NOT YET")
        self._exercise.conclude(title, sentences(self._explanation(move, found), fate))

    def _explanation(self, move: Move, found: Finding) -> str:
        if found.why and move.landing != self._played.landing:
            return reasons.sentence(found.why, move.piece)
        in_the_game = reasons.sentence(self._why, self._played.piece) if self._why else ""
        if not self._passed:
            return in_the_game or tr("That is the move that you made in your game.")
        if not in_the_game:
            return tr("This move is sound.")
        return tr("This move is sound. In your game, the coach said: “{why}”", why=in_the_game)

    def _remove(self) -> None:
        self.saves.puzzles.remove(self._name)
        self._leave(tr("The puzzle is removed."))

    def _leave(self, why: str) -> None:
        self.ui.say(why)
        left = tuple(name for name in self._route.puzzles if name != self._name)
        if self._route.number < len(left):
            self.ui.swap(self._route._replace(puzzles=left))
        else:
            self.ui.close()

    def commands(self) -> Commands:
        route, commands = self._route, {"restart": self._exercise.try_again()}
        commands["remove"] = Command(
            tr("Remove this puzzle"), self._remove, Row.RESULTS, spoken=True
        )
        if not self._passed:
            commands["suggest"] = self._exercise.show_me(self._show)
        if route.number + 1 < len(route.puzzles):
            go_on = partial(self.ui.swap, route._replace(number=route.number + 1))
            row = Row.FIRST if self._passed else Row.EXIT
            commands["next"] = Command(tr("Next puzzle"), go_on, row, button=tr("Skip"))
        return commands

    def caption(self) -> Caption:
        words = tr("Place one piece. Any good move solves the puzzle.")
        return self.judge.caption_for(tr("Find a good move"), words)

    def figures(self, readout: Readout) -> Readout:
        number = tr(
            "{number} of {total}", number=self._route.number + 1, total=len(self._route.puzzles)
        )
        source = tr_in("the mode that a puzzle is from", "From"), tr(self.session.mode.title)
        rows = (tr("Puzzle"), number), source
        outline = self.judge.outline() if self.judge.steps else None
        return readout._replace(rows=rows, suggestion=outline)
