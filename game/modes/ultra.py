"""Ultra: two minutes for score."""

from dataclasses import replace

from game.engine.rules import TICKS_PER_SECOND
from game.modes.parts.mode import Mode
from game.modes.rulesets.guideline import FIRST_LEVEL_ONLY, GUIDELINE

MODE = Mode(
    title="Ultra",
    summary="Two minutes for score",
    rules=lambda: replace(GUIDELINE, mode="ultra", goal_ticks=120 * TICKS_PER_SECOND),
    levels=FIRST_LEVEL_ONLY,
)
