"""What can be done with a game that is over."""

from functools import partial

from game.language import tr, tr_in
from game.screens import routes
from game.screens.play.activity import Activity, Command, Commands, Row


class AfterGame(Activity):
    """Results and Review, and Challenge a friend if the game `is_own` and not a bot's."""

    def __init__(self, is_own: bool = True) -> None:
        self._is_own = is_own

    def _review(self) -> None:
        seat = next(iter(self.session.seating.people), 0)
        self.ui.open(routes.Review(self.session.match.replay(), seat, own=self._is_own))

    def commands(self) -> Commands:
        session, rules = self.session, self.session.match.game.rules
        if not session.phase.is_ended:
            return {}
        results = partial(self.ui.open, routes.To.RESULTS)
        commands = {"results": Command(tr("Results"), results, Row.RESULTS)}
        if not rules.has_partners:
            commands["review"] = Command(tr("Review"), self._review, Row.RESULTS)
        is_stored = self._is_own and session.life.stored.was_played
        if is_stored and rules.seats == 1 and session.match.ranking.records:
            is_an_answer = session.request.ghost and not session.request.own_ghost
            label, row = (
                (tr_in("a button that answers a challenge", "Answer"), Row.FRIENDS)
                if is_an_answer
                else (tr("Challenge a friend"), Row.EXIT)
            )
            commands["challenge"] = Command(label, partial(self.ui.open, routes.Send()), row)
        return commands
