"""A race in a well six wide, with no Hold. Try `tetraglow --mode examples/narrow.py`."""

from dataclasses import replace

from game.modes.parts import figures, options, ranking
from game.modes.parts.mode import Mode
from game.modes.rulesets import srs
from game.modes.rulesets.guideline import GUIDELINE

MODE = Mode(
    title="Narrow",
    summary="A race in a well six wide",
    emblem="S",
    rules=lambda lines: replace(
        GUIDELINE, width=6, spawn=srs.spawn_on_row(20, 6), hold=False, goal_lines=lines
    ),
    options=(options.number("lines", "Length", range(2, 41), "lines", default=10),),
    hud=(
        figures.TIME,
        figures.LINES_LEFT,
        figures.Figure("Height", lambda now: len(now.player.field.rows)),
    ),
    ranking=ranking.BY_TIME,
    look="flat",
)
