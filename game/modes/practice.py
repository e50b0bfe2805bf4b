"""Practice: no goal, and no gravity unless it is asked for."""

from dataclasses import replace

from game.engine.rules import Rules
from game.modes.parts import figures, options, ranking
from game.modes.parts.mode import Mode
from game.modes.rulesets.guideline import GUIDELINE

_PACES = {0: "Off", **{n: f"Every {n} pieces" for n in (10, 7, 5, 4, 3, 2)}, 1: "Every piece"}


def _rules(gravity: bool, garbage: int) -> Rules:
    rules = replace(GUIDELINE, garbage_every_pieces=garbage)
    return rules if gravity else replace(rules, gravity=lambda level: 0)


MODE = Mode(
    title="Practice",
    summary="Paint any position, solve it, share it",
    emblem="T",
    place=60,
    rules=_rules,
    options=(
        options.switch("gravity", "Gravity"),
        options.Option("garbage", "Rising garbage", _PACES, 0, "{name} every {value}"),
    ),
    hud=(figures.SCORE, figures.LINES, figures.PIECES),
    ranking=ranking.UNRANKED,
    aim="attack",
    sandbox=True,
)
