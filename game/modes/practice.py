"""Practice: no goal, and no gravity unless it is asked for."""

from dataclasses import replace

from game.modes.parts.mode import Mode
from game.modes.rulesets.guideline import FIRST_LEVEL_ONLY, GUIDELINE

MODE = Mode(
    title="Practice",
    summary="Undo, hints and fumen, at your own pace",
    rules=lambda gravity: replace(
        GUIDELINE, mode="practice", gravity=GUIDELINE.gravity if gravity else lambda level: 0
    ),
    options={"gravity": (False, True)},
    levels=FIRST_LEVEL_ONLY,
)
