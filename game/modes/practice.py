"""Practice: no goal, and no gravity unless it is asked for."""

from dataclasses import replace

from game.modes.parts import figures, options, ranking
from game.modes.parts.mode import Mode
from game.modes.rulesets.guideline import GUIDELINE

MODE = Mode(
    title="Practice",
    summary="Undo, hints and fumen, at your own pace",
    emblem="T",
    place=60,
    rules=lambda gravity: GUIDELINE if gravity else replace(GUIDELINE, gravity=lambda level: 0),
    options=(options.switch("gravity", "Gravity"),),
    hud=(figures.SCORE, figures.LINES, figures.PIECES),
    ranking=ranking.UNRANKED,
    aim="attack",
    sandbox=True,
)
