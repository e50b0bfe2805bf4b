"""A field for trying the handling. Nothing is kept, and pausing leads straight back."""

from dataclasses import replace

from game.language import tr
from game.match.match import Match
from game.match.request import Request
from game.modes import SANDBOX
from game.screens import routes
from game.screens.play.activities.preferences import Preferences
from game.screens.play.activity import Activity, Command, Commands, Ending
from game.screens.play.clocks.real_time import RealTime
from game.screens.play.screen import PlayScreen
from game.screens.play.session import Session
from game.screens.play.storage import KeepNothing
from game.screens.services import Services
from game.view.board.readout import Readout


def open_trial(services: Services, route: routes.Trial) -> PlayScreen:
    """Return the screen on which one player tries their handling."""
    trial = Trial(route.player)
    session = Session(services, RealTime(), KeepNothing(), [trial, Preferences()], is_game=False)
    trial.start()
    return PlayScreen(session, route)


class Trial(Activity):
    """Starts again whenever the well is full."""

    def __init__(self, player: int) -> None:
        self._player = player

    def start(self) -> None:
        """Begin on an empty field."""
        session, request = self.session, Request(SANDBOX)
        handling = (session.settings.handling(self._player),)
        match = Match(replace(session.new_match(request).setup, handling=handling))
        session.begin(session.new_life(request, match))

    def end(self, ending: Ending) -> None:
        if self.session.game.outcome:
            self.start()

    def commands(self) -> Commands:
        return {
            "pause": Command(tr("Back"), self.ui.close),
            "restart": Command(tr("Restart"), self.start),
        }

    def figures(self, readout: Readout) -> Readout:
        return readout._replace(
            title=tr("Try it"), hint=tr("Play to feel the settings • Pause to go back")
        )
