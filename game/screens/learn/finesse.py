"""Finesse: its menu, and a drill that repeats each piece until it is right."""

import os
from functools import partial

from game.coach.steps import Steps, fewest_to
from game.engine.board.field import KINDS, Field
from game.engine.events import Event
from game.engine.moves.reach import drops
from game.language import phrase, tr, tr_count
from game.match.finesse import fewest_presses
from game.match.request import Request
from game.modes import SANDBOX
from game.modes.parts.options import ON_OFF
from game.screens.choices import choice, translated
from game.screens.learn.exercise import Exercise
from game.screens.play.activity import Activity, Command, Commands, Row
from game.screens.play.key_words import key_words, place_in_words
from game.screens.routes import To
from game.screens.screen import MenuScreen, Screen
from game.screens.services import Services
from game.view.board.caption import Caption
from game.view.board.readout import Readout
from game.view.menus.page import Item, Page
from game.view.render.colours import GOLD

ROUND_PIECES = 20


class FinesseScreen(MenuScreen):
    """The way to the drill, and the switch for counting faults in play."""

    name = "finesse"

    def page(self) -> Page:
        drill = tr_count(
            "{count} piece. Each comes again until you get it right.",
            "{count} pieces. Each comes again until you get it right.",
            ROUND_PIECES,
        )
        count = tr("Shows the shortest keys at each fault. For keys, gamepads and buttons.")
        items = [
            Item(tr("Drill"), partial(self.ui.open, To.DRILL), detail=drill, opens=True),
            choice(self.settings, "finesse", tr("Count it in play"), translated(ON_OFF), count),
        ]
        return Page(
            tr("Finesse"), items, tr("Putting each piece in its place with the fewest presses.")
        )


def open_drill(services: Services, route: To) -> Screen:
    """Return the screen of a new round of the drill."""
    exercise = Exercise(
        Request(SANDBOX), phrase("Drill"), phrase("Back"), lines=3, needs_buttons=True
    )
    return exercise.open(services, route, [Drill(exercise)])


class Drill(Activity):
    """Deals pieces with a place for each, and takes only the fewest presses."""

    def __init__(self, exercise: Exercise) -> None:
        self._exercise = exercise
        self._shuffle()

    def _shuffle(self) -> None:
        self._kinds = sorted(KINDS * 3, key=lambda _: os.urandom(2))
        self._done = self._at_first_try = 0
        self._deal()

    def _deal(self) -> None:
        kind = self._kinds[self._done]
        self._exercise.request = Request(SANDBOX, position={"still": True, "queue": kind * 7})
        rules = self._exercise.request.rules
        floor = Field(rules.width, rules.height).solid
        mask = min(drops(rules.rotation.shapes[kind], floor), key=lambda _: os.urandom(2))
        self.target, self._fault = rules.rotation.covering(kind, mask), ""

    def _new_round(self) -> None:
        self._shuffle()
        self._exercise.retry()

    def events(self, events: list[Event]) -> None:
        lock = next((event for event in events if event.kind == "lock"), None)
        if not lock or self._exercise.showing >= 0:
            return
        if set(lock.cells) != set(self.target.cells()):
            self._fault = phrase("That was not its place.")
        elif self.session.match.statistics[0].last_presses > fewest_presses(self.target):
            self._fault = phrase("That took too many presses.")
        else:
            self._done += 1
            self._at_first_try += not self._fault
            if self._done == ROUND_PIECES:
                self.ui.sound("level")
                note = tr(
                    "{number} of {total} at the first try.",
                    number=self._at_first_try,
                    total=self._done,
                )
                self._exercise.conclude(tr("DRILL DONE"), note)
                return
            self._deal()
        self._exercise.retry()

    @property
    def _steps(self) -> Steps:
        return fewest_to(self.session.game.rules, self.target)

    def _show(self) -> None:
        self._fault = self._fault or phrase("This is the shortest way.")
        self._exercise.demonstrate(self._steps)

    def commands(self) -> Commands:
        commands = {"restart": Command(tr("New round"), self._new_round, Row.MAIN)}
        if self._done < ROUND_PIECES:
            commands["suggest"] = self._exercise.show_me(self._show)
        return commands

    def caption(self) -> Caption:
        unseen = place_in_words(self.target.kind, self.target.cells())
        if not self._fault:
            words = tr(
                "Put the piece in its outline. A key kept down counts once, as does a half turn."
            )
            return Caption(tr("Fewest presses"), words, unseen=unseen)
        keys, lit = key_words(self.session, self._steps), self._exercise.showing
        return Caption(tr("Once more"), tr(self._fault), keys, lit, colour=GOLD, unseen=unseen)

    def figures(self, readout: Readout) -> Readout:
        piece = tr(
            "{number} of {total}", number=min(self._done + 1, ROUND_PIECES), total=ROUND_PIECES
        )
        rows = (tr("Piece"), piece), (tr("First try"), str(self._at_first_try))
        return readout._replace(rows=rows, previews=0, suggestion=self.target)
