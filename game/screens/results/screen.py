"""The Results screen: one sheet at a time, and what can be done with the game."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.language import as_sentences, current, listed, tr, tr_in
from game.screens import routes
from game.screens.play.screen import PlayScreen
from game.screens.replays.sharing import copy_link, save_file
from game.screens.results import graphs, tables
from game.screens.results.sides import sides_of
from game.screens.results.verdict import verdict_of, with_remarks
from game.screens.screen import MenuScreen
from game.screens.services import Services
from game.view.board.readout import Rows
from game.view.menus import report
from game.view.menus.page import Item, Page
from game.view.menus.report import Grid, Report
from game.view.render.canvas import Sprite

# A place on this screen is the sheet's number times this, plus the selected item.
_MOST_ITEMS = 100


class _Sheet(NamedTuple):
    """One of the pictures that the player steps through."""

    name: str
    draw: Callable[[Rect, float], list[Sprite]]
    height: Callable[[int, float], float] = report.graph_height


def _report_of(screen: PlayScreen) -> Report:
    session, sides = screen.session, sides_of(screen)
    match, series, best = session.match, session.series, session.life.stored.best_before
    # A row has room for two players' values. Of more, it has those of the first people here.
    seats = [*range(len(sides))] if len(sides) < 3 else [*session.seating.people][:2] or [0]
    in_rows = [sides[seat] for seat in seats]
    names: Rows = ((tr("Players"), " / ".join(side.name for side in in_rows)),) if sides[1:] else ()
    figures = tables.all_figures(in_rows, session.settings["finesse"])
    return Report(
        verdict_of(session),
        tables.highlights(in_rows),
        (*names, *tables.of_the_series(series, seats), *figures),
        (*names, *tables.clears(in_rows)),
        tables.sections(in_rows),
        tables.places(sides, series),
        tables.race_splits(match, best),
        graphs.pace(sides, best),
        graphs.attack(sides),
    )


def _table(name: str, draw: Callable[..., list[Sprite]], rows: Rows | Grid) -> _Sheet:
    return _Sheet(name, partial(draw, rows), partial(report.table_height, len(rows)))


def _sheets(shown: Report) -> list[_Sheet]:
    sheets = [
        _Sheet(tr("Summary"), partial(report.summary, shown), partial(report.summary_height, shown))
    ]
    if shown.sections:
        sheets.append(_table(tr("Splits"), report.figures, shown.sections))
    elif shown.places and shown.splits:  # The summary has room for only one of the two.
        sheets.append(_table(tr("Splits"), report.headed_table, shown.splits))
    sheets.append(_Sheet(tr("Pace"), partial(report.graph, shown.pace)))
    if shown.attack:
        sheets.append(_Sheet(tr("Attack"), partial(report.graph, shown.attack)))
    sheets.append(_table(tr("Figures"), report.figures, shown.figures))
    return [*sheets, _table(tr("Clears"), report.figures, shown.clears)]


def _grid_in_words(grid: Grid) -> list[str]:
    return [listed([*map(" ".join, zip(grid[0], row, strict=True))]) for row in grid[1:]]


def _in_words(shown: Report) -> str:
    """Describe every sheet for a screen reader, so that it need not step through them."""
    verdict, rows = shown.verdict, dict.fromkeys((*shown.figures, *shown.sections, *shown.clears))
    parts = [
        *(f"{verdict.title}: {verdict.headline}", *verdict.news, *verdict.notes),
        *(*_grid_in_words(shown.places), *_grid_in_words(shown.splits)),
        listed([*map(" ".join, rows)]),
        *(chart.in_words() for chart in (shown.pace, shown.attack) if chart),
    ]
    return as_sentences(*parts)


class ResultsScreen(MenuScreen):
    """The results of the game whose end banner lies beneath."""

    name = "results"

    def __init__(self, services: Services, route: routes.To) -> None:
        super().__init__(services, route)
        screen = services.beneath(PlayScreen)
        self._session, self._match = screen.session, screen.session.match
        if not self._session.phase.is_ended:
            raise ValueError(tr("that game is not over"))
        self._screen = screen
        self._report, self._language = _report_of(screen), current()
        self._sheet = 0

    def report(self) -> Report:
        """Return all that the sheets show."""
        if self._language != current():
            self._report, self._language = _report_of(self._screen), current()
        return self._report._replace(verdict=with_remarks(self._report.verdict, self._session))

    def place(self) -> int:
        return self._sheet * _MOST_ITEMS + super().place()

    def go_to_place(self, place: int) -> None:
        self._sheet, item = divmod(place, _MOST_ITEMS)
        super().go_to_place(item)

    def _turn(self, step: int) -> None:
        self._sheet = (self._sheet + step) % len(_sheets(self._report))

    def _play_again(self) -> None:
        self.ui.close()
        self._session.do("restart")

    def _watch(self) -> None:
        self.ui.open(routes.Watch(self._match.replay(), own=True))

    def _actions(self) -> list[Item]:
        """Return two rows: what is played or watched next, and how the game is passed on."""
        match, commands = self._match, self._session.commands()
        first, second = [], []
        if again := commands.get("restart"):
            first.append(Item(again.label, self._play_again))
        first.append(Item(tr("Watch replay"), self._watch))
        if review := commands.get("review"):
            first.append(Item(review.label, review.run))
        if send := commands.get("challenge"):
            second.append(Item(tr_in("a button that challenges a friend", "Challenge"), send.run))
        second += [
            Item(tr("Save file"), lambda: save_file(self.exchange, match.replay())),
            Item(tr("Copy link"), lambda: copy_link(self.exchange, match.replay())),
        ]
        return [it._replace(beside=bool(n)) for row in (first, second) for n, it in enumerate(row)]

    def page(self) -> Page:
        shown = self.report()
        sheets = _sheets(shown)
        number = self._sheet % len(sheets)
        value = f"{sheets[number].name} {number + 1}/{len(sheets)}"
        return Page(
            tr("Results"),
            [
                Item(tr_in("which sheet of the results", "Show"), value=value, adjust=self._turn),
                *self._actions(),
            ],
            fits=True,
            figure=sheets[number].draw,
            figure_units=486,
            figure_needs=sheets[number].height,
            figure_words=_in_words(shown),
        )
