"""Sprint: 40 lines against the clock."""

from dataclasses import replace

from game.modes.parts.mode import Mode
from game.modes.rulesets.guideline import FIRST_LEVEL_ONLY, GUIDELINE

MODE = Mode(
    title="Sprint",
    summary="40 lines against the clock",
    rules=lambda: replace(GUIDELINE, mode="sprint", goal_lines=40),
    levels=FIRST_LEVEL_ONLY,
)
