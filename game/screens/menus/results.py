"""A finished game's statistics, and its pace against the best before it."""

from functools import partial
from itertools import zip_longest

from game.engine.rules import TICKS_PER_SECOND
from game.host.base import Exchange
from game.match.match import Match
from game.match.series import Series
from game.match.statistics import section_name
from game.modes.parts.figures import clock, spaced
from game.screens import routes, wording
from game.screens.menus.sharing import share_items
from game.screens.screen import MenuScreen
from game.screens.ui import Ui
from game.store.settings import Settings
from game.view.board.hud import Rows
from game.view.menus import panels
from game.view.menus.page import Item, Page


def _rows(match: Match, with_finesse: bool) -> Rows:
    """With two players each figure is given for both, player 1 first."""
    game, statistics = match.game, match.statistics
    seconds = max(1, game.tick) / TICKS_PER_SECOND
    rows: dict[str, list[object]] = {
        "Played for" if wording.fell_short(match) else "Time": [clock(game.tick)]
    }
    if game.rules.goal_level:
        rows["Level"] = [player.level for player in game.players]
    else:
        rows["Score"] = [spaced(player.score) for player in game.players]
    by_section = zip_longest(*(counts.sections for counts in statistics))
    for number, times in enumerate(by_section, statistics[0].first_section):
        rows[section_name(number)] = [clock(ticks, 0) if ticks else "—" for ticks in times]
    rows["Lines"] = [player.lines for player in game.players]
    rows["Pieces"] = [player.pieces for player in game.players]
    rows["Pieces a second"] = [f"{player.pieces / seconds:.2f}" for player in game.players]
    rows["Keys a piece"] = [
        f"{statistics[p.seat].keys / max(1, p.pieces):.2f}" for p in game.players
    ]
    if with_finesse and statistics[0].faults is not None:
        rows["Finesse faults"] = [counts.faults for counts in statistics]
    if not game.rules.shared_field:
        rows["Rows sent"] = [counts.sent for counts in statistics]
        rows["Sent a minute"] = [f"{counts.sent * 60 / seconds:.1f}" for counts in statistics]
    if game.rules.bonuses:
        rows["Best combo"] = [counts.best_combo for counts in statistics]
    special = sorted({name for counts in statistics for name in counts.clears})
    for name in ("Single", "Double", "Triple", "Quad", *special):
        rows[name] = [counts.clears.get(name, 0) for counts in statistics]
    return tuple((label, " / ".join(map(str, values))) for label, values in rows.items())


def _series_rows(before: Series, match: Match) -> Rows:
    """The whole match so far."""
    if before.first_to == 1:
        return ()
    series = before.after(match)
    seconds = max(1, series.ticks) / TICKS_PER_SECOND
    return (
        (f"Rounds, to {series.first_to}", series.score),
        ("Match sent/min", " / ".join(f"{sent * 60 / seconds:.1f}" for sent in series.sent)),
        ("Match pieces/s", " / ".join(f"{pieces / seconds:.2f}" for pieces in series.pieces)),
    )


class ResultsScreen(MenuScreen):
    name = "results"

    def __init__(
        self, ui: Ui, settings: Settings, exchange: Exchange, route: routes.Results
    ) -> None:
        super().__init__(ui)
        self._exchange = exchange
        self._request, self._match, best = route
        names = [wording.name_of(seat.source) for seat in self._request.seats]
        self.rows: Rows = (("Players", " / ".join(names)),) * (len(names) > 1)
        self.rows += _series_rows(self._request.series, self._match)
        self.rows += _rows(self._match, settings["finesse"])
        game = self._match.game
        if wording.fell_short(self._match):
            result = "did not finish"
        elif self._match.mode.ranking.by == "time":
            result = clock(game.tick)
        else:
            result = spaced(game.players[0].score)
        self.curves = [panels.Curve(f"This game {result}", game.tick, self._match.pace())]
        if best and best.get("pace"):
            label = f"Previous best {wording.best(best)}"
            self.curves.append(panels.Curve(label, best["ticks"], best["pace"]))

    def page(self) -> Page:
        match = self._match
        save, copy = share_items(self._exchange, match.replay)
        watch = Item("Watch replay", lambda: self.ui.open(routes.Watch(match.replay())))
        seat = next((n for n, seat in enumerate(self._request.seats) if seat.player), 0)
        review = Item("Review", lambda: self.ui.open(routes.Review(match.replay(), seat)))
        first = [watch] if match.game.rules.has_partners else [watch, review._replace(beside=True)]
        if len(match.game.players) == 1 and match.mode.ranking.records:
            first.append(Item("Challenge", partial(self.ui.open, routes.Send(match)), beside=True))
        return Page(
            "Results",
            [*first, save, copy],
            f"{self._request.title} • {wording.summary(match, self._request.seats)}",
            figure=partial(panels.results, self.rows, match.progress()[0], self.curves),
            figure_units=450,
            figure_words=", ".join(map(" ".join, self.rows)),
        )
