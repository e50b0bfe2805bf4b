"""A game with somebody's own bot in it. It sets no record, and it is not stored."""

from functools import partial

from game.bot.external_bot import ExternalBot
from game.host.signals import Down, Input
from game.language import short_number, tr
from game.screens import routes
from game.screens.play.activities.after_game import AfterGame
from game.screens.play.activities.pausing import Pausing
from game.screens.play.activities.preferences import Preferences
from game.screens.play.activity import TO_RESTART, Activity, Command, Commands, Row
from game.screens.play.clocks.real_time import RealTime
from game.screens.play.clocks.scripted import Scripted
from game.screens.play.phase import Phase
from game.screens.play.screen import PlayScreen
from game.screens.play.seating import PARTNER_TICKS
from game.screens.play.session import Session
from game.screens.play.storage import KeepNothing
from game.screens.services import Services
from game.view.board.readout import Readout

TICKS_PER_PIECE = 30
_SLOWEST, _FASTEST = 0.1, 64.0


def open_scripted(services: Services, route: routes.Scripted) -> PlayScreen:
    """Return a game in real time if a person has a seat, and otherwise at the chosen speed."""
    has_people, bots = any(seat.player for seat in route.request.seats), OutsideBots(route)
    clock = RealTime() if has_people else Scripted(lambda: bots.speed, bots.is_thinking)
    preferences, after = Preferences(("view", "mute")), AfterGame(is_own=False)
    session = Session(
        services, clock, KeepNothing(), [Pausing(has_people), bots, preferences, after]
    )
    bots.start()
    return PlayScreen(session, route)


class OutsideBots(Activity):
    """Seats the bots of `Services.advisers`, and stops the game if one of them fails."""

    def __init__(self, route: routes.Scripted) -> None:
        self._request = route.request
        self.set_speed(route.speed)
        self._has_stopped = False

    def set_speed(self, speed: float) -> None:
        """Set how many times faster than real time a game with no people is played."""
        self.speed = max(_SLOWEST, min(speed, _FASTEST))

    def start(self) -> None:
        """Begin a new game."""
        session, advisers = self.session, self.session.services.advisers
        match = session.new_match(self._request)
        tags = enumerate(match.computers)
        match.computers = tuple("script" if seat in advisers else tag for seat, tag in tags)
        has_people = any(seat.player for seat in self._request.seats)
        life = session.new_life(self._request, match)
        session.begin(life, Phase.COUNTDOWN if has_people else Phase.RUNNING)

    def begin(self) -> None:
        session, seating = self.session, self.session.seating
        is_a_partner = session.game.rules.has_partners and seating.people
        pace, self._bots = PARTNER_TICKS if is_a_partner else TICKS_PER_PIECE, []
        for seat, adviser in session.services.advisers.items():
            bot = ExternalBot(session.game, seat, pace, partial(adviser.ask, session.match, seat))
            del seating.bots[seat]
            seating.scripts[seat] = partial(self._buttons_of, bot)
            self._bots.append(bot)

    def _buttons_of(self, bot: ExternalBot) -> int:
        try:
            return bot.buttons()
        except ValueError as error:
            self.stop(tr("The cause: {cause}.", cause=str(error)[:200]))
            return 0

    def is_thinking(self) -> bool:
        """Say whether a bot has been asked for a move and has not answered yet."""
        try:
            return any(bot.is_waiting for bot in self._bots)
        except ValueError:  # The next tick meets the same failure, and reports it.
            return False

    def stop(self, why: str = "") -> None:
        """End the game, because there will be no more answers."""
        self._has_stopped = True
        self.session.phase.end(tr("THE BOT HAS STOPPED"), why)

    def _change_speed(self, factor: float) -> None:
        self.set_speed(self.speed * factor)
        self.ui.say(tr("Speed {factor}×", factor=short_number(self.speed)))

    def input(self, signal: Input) -> bool:
        if not isinstance(signal, Down) or self.session.phase.banner:
            return False
        _, action = self.session.seating.action_of(signal)
        return self.session.do({"left": "slower", "right": "faster"}.get(action, ""))

    def commands(self) -> Commands:
        commands = {"home": Command(tr("Main menu"), self.ui.replace, Row.EXIT)}
        if not self._has_stopped:
            commands["restart"] = Command(tr("Play again"), self.start, Row.MAIN, prompt=TO_RESTART)
        if not (self.session.seating.people or self.session.phase.is_ended):
            commands["slower"] = Command(tr("Slower"), partial(self._change_speed, 0.5), Row.MOVES)
            commands["faster"] = Command(tr("Faster"), partial(self._change_speed, 2), Row.MOVES)
        return commands

    def figures(self, readout: Readout) -> Readout:
        advisers = self.session.services.advisers
        names = tuple(
            (number, advisers[seat].name if seat in advisers else name)
            for seat, (number, name) in enumerate(readout.names)
        )
        if self.session.seating.people:
            return readout._replace(names=names)
        hint = "" if self.ui.display.is_embedded else tr("Left and Right change the speed")
        return readout._replace(names=names, keys=(), hint=hint)
