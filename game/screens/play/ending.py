"""The words on an end banner. The result is the largest thing there."""

from collections.abc import Sequence

from game.match.match import Match
from game.match.seats import Seat
from game.match.series import Series
from game.screens import wording
from game.screens.play.saving import SavedGame
from game.store.records import Records, merit_of
from game.view.menus.page import Page


def against_the_best(match: Match, saved: SavedGame, records: Records) -> str:
    before = wording.best(saved.best_before) if saved.best_before else ""
    words = f"Best {before}" * bool(before)
    if saved.is_best:
        fell_short = match.mode.ranking.furthest and wording.fell_short(match)
        words = "Furthest yet!" if fell_short else "New best!"
        words += f" It beats {before}" * bool(before)
    # A time to aim for would read as a remark on the time that the rival took.
    outcome, is_a_duel = match.game.outcome, not match.game.rules.shared_field
    is_beaten = is_a_duel and outcome and wording.is_a_loss_here(outcome, saved.request.seats)
    return " • ".join(filter(None, (words, _medal_news(saved, records, not is_beaten))))


def _medal_news(saved: SavedGame, records: Records, is_telling: bool) -> str:
    """The medal that this game has won, or else the next one, if that `is_telling`."""
    if not (category := saved.category):
        return ""
    from game.match import medals

    now = merit_of(records.best(category))
    won = medals.highest(category, now)
    is_new = saved.is_best and won != medals.highest(category, merit_of(saved.best_before))
    return f"{won} medal!" if is_new else medals.in_sight(category, now) * is_telling


def page(match: Match, seats: Sequence[Seat], series: Series, prompt: str, comparison: str) -> Page:
    """Without its items."""
    assert match.game.outcome
    verdict = wording.verdict(match, match.game.outcome, seats)
    score = series.score_for(next((n for n, seat in enumerate(seats) if seat.player), 0))
    notes = [wording.why_lost(match, seats), comparison]
    if match.game.rules.shared_field:
        title, headline = verdict, wording.result(match)
        notes.insert(0, "Did not finish" * wording.fell_short(match) * (len(seats) == 1))
    elif series.is_over:
        title, headline = "", verdict + f" {score}" * (series.first_to > 1)
        notes.insert(0, wording.summary(match, seats))
    else:
        title, headline = f"ROUND {series.rounds}", score
        notes = [wording.summary(match, seats), f"First to {series.first_to}"]
    title, note = " — ".join(filter(None, (title, prompt))), " • ".join(filter(None, notes))
    return Page(title, [], note, style="banner", headline=headline)
