"""Sprint: 40 lines against the clock."""

from dataclasses import replace

from game.modes.parts import figures, ranking
from game.modes.parts.mode import Mode
from game.modes.rulesets.guideline import GUIDELINE

MODE = Mode(
    title="Sprint",
    summary="40 lines against the clock",
    emblem="I",
    place=20,
    rules=lambda: replace(GUIDELINE, goal_lines=40),
    hud=(figures.TIME, figures.LINES_LEFT, figures.SPEED, figures.BEST),
    ranking=ranking.BY_TIME,
    aim="speed",
    countdown=True,
)
