"""A challenge as it opens: checked by playing it, then ranked among others of the same game."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from game.language import sentences, tr, tr_count
from game.match import challenge
from game.match.challenge import Ghost
from game.match.replay import formats
from game.match.replay.formats import Replay
from game.saving.challenges import enter_theirs, is_own, result_of, who
from game.saving.listing import title_in_words
from game.screens import routes
from game.screens.records.stored_replays import with_replay
from game.screens.screen import MenuScreen
from game.screens.services import Services
from game.store.challenges import MOST_RESULTS, Row
from game.store.jobs import Task
from game.view.menus.page import Item, Page

_TICKS_A_FRAME = 1000


class _Rival(NamedTuple):
    """The result that the screen offers to race."""

    replay: Replay
    is_own: bool
    initials: str
    result: str

    @property
    def headline(self) -> str:
        if self.is_own:
            return tr("Beat your own {result}", result=self.result)
        if name := tr("CPU") if any(self.replay.computers) else self.initials:
            return tr("Beat {name}'s {result}", name=name, result=self.result)
        return tr("Beat my {result}", result=self.result)


class ChallengeScreen(MenuScreen):
    """Checks each claim by playing its replay, then offers to race or watch it."""

    name = "challenge"
    route: routes.Challenge

    def __init__(self, services: Services, route: routes.Challenge) -> None:
        super().__init__(services, route)
        # A friend's first link opens on a calm screen, with no talk of deleting.
        self._is_from_the_list = isinstance(services.screens[-1], TablesScreen)
        self._waiting = [*route.others, route.replay]
        self._checking: Ghost | None = None
        self._rival: _Rival | None = None
        self._to_delete: list[str] = []  # The rows that the player is being asked about.

    def update(self, now_ms: float) -> bool:
        if not (self._checking or self._waiting):
            return super().update(now_ms)
        self.ui.stale = True
        try:
            self._checking = self._checking or Ghost(self._waiting.pop(0))
            if self._checking.read(_TICKS_A_FRAME):
                self._accept(self._checking)
                self._checking = None
        except ValueError as error:
            self.ui.say(tr("That challenge cannot be opened: {cause}.", cause=error))
            self._checking = None
            if not (self._waiting or self._rival):
                self.ui.close()
        return True

    def _accept(self, ghost: Ghost) -> None:
        replay = ghost.replay
        own = self.route.own or is_own(self.saves, replay)
        if not own:
            enter_theirs(self.saves, ghost.match, replay)
        self._show(own, replay.by, challenge.result(ghost.match), replay)

    def _show(self, own: bool, initials: str, result: str, replay: Replay) -> None:
        self._rival = _Rival(replay, own, initials, result)
        self.menu.selected, self.ui.stale = 0, True

    def _ask_to_delete(self, keys: list[str]) -> None:
        self._to_delete, self.menu.selected = keys, 0

    def back(self) -> None:
        if self._to_delete:
            self._ask_to_delete([])
        else:
            self.ui.close()

    def _delete_theirs(self, keys: list[str]) -> None:
        self.saves.challenges.drop(keys)
        self.saves.room_was_made()
        self.ui.say(
            tr_count(
                "Deleted {count} result that others sent.",
                "Deleted {count} results that others sent.",
                len(keys),
            )
        )
        self.ui.close()

    def _table_items(self, replay: Replay) -> list[Item]:
        table, items = self.saves.challenges.table(challenge.game_name(replay.setup)), []
        for place, row in enumerate(table.values() if len(table) > 1 else (), 1):
            choose = partial(
                with_replay,
                self,
                row["replay"],
                partial(self._show, row["own"], row["by"], result_of(row)),
            )
            detail = tr("Choose it to race it, or to watch it.")
            items.append(Item(f"{place}. {who(row)}", choose, result_of(row), detail=detail))
        if mine := next((row for row in table.values() if row["own"]), None):
            items.append(
                Item(tr("Send my best"), partial(self.ui.open, routes.Send(mine["replay"])))
            )
        theirs = [key for key, row in table.items() if not row["own"]]
        if theirs and (items or self._is_from_the_list):
            delete = partial(self._ask_to_delete, theirs)
            detail = tr("Deletes what others sent for this game.")
            items.append(Item(tr("Delete theirs"), delete, detail=detail, beside=bool(mine)))
        return items

    def page(self) -> Page:
        if self._checking or self._waiting or not self._rival:
            share = self._checking.share_read if self._checking else 0
            note = tr(
                "Playing it through, to check the claim… {percent}%", percent=int(share * 20) * 5
            )
            return Page(tr("Challenge"), [Item(tr("Cancel"), self.back)], note)
        if self._to_delete:
            keep = Item(tr("Keep them"), partial(self._ask_to_delete, []))
            delete = Item(
                tr("Delete them"), partial(self._delete_theirs, self._to_delete), beside=True
            )
            note = tr("Only their links can bring them back. Your own results stay.")
            return Page(tr("Delete what others sent?"), [keep, delete], note)
        replay, own = self._rival.replay, self._rival.is_own
        request = challenge.request_to_beat(replay)._replace(own_ghost=own)
        items = [
            Item(tr("Play"), partial(self.ui.play, routes.Play(request))),
            Item(tr("Watch"), partial(self.ui.open, routes.Watch(replay, own)), beside=True),
            *self._table_items(replay),
        ]
        note = tr(
            "{title}. You get the same pieces, and race that game's ghost.", title=request.title
        )
        if request.daily and not self.saves.dailies.of(request.daily.day):
            note = sentences(note, tr("It is also your daily game, and your first finish counts."))
        footer = tr("The result was checked by playing its replay.")
        return Page(tr("Challenge"), items, note, footer, headline=self._rival.headline)


class TablesScreen(MenuScreen):
    """The list of games that have a table."""

    name = "challenges"

    def _open(self, rows: list[Row]) -> Task[None]:
        """Open a table at its best result whose replay is still stored."""
        for row in rows:
            with suppress(ValueError):
                replay = formats.read((yield from self.saves.archive.get(row["replay"])).replay)
                if self.is_on_top:
                    self.ui.open(routes.Challenge(replay, row["own"]))
                return
        self.ui.say(tr("No replay of that challenge is stored any more."))

    def page(self) -> Page:
        challenges, items = self.saves.challenges, []
        for rows in (list(challenges.table(game).values()) for game in challenges.games()):
            choose = partial(lambda rows: self.ui.run(self._open(rows)), rows)
            detail = tr_count(
                "{count} result on these pieces", "{count} results on these pieces", len(rows)
            )
            items.append(
                Item(
                    title_in_words(rows[0]["title"]),
                    choose,
                    f"{who(rows[0])} {result_of(rows[0])}",
                    detail=detail,
                )
            )
        note = "" if items else tr("Challenges that you send or open will be here.")
        footer = tr(
            "Yours are always kept. Of your friends' results, the latest {most} are.",
            most=MOST_RESULTS,
        )
        return Page(tr("Challenges"), items, note, footer)
