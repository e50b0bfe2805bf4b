"""The modern rules that most modes start from: SRS, Hold, T-spins, combos and back-to-backs."""

from dataclasses import replace

from game.engine.rules import Clear, Rules
from game.modes.rulesets import srs
from game.modes.rulesets.basics import gravity_for

# A row takes (0.8 - 0.007 x (level - 1))^(level - 1) seconds, up to level 20.
_GRAVITY = tuple(gravity_for(1000 * (800 - 7 * n) ** n, 1000**n) for n in range(20))

# Points by spin, and then by lines cleared.
_POINTS = {"": (0, 100, 300, 500, 800), "mini": (100, 200, 400), "full": (400, 800, 1200, 1600)}
_PERFECT_POINTS = (0, 800, 1200, 1800, 2000)
_PERFECT_BACK_TO_BACK_QUAD = 3200

# Garbage rows sent, indexed likewise.
ROWS = {"": (0, 0, 1, 2, 4), "mini": (0, 0, 1), "full": (0, 2, 4, 6)}
COMBO_ROWS = (0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5)
PERFECT_ROWS = 10


def by_count(table: tuple[int, ...], count: int) -> int:
    """Return `table[count]`, or the table's last entry if `count` is beyond its end."""
    return table[min(count, len(table) - 1)]


def _points(clear: Clear, level: int) -> int:
    points = by_count(_POINTS[clear.spin], clear.lines)
    if clear.back_to_back:
        points += points // 2
    if clear.perfect and clear.back_to_back and clear.lines >= 4:
        points += _PERFECT_BACK_TO_BACK_QUAD
    elif clear.perfect:
        points += by_count(_PERFECT_POINTS, clear.lines)
    return (points + 50 * clear.combo) * level


def _attack(clear: Clear) -> int:
    rows = PERFECT_ROWS if clear.perfect else by_count(ROWS[clear.spin], clear.lines)
    if clear.back_to_back:
        rows += 1
    return rows + by_count(COMBO_ROWS, clear.combo)


def with_spins(rules: Rules, spins: str) -> Rules:
    """Return these rules with the spins that count: "none", "t" or "all"."""
    if spins != "all":
        return replace(rules, t_spins=spins == "t", all_spins=False)

    # The tables for mini spins stop at two lines, and a spin must never be worth less than none.
    def points(clear: Clear, level: int) -> int:
        return max(rules.points(clear, level), rules.points(clear._replace(spin=""), level))

    def attack(clear: Clear) -> int:
        plain = clear._replace(spin="", chain=clear.chain if clear.back_to_back else 0)
        return max(rules.attack(clear), rules.attack(plain))

    return replace(rules, t_spins=True, all_spins=True, points=points, attack=attack)


GUIDELINE = Rules(
    hidden_rows=20,
    rotation=srs.SRS,
    half_turns=True,
    t_spins=True,
    bonuses=True,
    spawn=srs.spawn_on_row(20),
    falls_on_spawn=True,
    gravity=lambda level: by_count(_GRAVITY, level - 1),
    lock_delay_ticks=30,
    lock_restarts=15,
    lock_out=True,
    soft_drop_points=1,
    hard_drop_points=2,
    points=_points,
    attack=_attack,
    next_level=lambda level, lines, cleared: level,
)
