"""Every game that the player has finished, by mode and date, and what can be done with one."""

from datetime import date, datetime, timedelta
from functools import partial

from game.language import calendar, sentences, tr, tr_in
from game.match.replay import formats
from game.match.replay.formats import Replay
from game.match.request import Request
from game.match.titles import SEPARATOR
from game.modes import CATALOGUE, rules_for
from game.saving import listing
from game.screens import routes
from game.screens.records.stored_replays import with_replay
from game.screens.replays.sharing import copy_link, save_file
from game.screens.screen import MenuScreen
from game.screens.services import Services
from game.store.archive import LATEST, Summary
from game.store.jobs import Task
from game.store.library import began_at, name_at
from game.text import dates
from game.view.menus.page import Item, Page

_GAMES_A_PAGE = 40


def _when(game: Summary) -> str:
    began = began_at(game.name)
    return tr(
        "{date}, {time}", date=calendar.date_with_year(began), time=calendar.time_of_day(began)
    )


class HistoryScreen(MenuScreen):
    """One page of games, newest first. Only that page is read from the archive."""

    name = "history"
    route: routes.History
    _games: list[Summary] | None = None  # None until they have been read.
    _worded: tuple[int, list[Item]] = (-1, [])

    def show(self) -> None:
        self.ui.run(self._read(self.route))

    def _read(self, route: routes.History) -> Task[None]:
        games = yield from self.saves.archive.listing(
            route.only, route.before or LATEST, _GAMES_A_PAGE + 1
        )
        if route == self.route:
            self._games = games
            self.ui.invalidate()

    def _go(self, route: routes.History) -> None:
        self.route = route
        self.show()

    def _step_mode(self, step: int) -> None:
        modes = ["", *CATALOGUE]
        self._go(
            self.route._replace(only=modes[(modes.index(self.route.only) + step) % len(modes)])
        )

    def _step_month(self, step: int) -> None:
        """Show the games up to the end of the month before, or of the month after."""
        month = min(self._until(), date.today()).replace(day=1)
        after = month if step < 0 else (month + timedelta(62)).replace(day=1)
        if after.year > dates.FIRST_YEAR:
            before = name_at(datetime(after.year, after.month, 1)) if after <= date.today() else ""
            self._go(self.route._replace(before=before))

    def _until(self) -> date:
        before = self.route.before
        return (began_at(before) - timedelta(milliseconds=1)).date() if before else date.today()

    def _turn_page(self, before: str) -> None:
        self.menu.selected = 2
        self._go(self.route._replace(before=before))

    def _review(self, replay: Replay) -> None:
        self.ui.open(routes.Review.of(replay, own=True))

    def _is_listed(self, game: Summary) -> bool:
        """Two players on one field cannot be judged apart, so their games have no review."""
        is_shared = game.mode in CATALOGUE and rules_for(game.mode).has_partners
        return not (self.route.to_review and is_shared)

    def _item(self, game: Summary) -> Item:
        choose = partial(self.ui.open, routes.PastGame(game.name))
        if self.route.to_review:
            choose = partial(with_replay, self, game.name, self._review)
        title, *variant = listing.title_parts(game.title)
        detail = SEPARATOR.join([_when(game), *variant])
        result = listing.result_in_words(game.title, game.result)
        emblem = CATALOGUE[game.mode].emblem if game.mode in CATALOGUE else "O"
        return Item(title, choose, result, detail=detail, piece=emblem)

    def _game_items(self) -> list[Item]:
        """Return the rows of the games, which are worded again only when `Ui.epoch` changes."""
        if self._worded[0] != self.ui.epoch:
            games = filter(self._is_listed, (self._games or [])[:_GAMES_A_PAGE])
            self._worded = self.ui.epoch, list(map(self._item, games))
        return self._worded[1]

    def page(self) -> Page:
        route, games, until = self.route, self._games or [], self._until()
        month = calendar.month_and_year(until) if route.before else tr("Today")
        items = [
            Item(
                tr("Mode"),
                value=tr(CATALOGUE[route.only].title) if route.only else tr_in("every mode", "All"),
                adjust=self._step_mode,
            ),
            Item(
                tr_in("until a date", "Up to"),
                value=month,
                adjust=self._step_month,
                detail=tr("Left goes back a month"),
            ),
            *self._game_items(),
        ]
        if len(games) > _GAMES_A_PAGE:
            items.append(
                Item(tr("Older games"), partial(self._turn_page, games[-2].name), opens=True)
            )
        if route.before and games:
            items.append(Item(tr("Back to the latest"), partial(self._turn_page, "")))
        note = tr("Every game that you finish is kept here.")
        if route.only or route.before:
            note = tr("You have no such games.")
        title = tr("Review a game") if route.to_review else tr("History")
        return Page(title, items, note if self._games == [] else "")


