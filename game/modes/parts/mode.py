"""All that a mode's file declares. Nothing outside this package knows one mode from another."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from game.engine.rules import Rules
from game.modes.parts.figures import Figure
from game.modes.parts.options import Option
from game.modes.parts.ranking import Medals, Ranking

FIRST_LEVEL_ONLY = range(1, 2)
_TAKEN_IN_LINKS = {
    "mode",
    "seed",
    "view",
    "level",
    "queue",
    "field",
    "fumen",
    "hold",
    "combo",
    "back_to_back",
    "incoming",
    "still",
    "seconds",
    "daily",
    "players",
    "strength",
    "pace",
    "first_to",
}


class Keys(NamedTuple):
    """A mode's own keys. With a `name`, they are remapped apart from the usual ones."""

    name: str = ""
    defaults: Mapping[str, str] = {}  # An action, and its key codes with spaces between.
    up_drops: bool = True  # Whether a gamepad's Up is a second drop button.
    again: tuple[str, ...] = ()  # Keys that, like Enter, answer the end banner.


USUAL_KEYS = Keys()


@dataclass(frozen=True, kw_only=True)
class Mode:
    title: str
    summary: str
    emblem: str  # The piece on its card.
    menu: Literal["home", "more"] = "more"
    place: int = 100  # Lower comes first.

    rules: Callable[..., Rules]  # Takes the options as keywords.
    # The same as they once were, by the last version that had them. Stored games still need them.
    earlier_rules: Mapping[int, Callable[..., Rules]] = field(default_factory=dict)
    options: tuple[Option, ...] = ()
    levels: range = FIRST_LEVEL_ONLY  # Where a game may start; the first is the default.
    start_level: Option | None = None  # Those of them that the menu offers, and that are ranked.

    hud: tuple[Figure, ...]  # A narrow window has room for the first three.
    ranking: Ranking
    medals: Medals = lambda rules, level: ()
    aim: Literal["attack", "speed", "digging", "score", "survival"] = "survival"  # The computer's.
    look: str = "neon"
    keys: Keys = USUAL_KEYS

    countdown: bool = False
    briefing: str = ""  # Told to two players as they take their seats. It may name `{rules}`.
    cheer: str = "FINISHED"  # The headline for reaching the goal.
    ghost: bool = True  # Otherwise there is none, unless a player turns it on.
    online: bool = False
    sandbox: bool = False  # With undo, hints, and positions that can be set up.

    def __post_init__(self) -> None:
        if taken := _TAKEN_IN_LINKS.intersection(option.name for option in self.options):
            raise ValueError(f"{self.title}: an option cannot be named {taken.pop()}")
