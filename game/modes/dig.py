"""Dig: clear rows of one-hole garbage against the clock."""

from dataclasses import replace

from game.engine.game import Game
from game.engine.ticks import garbage
from game.language import phrase
from game.modes.parts import figures, options, ranking, units
from game.modes.parts.mode import Mode
from game.modes.rulesets.guideline import GUIDELINE

_DEPTHS = options.labelled((10, 18, 100), units.rows)


def _rows_dug(game: Game) -> tuple[str, int]:
    # A starting stack or rising garbage can leave more grey rows than the goal has.
    dug = game.rules.goal_garbage_rows - garbage.rows_left(game.players[0])
    return phrase("Rows dug"), max(0, dug)


MODE = Mode(
    title=phrase("Dig"),
    summary=phrase("Race down through the garbage"),
    emblem="L",
    place=40,
    rules=lambda rows: replace(GUIDELINE, goal_garbage_rows=rows),
    options=(options.Option("rows", phrase("Garbage"), _DEPTHS, 10, titles=_DEPTHS),),
    hud=(figures.TIME, figures.ROWS_LEFT, figures.SPEED, figures.BEST),
    ranking=ranking.Ranking("time", _rows_dug),
    medals=ranking.times(12, 7, 4.5, 3, 2, each=lambda rules, level: rules.goal_garbage_rows),
    aim="digging",
    countdown=True,
)
