"""The figures that a game shows while it runs, and when it is over."""

from collections.abc import Sequence

from game.engine import garbage
from game.engine.game import Game
from game.engine.rules import TICKS_PER_SECOND
from game.engine.state import PLAYING
from game.match.replay.format import clock
from game.match.statistics import Statistics
from game.screens import wording
from game.store.records import Record
from game.view.board.hud import Rows


def live_rows(
    game: Game, statistics: Sequence[Statistics], neon: bool, best: Record | None
) -> Rows:
    """The first three are those that a narrow window has room for."""
    rules, player = game.rules, game.players[0]
    decimals = 1 if game.status == PLAYING else 3
    time = ("Time", clock(game.tick, decimals))
    score, lines = ("Score", wording.number(player.score)), ("Lines", str(player.lines))
    level, record = ("Level", str(player.level)), ("Best", wording.best(best))
    if rules.goal_level:
        return time, ("Lines", str(sum(each.lines for each in game.players))), record
    if rules.attack:
        return time, *(
            (f"{seat}P sent", str(counts.sent)) for seat, counts in enumerate(statistics, 1)
        )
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


def result_rows(game: Game, statistics: Sequence[Statistics]) -> Rows:
    """With two players each figure is given for both, player 1 first."""
    seconds = max(1, game.tick) / TICKS_PER_SECOND
    pairs = list(zip(game.players, statistics, strict=True))
    rows: dict[str, list[object]] = {"Time": [clock(game.tick)]}
    if game.rules.goal_level:
        rows["Level"] = [player.level for player in game.players]
    else:
        rows["Score"] = [wording.number(player.score) for player in game.players]
    rows["Lines"] = [player.lines for player in game.players]
    rows["Pieces"] = [player.pieces for player in game.players]
    rows["Pieces a second"] = [f"{player.pieces / seconds:.2f}" for player in game.players]
    rows["Keys a piece"] = [
        f"{counts.keys / max(1, player.pieces):.2f}" for player, counts in pairs
    ]
    if statistics[0].faults is not None:
        rows["Finesse faults"] = [counts.faults for counts in statistics]
    if game.rules.attack:
        rows["Rows sent"] = [counts.sent for counts in statistics]
    if game.rules.t_spins:
        rows["Best combo"] = [counts.best_combo for counts in statistics]
    special = sorted({name for counts in statistics for name in counts.clears})
    for name in ("Single", "Double", "Triple", "Quad", *special):
        rows[name] = [counts.clears.get(name, 0) for counts in statistics]
    return tuple((label, " / ".join(map(str, values))) for label, values in rows.items())
