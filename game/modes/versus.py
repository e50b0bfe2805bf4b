"""Versus: a field each, the same pieces, and clears that send garbage."""

from dataclasses import replace

from game.modes.parts import figures, ranking
from game.modes.parts.mode import Mode
from game.modes.rulesets.guideline import GUIDELINE

MODE = Mode(
    title="Versus",
    summary="Against the computer or a friend",
    emblem="Z",
    place=50,
    rules=lambda: replace(GUIDELINE, seats=2, shared_field=False),
    hud=(figures.SENT_A_MINUTE, figures.SPEED, figures.TIME, figures.SENT),
    ranking=ranking.BY_TIME,
    medals=ranking.times(900, 240, 120, 75, 45),
    aim="attack",
    countdown=True,
    briefing="Clears send garbage. The last one standing wins.",
    online=True,
)
