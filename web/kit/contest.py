"""One seeded game between two players, as the arena plays it."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from functools import partial
from typing import Any, NamedTuple

from game.bot.controller import Bot
from game.bot.skills import HANDLING
from game.engine.moves.position import Move, Position
from game.engine.rules import TICKS_PER_SECOND
from game.match.match import Match
from game.match.setup import Setup
from game.modes import rules_for
from web.errors import SetupError
from web.kit import players
from web.kit.players import Chooser, Terms
from web.kit.program import ForfeitError

TICKS_PER_PIECE = 30
MOST_MINUTES = 10


class Contest(NamedTuple):
    """What is played: a mode for two rivals, or one that each player plays alone."""

    mode: str = "versus"
    options: Mapping[str, Any] = {}

    def seats(self) -> int:
        """Return how many play in one game. Raises SetupError if the arena cannot hold it."""
        rules = rules_for(self.mode, **self.options)
        if rules.has_partners or rules.seats > 2:
            raise SetupError(f"the arena needs a game for one player or two rivals: {self.mode}")
        return rules.seats


VERSUS = Contest()


class Result(NamedTuple):
    """The result of one game. Players are numbered as on the command line, and not by seat."""

    seed: int
    winner: int | None
    forfeit: str  # Why the loser forfeited, or empty if nobody did.
    pieces: Sequence[int]
    sent: Sequence[int]
    replays: Mapping[str, str]  # The text of each replay, by its file's name.


class _Played(NamedTuple):
    match: Match
    forfeit: str = ""
    by: int = 0  # The seat that forfeited.

    def merit(self) -> tuple[int, int]:
        """Return a value that is higher for the better of two games played alone."""
        ranking, game = self.match.ranking, self.match.game
        if self.forfeit:
            return -1, 0
        if ranking.by == "time" and game.outcome and game.outcome.is_won:
            return 1, -game.tick
        _, count = ranking.result(game)
        return 0, count


def _choose(chooser: Chooser, match: Match, seat: int, position: Position) -> Move:
    return chooser.question(match, seat, position)()


def _play_out(names: Sequence[str], terms: Terms, seed: int, contest: Contest) -> _Played:
    """Play a game with these players in its seats. Its clock stands still while one thinks."""
    tags = tuple(name.lower() if players.is_built_in(name) else "script" for name in names)
    setup = Setup(contest.mode, seed, contest.options, handling=(HANDLING,) * len(names))
    match = Match(setup, tags)
    game, bots, seat = match.game, [], 0
    with ExitStack() as stack:
        try:
            for seat, name in enumerate(names):
                if chooser := players.seat(name, terms, game.rules):
                    choose = partial(_choose, stack.enter_context(closing(chooser)), match, seat)
                    bots.append(Bot(game, seat, TICKS_PER_PIECE, choose=choose))
                else:
                    bots.append(Bot(game, seat, TICKS_PER_PIECE, strength=tags[seat]))
            while not game.outcome and game.tick < MOST_MINUTES * 60 * TICKS_PER_SECOND:
                masks = []
                for seat in range(len(bots)):
                    masks.append(bots[seat].buttons())
                match.step(masks)
        except ForfeitError as error:
            return _Played(match, str(error), seat)
    return _Played(match)


def play(names: Sequence[str], terms: Terms, seed: int, contest: Contest = VERSUS) -> Result:
    """Play one game between two players. Rivals change seats with each seed."""
    if contest.seats() == 1:
        return _play_apart(names, terms, seed, contest)
    order = (seed % 2, 1 - seed % 2)
    match, forfeit, by = _play_out([names[player] for player in order], terms, seed, contest)
    winner = 1 - by if forfeit else match.game.winner
    return Result(
        seed,
        None if winner is None else order[winner],
        forfeit,
        [match.game.players[seat].pieces for seat in order],
        [match.statistics[seat].sent for seat in order],
        {f"seed-{seed}.json": match.replay().to_text()},
    )


def _play_apart(names: Sequence[str], terms: Terms, seed: int, contest: Contest) -> Result:
    """Give each player a game with the same pieces, and compare them as the mode ranks results."""
    games = [_play_out([name], terms, seed, contest) for name in names]
    first, second = (each.merit() for each in games)
    # If both forfeit, the first player's forfeit decides, as it would have come first.
    winner = None if first == second and not games[0].forfeit else int(second >= first)
    return Result(
        seed,
        winner,
        games[0].forfeit or games[1].forfeit,
        [each.match.game.players[0].pieces for each in games],
        [each.match.statistics[0].sent for each in games],
        {
            f"seed-{seed}-player-{number}.json": each.match.replay().to_text()
            for number, each in enumerate(games, 1)
        },
    )
