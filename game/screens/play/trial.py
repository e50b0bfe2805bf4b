"""A field for trying the handling. Nothing is kept, and pausing leads straight back."""

from game.host.signals import Blurred, Hidden, Signal
from game.match.match import Match
from game.match.request import Request
from game.match.setup import Setup
from game.modes import SANDBOX
from game.screens import routes
from game.screens.play.driver import Command
from game.screens.play.live import LiveDriver
from game.screens.play.stages import Stages
from game.screens.ui import Ui
from game.store.saves import Saves
from game.view.board.hud import Readout


class TrialDriver(LiveDriver):
    def __init__(self, ui: Ui, stages: Stages, saves: Saves, player: int) -> None:
        super().__init__(ui, stages, saves, Request(SANDBOX))
        self._handling = saves.settings.handling(player)

    def enter(self) -> None:
        match = Match(
            Setup(SANDBOX, self.new_match(self.request).setup.seed, handling=(self._handling,))
        )
        self.begin(routes.Resume(self.request, match))

    def commands(self) -> dict[str, Command]:
        return super().commands() | {"restart": Command("Restart", self.enter)}

    def trail(self) -> list[str]:
        return [""]

    def pause(self, seat: int | None = None) -> None:
        self.ui.close()

    def finish(self) -> None:
        self.enter()

    def notice(self, signal: Signal) -> None:
        super().notice(signal)
        if isinstance(signal, Blurred | Hidden):
            self.seating.let_go()

    def make_readout(self) -> Readout:
        hint = "Play to feel the settings • Pause to go back"
        return super().make_readout()._replace(title="Try it", hint=hint)
