"""The computer's strengths. A weaker one sees less, knows less, and errs as a person does."""

from collections.abc import Mapping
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

    def grasp_of(self, weights: Mapping[str, int]) -> dict[str, int]:
        """What it makes of an aim's weights. Without tucks, a gap under a ledge is a hole."""
        known = {name: n for name, n in weights.items() if not name.startswith(self.unlearnt)}
        return known if self.tucks else known | {"ledges": known["holes"]}


SKILLS = {
    "beginner": Skill(
        240,
        "Sees only the piece in play, and often misdrops.",
        effort=1,
        previews=0,
        holds=False,
        tucks=False,
        unlearnt=_SPINS + _QUADS,
        misjudges=90,
        slips=14,
    ),
    "easy": Skill(
        120,
        "Looks one piece ahead and keeps its stack low.",
        effort=100,
        previews=1,
        holds=False,
        tucks=False,
        unlearnt=_SPINS + _QUADS,
        misjudges=40,
        slips=6,
    ),
    "medium": Skill(
        60,
        "Uses Hold and stacks for four lines at once.",
        effort=150,
        previews=2,
        tucks=False,
        unlearnt=_SPINS,
        misjudges=25,
        slips=4,
    ),
    "hard": Skill(36, "Builds T-spins, and slips now and then.", effort=220, previews=3, slips=1),
    "expert": Skill(22, "Sees every preview and makes no slips."),
    "master": Skill(15, "Thinks twice as much as Expert, and plays faster.", effort=900),
}
STRENGTHS = {name: skill.ticks_per_piece for name, skill in SKILLS.items()}
