"""The computer's strengths. A weaker one sees less, knows less, and errs as a person does."""

from typing import NamedTuple

from game.engine.rules import Handling

# For the computer's seat in the page. A T-spin should not wait on a slow soft drop.
HANDLING = Handling(soft_centiticks=25)

# The beginnings of the names of weights that a player has no feeling for.
_SPINS = ("slot", "twist", "notch", "ready_notch", "wasted", "holding_T")
_QUADS = ("clear", "well_rows", "more_well_rows", "back_to_back", "holding", "row_sent", "100")


class Skill(NamedTuple):
    ticks_per_piece: int  # Its own pace, unless it is given another.
    about: str
    effort: int = 0  # Nodes a piece. 0 is the usual for the mode's aim.
    previews: int = 7
    holds: bool = True
    tucks: bool = True
    unlearnt: tuple[str, ...] = ()
    misjudges: int = 0  # By how much a place may look better than it is, in per cent of a hole.
    slips: int = 0  # In per cent of pieces, it drops one column off.


SKILLS = {
    "beginner": Skill(
        240,
        "Sees only the piece in play, and often misdrops.",
        1,
        0,
        False,
        False,
        _SPINS + _QUADS,
        150,
        22,
    ),
    "easy": Skill(
        120,
        "Looks one piece ahead and keeps its stack low.",
        100,
        1,
        False,
        False,
        _SPINS + _QUADS,
        50,
        7,
    ),
    "medium": Skill(
        60, "Uses Hold and stacks for four lines at once.", 150, 2, True, False, _SPINS, 20, 3
    ),
    "hard": Skill(36, "Builds T-spins, and slips now and then.", 200, 3, slips=1),
    "expert": Skill(22, "Sees every preview and makes no slips."),
    "master": Skill(15, "Thinks twice as much as Expert, and plays faster.", 900),
}
STRENGTHS = {name: skill.ticks_per_piece for name, skill in SKILLS.items()}
