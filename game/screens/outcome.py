"""What is kept of a game: its record, its replay, and itself while it is unfinished."""

import time
from typing import NamedTuple

from game.engine.game import Game
from game.engine.state import PLAYING, WON
from game.match.match import Match
from game.match.replay import format as replay
from game.match.replay.format import clock
from game.screens import links, wording
from game.screens.request import COMPUTER, Request
from game.screens.shell import Shell
from game.store.library import FINISHED, SUSPENDED, Entry
from game.store.records import Record

_SAVE_EVERY_MS = 2000.0
_MOST_RESUMED = 3


def is_timed(game: Game) -> bool:
    rules = game.rules
    return bool(
        rules.goal_level or rules.goal_garbage_rows or rules.attack or rules.mode == "sprint"
    )


def summary(game: Game) -> str:
    if game.winner is not None:
        return f"{game.winner + 1}P won in {clock(game.tick)}"
    if not is_timed(game):
        return f"Score {wording.number(game.players[0].score)}"
    if game.status == WON:
        return f"Time {clock(game.tick)}"
    if game.rules.goal_level:
        return "Levels " + " and ".join(str(player.level) for player in game.players)
    return f"Lines {game.players[0].lines} in {clock(game.tick)}"


class Keeper:
    def __init__(self, shell: Shell, request: Request, match: Match, ranked: bool) -> None:
        self._shell = shell
        self._request = request
        self._match = match
        self._ranked = ranked
        self._name = f"{int(time.time() * 1000):014}-{match.setup.seed:x}"
        self._saved = (shell.now_ms, -1)
        self.category = request.category if ranked else ""
        self.best_before = shell.records.best(self.category)
        self.is_best = False
        self.keeps = True
        self.online = (
            False  # Such a game cannot be gone on with alone, and its replay is always kept.
        )

    def _entry(self, suspended: bool) -> Entry:
        about = {"ranked": self._ranked, "link": links.query_of(self._shell.host.address)}
        request = self._request.to_json() | about if suspended else {}
        text = self._match.replay().to_text()
        return Entry(self._name, self._request.title, summary(self._match.game), text, request)

    @property
    def _has_begun(self) -> bool:
        return (
            any(counts.keys for counts in self._match.statistics)
            or self._match.game.players[0].pieces > 0
        )

    @property
    def due_in_ms(self) -> float:
        return self._saved[0] + _SAVE_EVERY_MS - self._shell.now_ms

    def suspend_if_due(self) -> bool:
        """A killed tab gives no warning, so the game is saved as it goes."""
        return self.due_in_ms <= 0 and self.suspend()

    def suspend(self) -> bool:
        """True if it was saved."""
        game, library = self._match.game, self._shell.library
        unchanged, self._saved = game.tick == self._saved[1], (self._shell.now_ms, game.tick)
        if game.status != PLAYING or unchanged or self.online or not self.keeps:
            return False
        if not self._has_begun:  # Or all of it has been undone.
            library.remove(SUSPENDED, self._name)
            return False
        return library.put(SUSPENDED, self._entry(suspended=True))

    def close(self) -> None:
        """The game is over, or is being left."""
        game, library = self._match.game, self._shell.library
        library.remove(SUSPENDED, self._name)
        record = self._record()
        if record and self._shell.records.offer(self.category, record):
            self.is_best = True
        # A restart after a few pieces is not worth a place among the replays.
        if self.keeps and (
            self.is_best or self.online or game.status != PLAYING or game.players[0].pieces >= 10
        ):
            library.put(FINISHED, self._entry(suspended=False))

    def _record(self) -> Record | None:
        game = self._match.game
        timed = is_timed(game)
        beaten = game.winner is not None and self._request.seats[game.winner] == COMPUTER
        if not self.category or beaten or (timed and game.status != WON):
            return None
        return Record(
            by="time" if timed else "score",
            score=game.players[0].score,
            ticks=game.tick,
            lines=sum(player.lines for player in game.players),
            pieces=sum(player.pieces for player in game.players),
            pace=self._match.pace(),
            replay=self._name,
        )


class Unfinished(NamedTuple):
    name: str
    request: Request
    match: Match
    ranked: bool


def unfinished_games(shell: Shell, link: str | None) -> list[Unfinished]:
    """The newest few, oldest first; if `link` is given, only those played at this query.

    Any beyond those join the replays, where they can be played on.
    """
    found: list[Unfinished] = []
    for name in shell.library.names(SUSPENDED):
        try:
            entry = shell.library.get(SUSPENDED, name)
            if len(found) < _MOST_RESUMED and link in (None, entry.request.get("link")):
                match = Match.from_replay(replay.read(entry.replay))
                request = Request.resuming(match.setup, entry.request)
                found.append(Unfinished(name, request, match, entry.request.get("ranked") is True))
            elif len(found) == _MOST_RESUMED and shell.library.put(
                FINISHED, entry._replace(request={})
            ):
                shell.library.remove(SUSPENDED, name)
        except ValueError as error:
            shell.say(f"An unfinished game could not be opened: {error}. It is left as it is.")
    return found[::-1]
