"""The tables of Results: the figures, the clears, the places and the splits."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import zip_longest

from game.engine.rivals import TEAM_LETTERS
from game.engine.rules import TICKS_PER_SECOND
from game.language import number, phrase, phrase_in, tr, tr_in
from game.match import splits, wording
from game.match.match import Match
from game.match.series import Series
from game.match.statistics import PLAIN_CLEARS, QUAD, clear_label, section_name
from game.modes.parts import figures
from game.modes.parts.figures import Reading, clock, spaced
from game.screens.results.sides import Side
from game.store.records import Record
from game.view.board.readout import Rows
from game.view.board.tags import PLACES

Columns = dict[str, Callable[[Side], object]]  # Each label's phrase, and how to read its value.


def _rows(columns: Mapping[str, Callable[[Side], object]], sides: Sequence[Side]) -> Rows:
    return tuple(
        (label, " / ".join(str(value(side)) for side in sides)) for label, value in columns.items()
    )


def _translated(rows: Iterable[tuple[str, str]]) -> Rows:
    return tuple((tr(label), value) for label, value in rows)


def _time(match: Match) -> tuple[str, str]:
    is_a_time = not wording.fell_short(match)
    return phrase("Time") if is_a_time else phrase("Played for"), clock(match.game.tick)


def _work() -> Columns:
    return {
        phrase("Lines"): lambda side: side.player.lines,
        phrase("Pieces"): lambda side: side.player.pieces,
        phrase("Pieces a second"): lambda side: side.speed,
        phrase("Keys a piece"): lambda side: number(
            side.counts.keys / max(1, side.player.pieces), 2
        ),
    }


def _attack() -> Columns:
    return {
        phrase("Rows sent"): lambda side: side.counts.sent,
        phrase("Sent a minute"): lambda side: number(side.counts.sent * 60 / side.seconds, 1),
        phrase("Attack a piece"): lambda side: number(
            side.counts.attack / max(1, side.player.pieces), 2
        ),
        phrase("Garbage cleared"): lambda side: side.counts.garbage_cleared,
        phrase("VS score"): lambda side: side.vs_score,
    }


def _modes_own(match: Match) -> Rows:
    """Return the figures of the mode's HUD that Results has no row for, such as a grade."""
    game, statistics = match.game, match.statistics
    now = Reading(game, [counts.sent for counts in statistics], counts=statistics)
    own = (it for it in match.mode.hud_for(game.rules) if it.name not in figures.STANDARD)
    return tuple((it.label, value) for it in own if (value := str(it.value(now))))


def highlights(sides: Sequence[Side]) -> Rows:
    """Return the few figures that a summary has room for."""
    quads = {phrase("Quads"): lambda side: side.counts.clears.get(QUAD, 0)}
    return _translated((_time(sides[0].match), *_rows(_work() | quads, sides)))


def all_figures(sides: Sequence[Side], with_finesse: bool) -> Rows:
    """Return the figures, each with a value for every one of these players."""
    match = sides[0].match
    rules, first, last = match.game.rules, Columns(), _work()
    if rules.goal_level or sides[0].player.level > match.mode.levels[0]:
        first[phrase("Level")] = lambda side: side.player.level
    if not rules.has_partners:
        first[phrase("Score")] = lambda side: spaced(side.player.score)
    if with_finesse and sides[0].counts.faults is not None:
        last[phrase("Finesse faults")] = lambda side: side.counts.faults
    if sides[0].has_rivals:
        last |= _attack()
    rows = dict((_time(match), *_rows(first, sides)))
    own = () if rules.has_partners else _modes_own(match)
    rows |= {label: value for label, value in own if label not in rows}
    return _translated((rows | dict(_rows(last, sides))).items())


def clears(sides: Sequence[Side]) -> Rows:
    """Return how often each clear was made, and the longest chains."""
    rules, chains = sides[0].match.game.rules, Columns()
    if rules.bonuses and not rules.must_clear:
        chains[phrase("Best combo")] = lambda side: side.counts.best_combo
        chains[phrase("Best back-to-back")] = lambda side: side.counts.best_back_to_back
    special = sorted({name for side in sides for name in side.counts.clears})
    counted = tuple(
        (clear_label(name), " / ".join(str(side.counts.clears.get(name, 0)) for side in sides))
        for name in dict.fromkeys((*PLAIN_CLEARS, *special))
    )
    return *counted, *_translated(_rows(chains, sides))


def of_the_series(series: Series, seats: Sequence[int]) -> Rows:
    """Return these seats' figures for the whole match so far, if it has more than one round."""
    if series.first_to == 1 or not series.rounds:
        return ()
    seconds = max(1, series.ticks) / TICKS_PER_SECOND
    return (
        (
            tr("Rounds, to {wins}", wins=series.first_to),
            "–".join(str(series.wins_of(n)) for n in seats),
        ),
        (tr("Match sent/min"), " / ".join(number(series.sent[n] * 60 / seconds, 1) for n in seats)),
        (tr("Match pieces/s"), " / ".join(number(series.pieces[n] / seconds, 2) for n in seats)),
    )


def places(sides: Sequence[Side], series: Series) -> list[list[str]]:
    """Return a row of headings, and a row for each rival from the first place down."""
    if len(sides) < 2 or sides[0].match.game.rules.has_partners:
        return []
    columns: Columns = {
        phrase("Player"): lambda side: side.name,
        phrase_in("1st, 2nd and so on", "Place"): lambda side: (
            tr(PLACES[side.place - 1]) if side.place else "—"
        ),
    }
    if sides[0].team is not None:
        columns[phrase("Team")] = lambda side: TEAM_LETTERS[side.team or 0]
    if series.first_to > 1:
        columns[phrase("Wins")] = lambda side: series.wins_of(side.seat)
    if sides[0].has_rivals:
        columns |= {
            phrase("Attack"): lambda side: side.counts.attack,
            phrase("VS"): lambda side: side.vs_score,
        }
    else:
        columns[phrase("Result")] = lambda side: wording.result(side.match)
    columns[phrase("Pieces/s")] = lambda side: side.speed
    in_order = sorted(sides, key=lambda side: side.place or 0)
    rows = ([str(value(side)) for value in columns.values()] for side in in_order)
    return [[tr(label) for label in columns], *rows]


def race_splits(match: Match, best: Record | None) -> list[list[str]]:
    """Return a row of headings and a row for each mark of a race, or nothing if it has none."""
    passed = splits.against(match, best)
    if not passed or passed[0].tick is None:
        return []
    rows = [[tr(match.progress()[0]), tr("Time"), tr("Best"), tr_in("ahead or behind", "Gap")]]
    for split in passed:
        time = "—" if split.tick is None else clock(split.tick, 2)
        if split.best_tick is None:
            earlier = "—"
        else:
            earlier = (
                f"~{clock(split.best_tick, 0)}" if split.is_estimate else clock(split.best_tick, 2)
            )
        rows.append([str(split.mark), time, earlier, split.gap or "—"])
    has_best = any(split.best_tick is not None for split in passed)
    return rows if has_best else [row[:2] for row in rows]


def sections(sides: Sequence[Side]) -> Rows:
    """Return the time of each finished section, in a race to a level."""
    rules, first = sides[0].match.game.rules, sides[0].counts.first_section
    by_section = enumerate(zip_longest(*(side.counts.sections for side in sides)), first)
    return tuple(
        (section_name(section, rules), " / ".join(clock(it, 0) if it else "—" for it in times))
        for section, times in by_section
    )
