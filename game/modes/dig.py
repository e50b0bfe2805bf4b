"""Dig: clear rows of one-hole garbage against the clock."""

from dataclasses import replace

from game.modes.parts.mode import Mode
from game.modes.rulesets.guideline import FIRST_LEVEL_ONLY, GUIDELINE

MODE = Mode(
    title="Dig",
    summary="Race down through the garbage",
    rules=lambda rows: replace(GUIDELINE, mode="dig", goal_garbage_rows=rows),
    options={"rows": (10, 18, 100)},
    levels=FIRST_LEVEL_ONLY,
)
