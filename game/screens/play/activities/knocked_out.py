"""What follows when every person here is out, and computers play on."""

from time import perf_counter

from game.bot.controller import Bot
from game.language import tr
from game.screens.play import standings
from game.screens.play.activity import Activity, Command, Commands, Ending, Row
from game.screens.play.banner_pages import menu_items
from game.view.board.readout import Readout
from game.view.menus.page import Item, Page

_SKIPPING_S = 0.03  # Of each frame. Nobody is playing, so the frames may be slow.
# Strong computers can fight for many minutes. When that is skipped they all play as the weakest
# does, at full speed, which favours none of them.
_HURRIED_STRENGTH = "beginner"


class KnockedOut(Activity):
    """Asks once whether to watch or to skip, and then shows every well alike."""

    def begin(self) -> None:
        self._has_asked = self._is_out  # A game that is continued has its pause menu up already.
        self._hurried: dict[int, Bot] = {}

    @property
    def _is_out(self) -> bool:
        game, people = self.session.match.game, self.session.seating.people
        return bool(people) and not game.outcome and not any(map(game.is_in, people))

    def update(self, now_ms: float) -> bool:
        session = self.session
        if session.phase.banner or not self._is_out:
            return False
        if not self._has_asked:
            self._ask()
        elif session.large_seats:
            session.focus, session.large_seats = None, ()
            self.ui.invalidate()
        elif self._hurried and session.phase.is_running:
            self._hurry(now_ms)
        return True

    def _ask(self) -> None:
        session, self._has_asked = self.session, True
        session.seating.let_go()
        session.phase.open_menu(self._page, session.phase.run)
        if session.phase.banner:
            session.phase.banner.wait_for(session.seating.people, everyone=True)
        session.life.save()

    @property
    def _is_undecided(self) -> bool:
        """Whether the team of somebody here plays on."""
        places = self.session.match.game.places
        return any(places[seat] is None for seat in self.session.seating.people)

    def _page(self) -> Page:
        session = self.session
        game, people = session.match.game, session.seating.people
        note = tr("Your team plays on.") if self._is_undecided else tr("The computers play on.")
        items = [
            Item(tr("Skip to the end"), self._skip),
            Item(tr("Watch"), session.phase.run, beside=True),
        ]
        commands = session.commands()
        items += menu_items(commands[name] for name in ("restart", "home") if name in commands)
        headline = standings.own_place(game, people)
        return Page(tr("YOU ARE OUT"), items, note, style="banner", headline=headline)

    def _skip(self) -> None:
        session, game = self.session, self.session.match.game
        if self._is_undecided:  # A hurried team-mate's win would make a false time.
            session.life.stored.ranked = False
        self._hurried = {
            seat: Bot(game, seat, strength=_HURRIED_STRENGTH) for seat in session.seating.bots
        }
        session.seating.bots = self._hurried
        session.phase.run()

    def _hurry(self, now_ms: float) -> None:
        session, match, until_s = self.session, self.session.match, perf_counter() + _SKIPPING_S
        while not match.game.outcome and perf_counter() < until_s:
            match.step(session.seating.masks(match.game, now_ms))
        self.ui.stale = True
        if match.game.outcome:
            session.show(match.game.events, now_ms)
            session.finish()

    def end(self, ending: Ending) -> None:
        self.session.lead_with_the_people()

    def commands(self) -> Commands:
        if not self._is_out or self._hurried:
            return {}
        return {"skip": Command(tr("Skip to the end"), self._skip, Row.RECOVERY, spoken=True)}

    def figures(self, readout: Readout) -> Readout:
        if self.session.phase.banner or not self._is_out:
            return readout
        hint = tr("Skipping to the end…") if self._hurried else tr("Pause to skip to the end")
        return readout._replace(hint=hint, keys=())