class PastGameScreen(MenuScreen):
    """One of the player's games: watch, review, race, send, save or delete it."""

    name = "past game"
    route: routes.PastGame

    def __init__(self, services: Services, route: routes.PastGame) -> None:
        super().__init__(services, route)
        self._summary: Summary | None = None
        self._replay: Replay | None = None
        self._trouble, self._is_asking = "", False
        self.ui.run(self._read())

    def _read(self) -> Task[None]:
        archive, name = self.saves.archive, self.route.game
        summary = (yield from archive.summaries([name])).get(name)
        try:
            self._replay = formats.read((yield from archive.get(name)).replay)
        except ValueError as error:
            self._trouble = tr("Its replay cannot be opened: {cause}.", cause=error)
        self._summary = summary
        self.ui.invalidate()

    def _ask(self, is_asking: bool) -> None:
        self._is_asking, self.menu.selected = is_asking, 0

    def back(self) -> None:
        if self._is_asking:
            self._ask(False)
        else:
            self.ui.close()

    def _delete(self, summary: Summary) -> Task[None]:
        try:
            yield from self.saves.archive.delete([summary])
        except OSError:
            if (yield from self.saves.archive.summaries([summary.name])):
                self.ui.say(tr("That game could not be deleted."))
                return
        self.saves.room_was_made()
        self.ui.say(tr("The game is deleted."))
        if self.is_on_top:
            self.ui.close()

    def _uses(self, replay: Replay) -> list[Item]:
        open_, request = self.ui.open, Request.of(replay.setup)
        rules = request.rules
        items = [Item(tr("Watch"), partial(open_, routes.Watch(replay, own=True)))]
        if not rules.has_partners:
            items.append(
                Item(tr("Review"), partial(open_, routes.Review.of(replay, own=True)), beside=True)
            )
        if rules.seats == 1 and request.ranking.records and not rules.has_distant_rivals:
            items.append(Item(tr("Race it"), partial(open_, routes.Challenge(replay, own=True))))
            send = partial(open_, routes.Send(self.route.game))
            items.append(Item(tr("Challenge a friend"), send, beside=True))
        items.append(Item(tr("Save file"), partial(save_file, self.exchange, replay)))
        return [
            *items,
            Item(tr("Copy link"), partial(copy_link, self.exchange, replay), beside=True),
        ]

    def page(self) -> Page:
        if not (summary := self._summary):
            return Page(tr("Your game"), [], self._trouble)
        if self._is_asking:
            delete = Item(tr("Delete it"), lambda: self.ui.run(self._delete(summary)), beside=True)
            note = tr(
                "Its replay cannot be brought back. Your records and totals stay as they are."
            )
            if any(it.get("replay") == summary.name for it in self.saves.records.values.values()):
                note = sentences(
                    tr("This is your best game, and you could no longer race it."), note
                )
            return Page(
                tr("Delete this game?"),
                [Item(tr("Keep it"), partial(self._ask, False)), delete],
                note,
            )
        items = self._uses(self._replay) if self._replay else []
        items.append(Item(tr("Delete"), partial(self._ask, True)))
        note = f"{listing.result_in_words(summary.title, summary.result)} • {_when(summary)}"
        return Page(listing.title_in_words(summary.title), items, note, self._trouble)
