"""Sprint: 40 lines against the clock."""

from dataclasses import replace

from game.modes.guideline import FIRST_LEVEL_ONLY, GUIDELINE
from game.modes.mode import Mode

MODE = Mode(
    title="Sprint",
    summary="40 lines against the clock",
    rules=lambda: replace(GUIDELINE, mode="sprint", goal_lines=40),
    levels=FIRST_LEVEL_ONLY,
)
