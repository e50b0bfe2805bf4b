"""Seats, records and results, put into words."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from game.engine.outcome import Cause, Outcome
from game.engine.rivals import TEAM_LETTERS
from game.language import listed, phrase, sentences, tr, tr_in
from game.match import results
from game.match.match import Match
from game.match.seats import Kind, Seat
from game.modes.parts.figures import clock
from game.modes.parts.ranking import Ranking


class _TopOut(NamedTuple):
    """One cause of a loss, as it is said of each kind of partner."""

    yours: str
    computers: str
    numbered: str
    named: str


_TOP_OUTS = {
    Cause.BLOCK_OUT: _TopOut(
        phrase("Your piece had no room."),
        phrase("The computer's piece had no room."),
        phrase("Player {player}'s piece had no room."),
        phrase("{name}'s piece had no room."),
    ),
    Cause.LOCK_OUT: _TopOut(
        phrase("Your piece locked above the well."),
        phrase("The computer's piece locked above the well."),
        phrase("Player {player}'s piece locked above the well."),
        phrase("{name}'s piece locked above the well."),
    ),
    Cause.PUSHED_OUT: _TopOut(
        phrase("Your stack was pushed out of the well."),
        phrase("The computer's stack was pushed out of the well."),
        phrase("Player {player}'s stack was pushed out of the well."),
        phrase("{name}'s stack was pushed out of the well."),
    ),
    Cause.RULE: _TopOut(
        phrase("Your move ended the game."),
        phrase("The computer's move ended the game."),
        phrase("Player {player}'s move ended the game."),
        phrase("{name}'s move ended the game."),
    ),
}


def joined(separator: str, *parts: str) -> str:
    """Join the parts that are not empty."""
    return separator.join(filter(None, parts))


def best(record: Mapping[str, Any] | None, ranking: Ranking) -> str:
    """Return a record as one figure, or a dash if there is none."""
    if record is None:
        return "—"
    if levels := record.get("levels"):
        return tr("levels {levels}", levels=listed([str(level) for level in levels]))
    return clock(record["ticks"]) if record["by"] == "time" else ranking.spell(record["score"])


def summary(match: Match, seats: Sequence[Seat]) -> str:
    """Describe how a game ended or stands, in a few words."""
    return results.in_words(results.summary(match, seats), match.ranking.spell)


def fell_short(match: Match) -> bool:
    """Say whether the game is a race that has not been won."""
    outcome = match.game.outcome
    return match.ranking.by == "time" and not (outcome and outcome.is_won)


def result(match: Match) -> str:
    """Return the one figure that a game comes to."""
    game = match.game
    if match.ranking.by == "score":
        return match.ranking.spell(match.ranking.result(game)[1])
    if not fell_short(match):
        return clock(game.tick)
    if game.rules.goal_level:
        return results.levels_in_words([player.level for player in game.players])
    label, count = match.progress()
    return results.progress_in_words(results.measure_of(label), count)


def why_lost(match: Match, seats: Sequence[Seat]) -> str:
    """Say which partner topped out and what the goal was. A solo game needs no reason."""
    outcome, rules = match.game.outcome, match.game.rules
    if not outcome or outcome.is_won or not rules.has_partners:
        return ""
    seat, words = outcome.at_fault[0], _TOP_OUTS[outcome.cause]
    source = seats[seat].source
    if source.kind is Kind.ANY:
        cause = tr(words.yours)
    elif sum(each.source.is_person for each in seats) != 1:
        cause = tr(words.numbered, player=seat + 1)
    elif source.kind is Kind.COMPUTER:
        cause = tr(words.computers)
    else:
        cause = tr(words.named, name=source.label)
    goal = tr("Both must reach level {level}.", level=rules.goal_level) if rules.goal_level else ""
    return sentences(cause, goal)


def is_won_here(match: Match, seats: Sequence[Seat]) -> bool:
    """Say whether the game has been won, and not by a rival of all the people here."""
    outcome, people = match.game.outcome, [n for n, seat in enumerate(seats) if seat.player]
    if not (outcome and outcome.is_won):
        return False
    return not people or outcome.winner is None or not set(people).isdisjoint(match.game.winners)


def verdict(match: Match, outcome: Outcome, seats: Sequence[Seat]) -> str:
    """Return the headline for a game that is over."""
    if outcome.winner is None:
        lost = tr("GAME OVER") if match.game.rules.shared_field else tr_in("nobody wins", "DRAW")
        return tr(match.mode.cheer) if outcome.is_won else lost
    if teams := match.game.rules.team_numbers:
        return tr("TEAM {team} WINS", team=TEAM_LETTERS[teams[outcome.winner]])
    if sum(seat.source.is_person for seat in seats) != 1:
        return tr("PLAYER {player} WINS", player=outcome.winner + 1)
    return tr("YOU WIN") if is_won_here(match, seats) else tr("YOU LOSE")
