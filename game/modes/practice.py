"""Practice: no goal, and no gravity unless it is asked for."""

from dataclasses import replace

from game.modes.guideline import FIRST_LEVEL_ONLY, GUIDELINE
from game.modes.mode import Mode

MODE = Mode(
    title="Practice",
    summary="Undo, hints and fumen, at your own pace",
    rules=lambda gravity: replace(
        GUIDELINE, mode="practice", gravity=GUIDELINE.gravity if gravity else lambda level: 0
    ),
    options={"gravity": (False, True)},
    levels=FIRST_LEVEL_ONLY,
)
