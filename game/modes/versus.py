"""Versus: a field each, the same pieces, and clears that send garbage."""

from dataclasses import replace

from game.engine.rules import Clear
from game.modes.parts import figures, ranking
from game.modes.parts.mode import Mode
from game.modes.rulesets.guideline import GUIDELINE, by_count

_ROWS = {"": (0, 0, 1, 2, 4), "mini": (0, 0, 1), "full": (0, 2, 4, 6)}
_COMBO_ROWS = (0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5)
_PERFECT_ROWS = 10


def _attack(clear: Clear) -> int:
    rows = _PERFECT_ROWS if clear.perfect else by_count(_ROWS[clear.spin], clear.lines)
    return rows + clear.back_to_back + by_count(_COMBO_ROWS, clear.combo)


MODE = Mode(
    title="Versus",
    summary="Against the computer or a friend",
    emblem="Z",
    place=50,
    rules=lambda: replace(GUIDELINE, seats=2, shared_field=False, attack=_attack),
    hud=(figures.TIME, figures.sent(0), figures.sent(1)),
    ranking=ranking.BY_TIME,
    countdown=True,
    briefing="Clears send garbage. The last one standing wins.",
    online=True,
)
