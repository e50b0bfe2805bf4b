"""What set rules add to a game: keeping them, and taking a painted field from Practice."""

from functools import partial
from urllib.parse import parse_qs

from game.language import tr
from game.match.request import Request
from game.modes import CATALOGUE
from game.saving import rule_sets
from game.screens import routes
from game.screens.choices import choose_rules, chosen_rules
from game.screens.play.activity import Activity, Command, Commands, Ending, Row, Topic
from game.view.board.readout import Readout


class KeepRules(Activity):
    """Shows the name of the rules, and offers to keep them, as after a friend's link."""

    def figures(self, readout: Readout) -> Readout:
        request = self.session.request
        name = rule_sets.name_of(self.saves, request) or request.name
        return readout._replace(title=name) if name else readout

    def remark(self, topic: Topic) -> str:
        """Say in a pause what the rules are, since a link starts the game with no menu."""
        request = self.session.request
        if topic is not Topic.PAUSE or not rule_sets.rules_of(request).options:
            return ""
        name = rule_sets.name_of(self.saves, request) or request.name
        title = request._replace(name="").title
        return tr("{name}: {value}", name=name, value=title) if name else title

    def commands(self) -> Commands:
        request = self.session.request
        if not self.session.phase.banner or rule_sets.name_of(self.saves, request):
            return {}
        rules = rule_sets.rules_of(request)
        if not (rules.options or rules.position):
            return {}
        keep = partial(self.ui.open, routes.NameRules(rules._replace(name=request.name)))
        return {"keep_rules": Command(tr("Keep these rules"), keep, Row.FRIENDS)}


class FieldForRules(Activity):
    """Hands Practice's field to the rules of a mode that can start on one."""

    def __init__(self, mode: str) -> None:
        self._mode, self._has_begun = mode, False

    def begin(self) -> None:
        # From the rules' own menu, Practice is only a tool, and is ended once it has been used.
        # That menu also lies beneath a position from a game's replay, but only that has a queue.
        beneath = [screen.route for screen in self.session.services.screens]
        is_over_the_rules = any(isinstance(route, routes.Rules) for route in beneath)
        began_with_a_queue = "queue" in parse_qs(self.session.life.stored.link)
        self._is_a_tool = is_over_the_rules and not began_with_a_queue
        if self._is_a_tool and not (self._has_begun or self.session.phase.banner):
            self.session.do("paint")
        self._has_begun = True

    def _use(self) -> None:
        session, field = self.session, self.session.game.field.picture()
        options = chosen_rules(session.settings, self._mode).options
        choose_rules(session.settings, Request(self._mode, options, {"field": field}))
        if self._is_a_tool:
            session.end(Ending.VOID)
            self.ui.close()
        else:
            self.ui.play(routes.Rules(self._mode))

    def commands(self) -> Commands:
        if self.session.phase.is_ended:
            return {}
        label = tr("Use in {mode}", mode=tr(CATALOGUE[self._mode].title))
        if self._is_a_tool:
            return {"use_field": Command(label, self._use, Row.FIRST, button=tr("Use"))}
        return {"use_field": Command(label, self._use, Row.SEARCH)}
