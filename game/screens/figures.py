"""The figures that a game shows while it runs, and when it is over."""

from collections.abc import Sequence

from game.engine import garbage
from game.engine.game import Game
from game.engine.rules import TICKS_PER_SECOND
from game.engine.state import PLAYING
from game.play.replay import clock
from game.play.tally import Tally
from game.screens import wording
from game.store.records import Record
from game.view.hud import Rows


def live_rows(game: Game, tallies: Sequence[Tally], neon: bool, best: Record | None) -> Rows:
    """The first three are those that a narrow window has room for."""
    rules, player = game.rules, game.players[0]
    decimals = 1 if game.status == PLAYING else 3
    time = ("Time", clock(game.tick, decimals))
    score, lines = ("Score", wording.number(player.score)), ("Lines", str(player.lines))
    level, record = ("Level", str(player.level)), ("Best", wording.best(best))
    if rules.goal_level:
        return time, ("Lines", str(sum(each.lines for each in game.players))), record
    if rules.attack:
        return time, *((f"{seat}P sent", str(tally.sent)) for seat, tally in enumerate(tallies, 1))
    if not rules.t_spins:
        letters = ("Next", " ".join(player.queue[:5])), ("Hold", player.hold or "—")
        return score, level, lines, *(letters if neon else (record,))
    seconds = (
        max(1, game.tick // 15 * 15) / TICKS_PER_SECOND
    )  # A figure too quick to read is noise.
    speed = ("Pieces/s", f"{player.pieces / max(seconds, 1):.2f}")
    if rules.goal_ticks:
        return (
            ("Time left", clock(rules.goal_ticks - game.tick, decimals)),
            score,
            lines,
            speed,
            record,
        )
    if rules.goal_garbage_rows:
        return time, ("Rows left", str(garbage.rows_left(player))), speed, record
    if rules.mode == "sprint":
        return time, ("Lines left", str(max(0, rules.goal_lines - player.lines))), speed, record
    if rules.mode == "practice":
        return score, lines, ("Pieces", str(player.pieces))
    goal = f" / {rules.goal_lines}" if rules.goal_lines else ""
    return score, level, ("Lines", f"{player.lines}{goal}"), time, record


def result_rows(game: Game, tallies: Sequence[Tally]) -> Rows:
    """With two players each figure is given for both, player 1 first."""
    seconds = max(1, game.tick) / TICKS_PER_SECOND
    pairs = list(zip(game.players, tallies, strict=True))
    rows: dict[str, list[object]] = {"Time": [clock(game.tick)]}
    if game.rules.goal_level:
        rows["Level"] = [player.level for player in game.players]
    else:
        rows["Score"] = [wording.number(player.score) for player in game.players]
    rows["Lines"] = [player.lines for player in game.players]
    rows["Pieces"] = [player.pieces for player in game.players]
    rows["Pieces a second"] = [f"{player.pieces / seconds:.2f}" for player in game.players]
    rows["Keys a piece"] = [f"{tally.keys / max(1, player.pieces):.2f}" for player, tally in pairs]
    if tallies[0].faults is not None:
        rows["Finesse faults"] = [tally.faults for tally in tallies]
    if game.rules.attack:
        rows["Rows sent"] = [tally.sent for tally in tallies]
    if game.rules.t_spins:
        rows["Best combo"] = [tally.best_combo for tally in tallies]
    special = sorted({name for tally in tallies for name in tally.clears})
    for name in ("Single", "Double", "Triple", "Quad", *special):
        rows[name] = [tally.clears.get(name, 0) for tally in tallies]
    return tuple((label, " / ".join(map(str, values))) for label, values in rows.items())
