"""How a player stands in one category: medals, totals, the trend and the top ten."""

from functools import partial

from game.engine.rules import TICKS_PER_SECOND
from game.language import calendar, current, listed, number, tr, tr_count
from game.match import medals, wording
from game.match.replay.formats import Replay
from game.match.request import request_of, title_of
from game.match.statistics import section_name
from game.modes import CATALOGUE
from game.modes.parts.figures import clock
from game.saving.rule_sets import names_by_category
from game.screens import routes
from game.screens.records.stored_replays import with_replay
from game.screens.screen import MenuScreen
from game.screens.services import Services
from game.store.jobs import Task
from game.store.library import began_at
from game.store.progress import Tally, merged
from game.store.records import merit_of
from game.view.board.readout import Rows
from game.view.menus import standing
from game.view.menus.chart import COUNT, TIME, Axis, Chart, Curve
from game.view.menus.page import Item, Page
from game.view.render.colours import ACCENT, GOLD, MUTED

_MEAN_OF = 5


def _time_played(ticks: int) -> str:
    hours, minutes = divmod(ticks // (60 * TICKS_PER_SECOND), 60)
    if hours:
        return tr("{hours} h {minutes} min", hours=hours, minutes=minutes)
    return clock(ticks, 0)


class ProgressScreen(MenuScreen):
    """One category's page under Records, or its top ten."""

    name = "progress"
    route: routes.Progress

    def __init__(self, services: Services, route: routes.Progress) -> None:
        super().__init__(services, route)
        self._category, self._request = route.category, request_of(route.category)
        self._left = len(self.saves.progress.uncounted())  # The earlier games still to be counted.
        self._name = names_by_category(self.saves).get(route.category)
        self._language = current()  # That of `_page`.
        self._page: Page | None = None
        self._has_replay = True  # Whether the best game's replay is still stored.

    @property
    def _title(self) -> str:
        return self._name or title_of(self._category)

    def show(self) -> None:
        self._page = None
        self.ui.run(self._look_for_the_replay())

    def _look_for_the_replay(self) -> Task[None]:
        record = self.saves.records.best_or_furthest(self._category)
        name = record.get("replay", "") if record else ""
        has_replay = bool((yield from self.saves.archive.summaries([name])))
        if has_replay != self._has_replay:
            self._has_replay, self._page = has_replay, None
            self.ui.invalidate()

    def update(self, now_ms: float) -> bool:
        if self._left and (left := len(self.saves.progress.uncounted())) != self._left:
            self._left, self._page, self.ui.stale = left, None, True
        return super().update(now_ms)

    def _tally(self) -> Tally:
        """Return the totals, with the record, whose game may be known only from a backup."""
        tally, best = (
            self.saves.progress.of(self._category),
            self.saves.records.best(self._category),
        )
        began = best.get("replay", "").partition("-")[0] if best else ""
        known = [[int(began) if began.isdecimal() else 0, merit_of(best)]] if best else []
        return merged(tally, merged() | {"top": known})

    def _rows(self, tally: Tally) -> Rows:
        progress, mode = self.saves.progress, self._request.mode
        kin = (each for each in progress.categories() if each.partition("/")[0] == mode)
        totals = merged(*map(progress.of, kin))
        rules = self._request.rules
        first = self._request.position.get("level", 0) // rules.section_levels
        sections = enumerate(tally["sections"], first)
        return (
            (tr("{mode} games", mode=tr(CATALOGUE[mode].title)), number(totals["games"])),
            (tr("Time played"), _time_played(totals["ticks"])),
            (tr("Lines"), number(totals["lines"])),
            (tr("Pieces"), number(totals["pieces"])),
            *((section_name(section, rules), clock(ticks, 0)) for section, ticks in sections),
        )

    def _spelt(self, merit: int) -> str:
        return clock(-merit) if merit < 0 else self._request.ranking.spell(merit)

    def _trend(self, merits: list[int]) -> Chart:
        """Plot a dot for each game, and a line for the moving average."""
        if len(merits) < 2:
            return Chart(tr("Two results will start a graph."), ())
        windows = (merits[max(0, end - _MEAN_OF) : end] for end in range(1, len(merits) + 1))
        means = tuple(enumerate((sum(each) / len(each) for each in windows), 1))
        games = tuple(enumerate(merits, 1))
        best = max(games, key=lambda game: game[1])
        curves = (
            Curve(tr("Game"), games, MUTED, "dots"),
            Curve(tr("Mean of {games}", games=_MEAN_OF), means, ACCENT),
            Curve(tr("Best"), (best,), GOLD, "dots"),
        )
        ranking = self._request.ranking
        is_time = ranking.by == "time" or ranking.spell is clock
        up = TIME if is_time else Axis(ranking.spell)
        title = tr_count(
            "Your last {count} result. Up is better.",
            "Your last {count} results. Up is better.",
            len(merits),
        )
        return Chart(title, curves, COUNT._replace(from_zero=False), up._replace(from_zero=False))

    def _watch(self, replay: Replay) -> None:
        self.ui.open(routes.Watch(replay, own=True))

    def _race(self, replay: Replay) -> None:
        self.ui.open(routes.Challenge(replay, own=True))

    def _open_game_begun_at(self, began_ms: int) -> Task[None]:
        """The totals know a game only by the time it began, which its name begins with."""
        found = yield from self.saves.archive.listing(before=f"{began_ms + 1:014}", most=1)
        if not (found and found[0].name.startswith(f"{began_ms:014}-")):
            self.ui.say(tr("That game's replay is no longer stored."))
        elif self.is_on_top:
            self.ui.open(routes.PastGame(found[0].name))

    def _top_ten(self, tally: Tally) -> Page:
        items = []
        for place, (began_ms, merit) in enumerate(tally["top"], 1):
            day = calendar.date_with_year(began_at(str(began_ms))) if began_ms > 0 else ""
            choose = partial(lambda ms: self.ui.run(self._open_game_begun_at(ms)), began_ms)
            items.append(Item(wording.joined(" · ", str(place), day), choose, self._spelt(merit)))
        return Page(tr("Top ten"), items, self._title, tr("Choose one to watch, race or send it."))

    def _items(self, tally: Tally) -> list[Item]:
        record = self.saves.records.best_or_furthest(self._category)
        if not record:
            return []
        best = partial(with_replay, self, record.get("replay", ""))
        items = []
        if self._has_replay:
            if self._request.rules.seats == 1:
                items.append(Item(tr("Race your best"), partial(best, self._race)))
            label = tr("Watch it") if items else tr("Watch your best")
            items.append(Item(label, partial(best, self._watch)))
        if tally["top"]:
            items.append(
                Item(tr("Top ten"), partial(self.ui.open, self.route._replace(top_ten=True)))
            )
        return [item._replace(beside=bool(place)) for place, item in enumerate(items)]

    def _overview(self, tally: Tally) -> Page:
        category, records = self._category, self.saves.records
        merit, record = merit_of(records.best(category)), records.best_or_furthest(category)
        merits = [each for _, each in tally["latest"]]
        shown = standing.Standing(
            [it._replace(name=tr(it.name)) for it in medals.medals(category, merit)],
            self._rows(tally),
            self._trend(merits),
        )
        words = [
            tr("Best {result}", result=wording.best(record, self._request.ranking))
            if record
            else tr("No record yet")
        ]
        words += filter(None, [medals.in_sight(category, merit)])
        earned = [
            tr("{medal} medal", medal=name) for name, _, is_earned in shown.medals if is_earned
        ]
        spoken = [*earned, *map(" ".join, shown.rows), *map(self._spelt, merits[-5:])]
        return Page(
            self._title,
            self._items(tally) or [Item(tr("Back"), self.back)],
            " • ".join(words),
            tr("Counting your earlier games: {games} to go.", games=self._left)
            if self._left
            else "",
            figure=partial(standing.picture, shown),
            figure_units=420,
            fits=not self._left,  # Without a footer, a phone has more room for the graph.
            figure_words=listed(spoken),
        )

    def page(self) -> Page:
        if self._page is None or self._language != current():
            self._language = current()
            self._page = (self._top_ten if self.route.top_ten else self._overview)(self._tally())
        return self._page
