"""What the panel beside the well says, before the activities add to it."""

from typing import TYPE_CHECKING

from game.host.signals import TOUCH
from game.language import tr, tr_count
from game.match import splits, wording
from game.match.match import Match
from game.modes.parts.figures import BACK_TO_BACK, BEST, LINES_LEFT, ROWS_LEFT, Reading
from game.screens.play.figure_choice import SPLIT, Chosen, chosen_figures, hud_of
from game.view.board.gauges import Gauge
from game.view.board.readout import Readout, WellTag
from game.view.render.colours import DANGER, GAIN, GOLD

if TYPE_CHECKING:
    from game.screens.play.session import Session


def follows_the_clock(match: Match) -> bool:
    """Say whether a figure or a garbage meter changes as time passes, even without events."""
    rules = match.game.rules
    has_timed_garbage = bool(rules.garbage_interval_ticks or rules.garbage_delay_ticks)
    return has_timed_garbage or any(figure.runs for figure in hud_of(match.mode, rules))


def _split_gauge(session: "Session") -> Gauge | None:
    """Return the latest split against the best game's, or None if there is no best to race."""
    if not (best := session.life.stored.best_before) or best["by"] != "time":
        return None
    split = splits.latest(session.match, best)
    if not (split and split.gap):
        return Gauge("", "", "")
    colour = GAIN if split.is_ahead else DANGER
    # Translators: {mark} is a number of lines or rows.
    label, short = tr("Split at {mark}", mark=split.mark), tr("At {mark}", mark=split.mark)
    return Gauge(label, short, split.gap, colour)


def _gauges(session: "Session", chosen: Chosen, now: Reading) -> tuple[Gauge, ...]:
    """Return the figures that stand beside the well of `now.seat`."""
    gauges = []
    for figure in chosen.beside:
        if figure is SPLIT:
            gauges += [split] if (split := _split_gauge(session)) else []
        else:
            colour = GOLD if figure is BACK_TO_BACK else None
            is_large = figure is LINES_LEFT or figure is ROWS_LEFT
            value = str(figure.value(now))
            gauges.append(Gauge(tr(figure.label), tr(figure.short_label), value, colour, is_large))
    return tuple(gauges)


def _tags(session: "Session", readout: Readout) -> tuple[WellTag, ...]:
    """Return what is written on each well, under the names that the activities have settled on."""
    game, focus, series = session.game, session.focus, session.series
    teams, target = game.rules.team_numbers, None if focus is None else game.target_of(focus)
    tags = []
    for seat, (names, place) in enumerate(zip(readout.names, game.places, strict=True)):
        aim = None if game.outcome else game.target_of(seat)
        if seat in session.large_seats and focus is None and aim is not None:
            # One mark could not say whose target a well is.
            note = tr("Hits {player}P", player=aim + 1)
        else:
            wins = series.wins_of(seat)
            note = tr_count("{count} win", "{count} wins", wins) if wins else ""
        team, is_target = teams[seat] if teams else None, seat == target and not game.outcome
        name = wording.joined(" ", *names)
        tags.append(WellTag(name, note, place, team, is_target, short_name=names[0]))
    return tuple(tags)


def readout_of(session: "Session") -> Readout:
    """Return the whole panel: the mode's figures, the seats, the keys, and what activities add."""
    seats, category = session.seating.seats, session.life.stored.category
    record = session.services.saves.records.best_or_furthest(category)
    best = wording.best(record, session.match.ranking) if category else ""
    statistics = session.clock.statistics
    sent = [counts.sent for counts in statistics]
    shown = session.large_seats if session.focus is None else None
    game = session.clock.game_of_the_figures
    now, look = Reading(game, sent, best, session.focus or 0, shown, statistics), session.look
    chosen = chosen_figures(session.settings, session.match.setup.mode, game.rules)
    stage = session.stage
    figures = [figure for figure in chosen.panel if figure.look in ("", look)]
    gauges = tuple(
        () if station.is_thumbnail else _gauges(session, chosen, now._replace(seat=seat))
        for seat, station in enumerate(stage.layout.stations[: len(game.players)])
    )
    rows = [(tr(it.label), value) for it in figures if (value := str(it.value(now)))]
    if session.request.series.first_to > 1:
        rows.insert(
            0, (tr("Rounds"), session.series.lead_for(session.focus, session.game.rules.teams))
        )
    names = session.seating.names() if len(seats) > 1 else ()
    can_restart = any("restart" in activity.commands() for activity in session.activities)
    buttons = {"pause": not session.phase.is_ended, "restart": can_restart}
    large = next((figure for figure in figures if figure.spotlight), None)
    hints = session.seating.hints(hidden=() if can_restart else ("restart",))
    hint, keys = hints if session.settings["hints"] else ("", ())
    readout = Readout(
        tr(session.mode.title),
        tuple(rows),
        hint,
        keys,
        paused=session.phase.is_paused and not session.draft,
        hover=session.hover,
        buttons=tuple(name for name, works in buttons.items() if works),
        by_touch=session.ui.devices.in_use == TOUCH,
        names=names,
        ghost=bool(session.mode.ghost or session.settings["ghost"]),
        best=best if record and "levels" not in record and BEST.name not in chosen.hidden else "",
        spotlight=(tr(large.label), str(large.value(now))) if large else None,
        gauges=gauges,
        in_corner=session.mode.panel_in_corner,
        reveals=session.phase.is_ended or not (session.is_game or session.seating.people),
    )
    for activity in session.activities:
        readout = activity.figures(readout)
    if session.game.rules.is_crowd and not readout.tags:
        readout = readout._replace(tags=_tags(session, readout))
    if stage.extras.caption_lines:  # A caption takes the room of the keys, or of the hint.
        return readout._replace(keys=(), hint=readout.hint if stage.layout.wide else "")
    return readout
