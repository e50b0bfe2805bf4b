"""The menu of a mode whose rules the player can set, and the menu of each group of them."""

from functools import partial

from game.engine.board.field import EMPTY
from game.language import tr
from game.match import wording
from game.match.request import Request
from game.modes import CATALOGUE, SANDBOX, rules_for
from game.saving import rule_sets
from game.screens import routes
from game.screens.choices import choose_rules, chosen, chosen_rules, option_item, options_in_use
from game.screens.screen import MenuScreen
from game.screens.services import Services
from game.screens.shared_links import TO_PLAY_RULES, with_directions
from game.view.menus.page import Item, Page


def _unplayable(fault: str) -> str:
    return tr("These rules cannot be played: {cause}.", cause=fault)


class RulesScreen(MenuScreen):
    """Starts from a preset or kept rules, changes them, and plays, keeps or shares them."""

    name = "rules"
    route: routes.Rules

    def __init__(self, services: Services, route: routes.Rules) -> None:
        super().__init__(services, route)
        self._mode = CATALOGUE[route.mode]
        self._unkept: Request | None = None  # So that stepping through the presets loses nothing.
        if not self._mode.presets:
            raise ValueError(tr("{mode} has no rules to set", mode=tr(self._mode.title)))

    @property
    def _rules(self) -> Request:
        return rule_sets.rules_of(chosen_rules(self.settings, self.route.mode))

    def _starts(self) -> list[tuple[str, Request]]:
        """Return the named rules to start from: the kept ones, the presets, and any unkept ones."""
        mode = self.route.mode
        named = [(it["name"], rule_sets.request_for(it)) for it in self.saves.rule_sets.of(mode)]
        named += [
            (tr(name), Request(mode, options)) for name, options in self._mode.presets.items()
        ]
        starts: dict[str, tuple[str, Request]] = {}
        for name, request in named:
            starts.setdefault(rule_sets.query_of(request), (name, rule_sets.rules_of(request)))
        if rule_sets.query_of(self._rules) not in starts:
            self._unkept = self._rules
        if self._unkept:
            starts.setdefault(rule_sets.query_of(self._unkept), (tr("Your changes"), self._unkept))
        return list(starts.values())

    def _start_item(self) -> Item:
        starts = self._starts()
        place = [rules for _, rules in starts].index(self._rules)

        def adjust(step: int) -> None:
            choose_rules(self.settings, starts[(place + step) % len(starts)][1])

        detail = tr("Choose rules to start from, and then change whatever you like.")
        return Item(tr("Rules"), value=starts[place][0], adjust=adjust, detail=detail)

    def _group_item(self, group: str) -> Item:
        options = [it for it in options_in_use(self.settings, self.route.mode) if it.group == group]
        values = (
            tr(
                "{name}: {value}",
                name=tr(it.label),
                value=tr(it.choices[chosen(self.settings, it, self.route.mode)]),
            )
            for it in options
        )
        choose = partial(self.ui.open, routes.RuleGroup(self.route.mode, group))
        return Item(tr(group), choose, detail=" • ".join(values), opens=True)

    def _paint(self) -> None:
        """Open the field in Practice, padded or cut to Practice's own width."""
        width = rules_for(SANDBOX).width
        field = [row[:width].ljust(width, EMPTY) for row in self._rules.position.get("field", ())]
        self.ui.play(routes.Play(Request(SANDBOX, position={"field": field} if field else {})))

    def _field_items(self) -> list[Item]:
        detail = tr(
            "Paint it in {mode}. A narrower well takes its left columns.",
            mode=tr(CATALOGUE[SANDBOX].title),
        )
        if not self._rules.position:
            return [Item(tr("Paint a starting field"), self._paint, detail=detail, opens=True)]
        clear = partial(choose_rules, self.settings, self._rules._replace(position={}))
        return [
            Item(tr("Repaint the field"), self._paint, detail=detail),
            Item(tr("Clear it"), clear, beside=True),
        ]

    def _copy_link(self, name: str) -> None:
        link = f"{self.exchange.page}?{rule_sets.query_of(self._rules, name)}"
        text = with_directions(self.exchange.page, link, TO_PLAY_RULES)
        self.exchange.share(text, tr("Link copied. It holds these rules, and nothing else."))

    def _forget(self, name: str) -> None:
        self.saves.rule_sets.update({rule_sets.query_of(self._rules): None})
        self.ui.say(
            tr("{name} is forgotten. Its records stay, and Keep brings it back.", name=name)
        )

    def _keeping_items(self, name: str) -> list[Item]:
        naming = partial(self.ui.open, routes.NameRules(self._rules))
        items = [
            Item(tr("Copy link"), partial(self._copy_link, name)),
            Item(tr("Rename") if name else tr("Keep"), naming, beside=True),
        ]
        return (
            [*items, Item(tr("Forget"), partial(self._forget, name), beside=True)]
            if name
            else items
        )

    def page(self) -> Page:
        request, mode = self._rules, self._mode
        fault, name = request.fault(), rule_sets.name_of(self.saves, request)
        first = Item(tr("Done"), self.back)
        is_played_here = not self.route.for_a_room
        # A game for several is started where its seats are taken.
        if is_played_here and rules_for(request.mode).seats == 1:
            play = routes.Play(request._replace(name=name), rule_sets.query_of(request, name))
            refuse = partial(self.ui.say, tr("Change the rules first."))
            first = Item(tr("Play"), refuse if fault else partial(self.ui.play, play))
        groups = dict.fromkeys(option.group for option in mode.options if option.group)
        if not is_played_here:
            of_seats = {option.group for option in mode.options if option.least_seats > 1}
            groups = {group: None for group in groups if group not in of_seats}
        items = [first, self._start_item(), *map(self._group_item, groups)]
        items += self._field_items() if mode.has_own_field and is_played_here else []
        if fault:
            return Page(tr(mode.title), items, _unplayable(fault))
        best = self.saves.records.best_or_furthest(request.category)
        footer = tr(mode.summary)
        if best:
            footer = tr("Best {result}", result=wording.best(best, request.ranking))
        return Page(tr(mode.title), items + self._keeping_items(name), footer=footer)


class RuleGroupScreen(MenuScreen):
    """The options of one group."""

    name = "rule group"
    route: routes.RuleGroup

    def page(self) -> Page:
        mode, group = self.route
        items = [
            option_item(self.settings, it, mode)
            for it in options_in_use(self.settings, mode)
            if it.group == group
        ]
        fault = chosen_rules(self.settings, mode).fault()
        return Page(tr(group), items, _unplayable(fault) if fault else "")
