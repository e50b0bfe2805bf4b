"""The `Mode` record, which a mode's file fills in. No code elsewhere refers to a mode by name."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from game.engine.rule_checks import check_rules
from game.engine.rules import Rules
from game.language import phrase
from game.modes.parts.figures import Figure
from game.modes.parts.options import Option, Value
from game.modes.parts.ranking import Medals, Ranking

Hud = tuple[Figure, ...]
Aim = Literal["attack", "speed", "digging", "score", "survival"]
Theme = Literal["", "console", "cabinet", "furnace", "chain"]
Camera = Literal["", "perspective", "straight"]
FIRST_LEVEL_ONLY = range(1, 2)
_EDITION = re.compile("[a-zA-Z0-9]{0,12}")
_TAKEN_NAMES = {  # A link or `new_game` already uses these names, so a mode's option cannot.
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
    "apart",
    "daily",
    "players",
    "strength",
    "pace",
    "first_to",
    "title",
    "lang",
    "lesson",
    "screen",
    "handling",
    "rules_version",
}


class Keys(NamedTuple):
    """The changes that a mode makes to the usual keys."""

    name: str = ""  # If set, the mode has its own keymap, which the player remaps separately.
    defaults: Mapping[str, str] = {}  # For each action, its key codes, separated by spaces.
    up_drops: bool = True  # Whether a gamepad's Up is a second drop button.
    again: tuple[str, ...] = ()  # Keys that act like Enter on the banner at the end of a game.


USUAL_KEYS = Keys()


@dataclass(frozen=True, kw_only=True, eq=False)
class Mode:
    """Everything that the game knows about a mode: its card, rules, HUD and ranking.

    To add a mode, write a file that sets `MODE` to one of these. The file's name is the mode's name
    in links, records and replays. examples/narrow.py is a complete example.

    Raises ValueError if an option has a name that links or `new_game` already use.
    """

    title: str
    summary: str  # One line for the mode's card.
    emblem: str  # The letter of the piece that is drawn on the card.
    menu: Literal["home", "more"] = "more"  # The menu that lists the card.
    place: int = 100  # The card's place in that menu. Lower comes first.

    rules: Callable[..., Rules]  # Builds the rules. It is given the options as keywords.
    # Earlier forms of `rules`, each under the last rules version that used it. Replays and saved
    # games of that version still need them.
    earlier_rules: Mapping[int, Callable[..., Rules]] = field(default_factory=dict)
    # Names this form of the rules, in replays and records. If a mode's file is outside the game and
    # leaves it as None, it is a fingerprint of the file's rules.
    edition: str | None = None
    options: tuple[Option, ...] = ()
    # Sets of options with plain names. An option that a preset leaves out has its default.
    presets: Mapping[str, Mapping[str, Value]] = field(default_factory=dict)
    levels: range = FIRST_LEVEL_ONLY  # The allowed starting levels. The first is the default.
    # The starting levels that the menu offers. Only these are ranked.
    start_level: Option | None = None

    # Either of these two may be a function of the rules, if the options change it.
    hud: Hud | Callable[[Rules], Hud]  # A narrow window has room for the first three rows.
    ranking: Ranking | Callable[[Rules], Ranking]
    medals: Medals = lambda rules, level: ()  # See `ranking.scores` and `ranking.times`.
    # What the computer plays for. It names a set of weights in game/bot/weights.json.
    aim: Aim | Callable[[Rules], Aim] = "survival"
    look: str = "neon"  # The default look: "neon" or "flat".
    # Restyles one of the looks. It names a file in game/view/looks/themes.
    theme: Theme = ""
    panel_in_corner: bool = False  # In the neon look, the panel is otherwise next to the well.
    camera: Camera = ""  # The neon view's default camera. If left out, `camera_for` derives it.
    keys: Keys = USUAL_KEYS

    countdown: bool = False  # Whether a game starts with a countdown.
    # Shown while two players take their seats. It is a format string that may refer to `{rules}`.
    briefing: str = ""
    cheer: str = phrase("FINISHED")  # The headline for reaching the goal.
    ghost: bool = True  # If False, the ghost piece is shown only if the player turns it on.
    online: bool = False  # Whether the mode can be played online.
    has_own_field: bool = False  # Whether the player can paint its starting field, as a rule.
    sandbox: bool = False  # Whether the mode has undo, hints and the position editor.

    def hud_for(self, rules: Rules) -> Hud:
        """Return the HUD's rows under these rules of the mode."""
        return self.hud(rules) if callable(self.hud) else self.hud

    def ranking_for(self, rules: Rules) -> Ranking:
        """Return how results are ranked under these rules of the mode."""
        return self.ranking(rules) if callable(self.ranking) else self.ranking

    def aim_for(self, rules: Rules) -> Aim:
        """Return what the computer plays for under these rules of the mode."""
        return self.aim(rules) if callable(self.aim) else self.aim

    def camera_for(self, rules: Rules) -> Camera:
        """Return the default camera: straight on for play against the clock or against rivals."""
        has_a_clock = rules.goal_ticks or rules.goal_level or rules.garbage_interval_ticks
        is_a_race = self.countdown or self.ranking_for(rules).by == "time"
        has_rivals = rules.has_distant_rivals or (rules.seats > 1 and not rules.shared_field)
        return self.camera or (
            "straight" if has_a_clock or is_a_race or has_rivals else "perspective"
        )

    def checked(self, rules: Rules) -> Rules:
        """Return these rules of the mode, or raise ValueError if the engine cannot play them."""
        check_rules(rules, (getattr(rules, "levels", None) or self.levels)[0])
        return rules

    def __post_init__(self) -> None:
        if taken := _TAKEN_NAMES.intersection(option.name for option in self.options):
            raise ValueError(f"{self.title}: an option cannot be named {taken.pop()}")
        if self.camera not in get_args(Camera):
            raise ValueError(f'{self.title}: camera must be "perspective" or "straight"')
        edition = self.edition
        if edition is not None and not (isinstance(edition, str) and _EDITION.fullmatch(edition)):
            raise ValueError(f"{self.title}: edition must be text of up to 12 letters and digits")
