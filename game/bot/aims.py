"""What the bot and the coach play for under a set of rules, and the weights that suit them."""

from functools import lru_cache

from game.bot.evaluation import Weights, weights_for
from game.engine.board.field import KINDS
from game.engine.rules import ROW, Clear, Rules

COMBO = "combo"  # The aim where every piece must clear a line. It has a search, and no weights.
_BRISK = ROW // 6  # From this gravity on, the aim is survival in every mode.
# A smaller well has no room to build for quads and T-spins.
_ROOMY_COLUMNS, _ROOMY_ROWS = 8, 16
_LEAST_CHOICE = 4  # Building also needs this many pieces in view, apart from the one in play.
_TWISTS = ("twist_0", "twist_1", "twist_2", "twist_3")


def aim_at(rules: Rules, gravity: int) -> str:
    """Return the aim to play for at this gravity: the mode's own, if the rules allow for it."""
    if rules.must_clear:
        return COMBO
    return "survival" if gravity >= _BRISK else _unhurried_aim(rules)


@lru_cache(maxsize=8)
def _unhurried_aim(rules: Rules) -> str:
    is_roomy = rules.width >= _ROOMY_COLUMNS and rules.visible_rows >= _ROOMY_ROWS
    has_choice = rules.previews + rules.hold >= _LEAST_CHOICE
    if not (is_roomy and has_choice and has_usual_pieces(rules)):
        return "survival"
    return "digging" if _garbage_rises(rules) else rules.aim


def _garbage_rises(rules: Rules) -> bool:
    return bool(rules.garbage_every_pieces or rules.garbage_interval_ticks)


def has_usual_pieces(rules: Rules) -> bool:
    """Return whether the pieces have the seven usual letters, and four cells each."""
    sizes = {len(shapes[0].cells) for shapes in rules.rotation.shapes.values()}
    return rules.kinds == KINDS and sizes == {4}


def has_twists(rules: Rules) -> bool:
    """Return whether a T can kick two rows down, as a T-spin triple needs."""
    return rules.t_spins and (-1, -2) in rules.rotation.kicks("T", 0, 1)


@lru_cache(maxsize=16)
def weights_under(rules: Rules, aim: str) -> Weights:
    """Return an aim's weights, without those for anything that these rules do not reward."""
    is_a_race = aim == "digging" and rules.goal_garbage_rows and not _garbage_rises(rules)
    weights = weights_for("dig_race" if is_a_race else aim)
    is_attack = "row_sent" in weights

    def pays(clear: Clear) -> bool:
        plain = Clear(clear.lines)
        if is_attack:
            return rules.attack(clear) > rules.attack(plain)
        return rules.points(clear, 1) > rules.points(plain, 1)

    idle: list[str] = []
    if not (rules.t_spins and pays(Clear(2, "full"))):
        idle += ["slot_2", "wasted_T", "holding_T"]
    elif not has_twists(rules):
        idle += _TWISTS
    if is_attack and not pays(Clear(4, back_to_back=True, chain=1)):
        idle.append("back_to_back")
    if is_attack and not pays(Clear(2, combo=4)):
        idle.append("combo")
    return {name: 0 if name in idle else weight for name, weight in weights.items()}
