"""Marathon: 150 lines, or no end, and faster every ten."""

from dataclasses import replace

from game.modes.parts.mode import Mode, level_every_ten_lines
from game.modes.rulesets.guideline import GUIDELINE

MODE = Mode(
    title="Marathon",
    summary="150 lines or endless, faster every ten",
    rules=lambda endless: replace(
        GUIDELINE,
        mode="marathon",
        next_level=level_every_ten_lines,
        goal_lines=0 if endless else 150,
    ),
    options={"endless": (False, True)},
)
