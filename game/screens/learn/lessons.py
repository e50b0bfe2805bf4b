"""The lessons: their chapters, a chapter's list, and a lesson in play."""

from functools import partial
from itertools import accumulate

from game.coach.lessons import Attempt, Chapter, Lesson, Placement, all_lessons, chapters
from game.engine.board.field import bit
from game.engine.events import Event
from game.language import phrase, tr
from game.match.request import Request
from game.match.undo import Undo
from game.screens import routes
from game.screens.learn.exercise import Exercise
from game.screens.play.activity import Activity, Command, Commands, Row
from game.screens.play.key_words import key_words, place_in_words
from game.screens.screen import MenuScreen, Screen
from game.screens.services import Services
from game.view.board.caption import Caption
from game.view.board.readout import Readout
from game.view.menus.page import Item, Page
from game.view.render.colours import GOLD


class LessonsScreen(MenuScreen):
    """The chapters with the next lesson to take, or the lessons of one chapter."""

    name = "lessons"
    route: routes.Lessons

    def _lesson_item(self, lesson: Lesson) -> Item:
        begin = partial(self.ui.open, routes.Lesson(lesson.name))
        mark = tr("Passed") if lesson.name in self.saves.lessons.values else ""
        return Item(tr(lesson.title), begin, mark, detail=tr(lesson.teaching))

    def _chapter_item(self, number: int, chapter: Chapter) -> Item:
        passed = sum(lesson.name in self.saves.lessons.values for lesson in chapter.lessons)
        go = partial(self.ui.open, routes.Lessons(number))
        count = tr("{number} of {total}", number=passed, total=len(chapter.lessons))
        return Item(tr(chapter.title), go, count, detail=tr(chapter.about))

    def page(self) -> Page:
        if self.route.chapter is not None:
            chapter = chapters()[self.route.chapter]
            items = list(map(self._lesson_item, chapter.lessons))
            return Page(tr(chapter.title), items, tr(chapter.about))
        every = all_lessons()
        left = [lesson for lesson in every if lesson.name not in self.saves.lessons.values]
        items = [self._chapter_item(*each) for each in enumerate(chapters())]
        if left:
            label = tr("Start") if len(left) == len(every) else tr("Next lesson")
            item = self._lesson_item(left[0])
            items.insert(0, item._replace(label=label, value=item.label))
        note = tr("{number} of {total} passed", number=len(every) - len(left), total=len(every))
        return Page(tr("Lessons"), items, note)


def open_lesson(services: Services, route: routes.Lesson) -> Screen:
    """Return the screen of a lesson in play."""
    number = [lesson.name for lesson in all_lessons()].index(route.lesson)
    lesson = all_lessons()[number]
    request, way_out = Request.of(lesson.setup), phrase("Back to the lessons")
    exercise = Exercise(request, phrase("Lesson"), way_out, lines=5, needs_buttons=lesson.buttons)
    return exercise.open(services, route, [Teacher(exercise, number)], keys=("undo",))


class Teacher(Activity):
    """Sets one lesson's goal, judges each try, and shows the solution on request."""

    def __init__(self, exercise: Exercise, number: int) -> None:
        self._exercise, self._number = exercise, number
        self._lesson, *self._later = all_lessons()[number:]
        self._was_shown = False  # The solution has been asked for, so its places and keys stay.

    def begin(self) -> None:
        self._attempt, self._has_passed = Attempt(self._lesson, self.session.match), False

    def events(self, events: list[Event]) -> None:
        if self._exercise.showing >= 0 or not (verdict := self._attempt.judge(events)):
            return
        self._has_passed = verdict.passed
        if verdict.passed:
            self.saves.lessons.update({self._lesson.name: True})
            self.ui.sound("level")
            coming = tr("That was the last one.")
            if self._later:
                coming = tr("Next: {lesson}.", lesson=tr(self._later[0].title))
            self._exercise.conclude(tr("PASSED"), coming)
        else:
            self._exercise.conclude(tr("NOT YET"), verdict.why)

    def _show(self) -> None:
        self._was_shown = True
        self._exercise.demonstrate([step for steps in self._lesson.solution for step in steps])

    def _undo(self) -> None:
        if Undo(self.session.match).undo():
            self.ui.sound("hold")
            self._exercise.retry(self.session.match)

    def commands(self) -> Commands:
        exercise, is_showing = self._exercise, self._exercise.showing >= 0
        button = tr("Stop") if is_showing else ""
        commands = {"restart": exercise.try_again()._replace(button=button)}
        if not (is_showing or self._has_passed):
            commands["suggest"] = exercise.show_me(self._show)
            if self.session.game.players[0].pieces:
                commands["undo"] = Command(tr("Undo"), self._undo, Row.MOVES, button=tr("Undo"))
        if self._later:
            go_on = partial(self.ui.swap, routes.Lesson(self._later[0].name))
            row = Row.FIRST if self._has_passed else Row.EXIT
            commands["next"] = Command(
                tr("Next lesson"), go_on, row if self.session.phase.is_ended else None
            )
        return commands

    def _on_course(self) -> Placement | None:
        """Return the solution's next place, as long as the field is as the solution has it."""
        game = self.session.game
        ahead = self._attempt.placements[game.players[0].pieces :]
        return ahead[0] if ahead and ahead[0].stack == game.field.rows else None

    def _outlined(self) -> Placement | None:
        return self._on_course() if self._was_shown or self._lesson.outlines else None

    def caption(self) -> Caption:
        lesson, showing = self._lesson, self._exercise.showing
        title, goal = tr(lesson.title), tr("Goal: {goal}.", goal=lesson.goal)
        if showing >= 0:
            ends = list(accumulate(map(len, lesson.solution)))
            piece = sum(end <= showing for end in ends)
            steps = lesson.solution[piece]
            lit = showing - ends[piece] + len(steps)
            return Caption(title, goal, key_words(self.session, steps), lit, colour=GOLD)
        caption = Caption(title, f"{tr(lesson.teaching)}\n{goal}")
        if (self._was_shown or lesson.outlines) and not (self._on_course() or self._has_passed):
            words = tr("A piece is outside its outline. Undo it, or find your own way.")
            return Caption(title, f"{words}\n{goal}")
        if self._on_course() and (self._was_shown or lesson in chapters()[0].lessons):
            steps = lesson.solution[self.session.game.players[0].pieces]
            caption = caption._replace(keys=key_words(self.session, steps))
        if place := self._outlined():
            caption = caption._replace(unseen=place_in_words(place.piece, place.cells))
        return caption

    def figures(self, readout: Readout) -> Readout:
        game, position = self.session.game, self._lesson.position
        player = game.players[0]
        number = tr("{number} of {total}", number=self._number + 1, total=len(all_lessons()))
        left = max(0, self._lesson.goal.pieces - player.pieces)
        dealt = 1 + player.pieces + bool(player.hold and "hold" not in position)
        if place := self._outlined():
            mask = sum(bit(*cell) for cell in place.cells)
            readout = readout._replace(suggestion=game.rules.rotation.covering(place.piece, mask))
        rows = (tr("Lesson"), number), (tr("Pieces left"), str(left))
        return readout._replace(rows=rows, previews=max(0, len(position["queue"]) - dealt))
