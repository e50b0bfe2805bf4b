"""The player's choices. Only those that were changed are stored."""

from collections.abc import Callable
from typing import Any

from game.engine.rules import TICK, Handling
from game.language import phrase_in, tr_count
from game.store.document import Document
from game.store.storage import PREFIX, KeyValues
from game.text.documents import parse

VIEWS = ("neon", "flat")
MOST_CODES = 4  # For one action.
BLOCKS = ("", "solid", "tube", "gem", "brick")  # The first is each look's own.
STRENGTHS = range(0, 201, 25)  # Of the ghost piece and the grid, in percent of the usual.
WELL_SIZES = range(60, 101, 5)  # In percent of the largest that fits.
TEXT_SIZES = range(100, 201, 25)  # In percent of the usual.
# A colour's hue, saturation and brightness. A darker piece would be lost against the well.
COLOUR_PARTS = (range(360), range(101), range(50, 101))
WHOLE_SIDE = 10_000  # A button's edges are counted in these parts of a frame on the screen.
_MOST_BUTTONS = 16


def _one_of(*choices: object) -> Callable[[Any], bool]:
    return lambda value: any(value == c and type(value) is type(c) for c in choices)


def _whole(least: int, most: int) -> Callable[[Any], bool]:
    return lambda value: type(value) is int and least <= value <= most


def _is_bindings(value: Any) -> bool:
    return isinstance(value, dict) and all(
        isinstance(codes, list)
        and len(codes) <= MOST_CODES
        and all(isinstance(code, str) and len(code) <= 32 for code in codes)
        for codes in value.values()
    )


def _is_switches(value: Any) -> bool:
    return isinstance(value, dict) and all(type(is_on) is bool for is_on in value.values())


def _is_colour(value: Any) -> bool:
    return (
        isinstance(value, list)
        and len(value) == len(COLOUR_PARTS)
        and all(type(it) is int and it in its for it, its in zip(value, COLOUR_PARTS, strict=True))
    )


def _is_box(value: Any) -> bool:
    """Say whether this is a left, a top, a right and a bottom edge."""
    if not (isinstance(value, list) and len(value) == 4 and all(map(_whole(0, WHOLE_SIDE), value))):
        return False
    left, top, right, bottom = value
    return bool(left < right and top < bottom)


def _is_arrangement(value: Any) -> bool:
    is_small = isinstance(value, dict) and len(value) <= _MOST_BUTTONS
    return is_small and all(len(name) <= 32 and _is_box(box) for name, box in value.items())


HANDLING = ("das", "arr", "soft", "cut", "recharge")  # In the order of `Handling`.
_DEFAULT = Handling()
_CENTITICKS = _whole(0, 60 * TICK)

# A name, its default and its check. `view.classic` is checked as `view`.
_SCHEMA: dict[str, tuple[Any, Callable[[Any], bool]]] = {
    "view": (None, _one_of(*VIEWS)),
    "volume": (70, _whole(0, 100)),
    "music": (None, _whole(0, 100)),
    "muted": (False, _one_of(True, False)),
    "motion": ("system", _one_of("system", "calm", "full")),
    "text_size": (0, _one_of(0, *TEXT_SIZES)),  # The first is the browser's own.
    "contrast": ("system", _one_of("system", "high", "usual")),
    "keys": ({}, _is_bindings),
    "touch": ("gestures", _one_of("gestures", "buttons")),
    "patterns": (False, _one_of(True, False)),
    "colourblind": (False, _one_of(True, False)),
    "blocks": ("", _one_of(*BLOCKS)),
    "colour": (None, _is_colour),  # As in `colour.T`.
    "ghost_strength": (100, _one_of(*STRENGTHS)),
    "grid_strength": (100, _one_of(*STRENGTHS)),
    "well_size": (100, _one_of(*WELL_SIZES)),
    "camera": ("", _one_of("", "perspective", "straight")),  # The first is each mode's own.
    "buttons": (None, _is_arrangement),  # `buttons.upright` and `buttons.sideways`.
    "vibration": ("off", _one_of("off", "light", "strong")),
    "sharp": (False, _one_of(True, False)),
    "taught": (False, _one_of(True, False)),  # The gestures.
    "ghost": (False, _one_of(True, False)),
    "finesse": (False, _one_of(True, False)),  # Counted in play.
    "figures": ({}, _is_switches),  # For each mode, those that were turned on or off, by name.
    "hints": (True, _one_of(True, False)),  # The keys, listed in play.
    "initials": ("", lambda value: isinstance(value, str) and len(value) <= 3),
    "name": ("", lambda value: isinstance(value, str) and len(value) <= 32),  # In online rooms.
    "language": (None, lambda value: isinstance(value, str) and len(value) <= 35),  # A BCP 47 tag.
    "option": (None, lambda value: isinstance(value, str | int)),
    "das": (_DEFAULT.das_centiticks, _CENTITICKS),
    "arr": (_DEFAULT.arr_centiticks, _CENTITICKS),
    "soft": (_DEFAULT.soft_centiticks, _CENTITICKS),
    "cut": (_DEFAULT.das_cut_centiticks, _CENTITICKS),
    "recharge": (_DEFAULT.recharge, _one_of(True, False)),
}


def stored_language(store: KeyValues) -> str | None:
    """Return the language setting before any document is read, since reading may tell of damage."""
    try:
        tag = parse(store.get(f"{PREFIX}settings") or "")["settings"]["language"]
    except (OSError, ValueError, LookupError, TypeError):
        return None
    return tag if isinstance(tag, str) else None


class Settings(Document[Any]):
    """Read and written as `settings[name]`. A name that was never set gives its default."""

    name = "settings"
    # Translators: This and its like are {things} in "Your {things} could not be read".
    contents = phrase_in("what is stored", "settings")

    def counted(self, count: int) -> str:
        return tr_count("{count} setting", "{count} settings", count)

    def is_valid(self, key: str, value: Any) -> bool:
        family = key.partition(".")[0]
        return family not in _SCHEMA or _SCHEMA[family][1](value)

    def __getitem__(self, name: str) -> Any:
        return self.values[name] if name in self.values else _SCHEMA[name.partition(".")[0]][0]

    def __setitem__(self, name: str, value: Any) -> None:
        self.update({name: value})

    def change(self, name: str, value: Any) -> None:
        """Set a value, or forget the stored one if this is the default."""
        self[name] = None if value == _SCHEMA[name.partition(".")[0]][0] else value

    def handling(self, player: int) -> Handling:
        """Return the handling of a person at this machine, counted from 1."""
        return Handling(*(self[f"{name}.{player}"] for name in HANDLING))
