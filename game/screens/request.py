"""A request for a game, from a menu or from the page's address."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from game.modes import CATALOGUE, new_game
from game.modes.mode import Option
from game.view.well import VIEWS

_LONGEST_VALUE = 1000


@dataclass(frozen=True)
class Request:
    mode: str
    options: Mapping[str, Any] = field(default_factory=dict)
    position: Mapping[str, Any] = field(default_factory=dict)  # `new_game`'s queue, field, level.
    seed: int | None = None  # None draws a new one for every restart.
    view: str = ""

    @property
    def category(self) -> str:
        """Which record the game competes for. A set-up position competes for none."""
        known = CATALOGUE[self.mode].options
        values = [str(self.options.get(name, choices[0])) for name, choices in known.items()]
        prepared = "field" in self.position or "queue" in self.position
        return "" if prepared else "/".join([self.mode, *values]).lower()


def from_query(query: Mapping[str, str]) -> Request | None:
    """The game that an address asks for, if any. A bad value raises ValueError naming it."""
    for name in ("mode", "view", "seed", "level", "queue", "field"):
        if len(query.get(name, "")) > _LONGEST_VALUE:
            raise ValueError(f"{name} is longer than {_LONGEST_VALUE} characters")
    view = query.get("view", "")
    if "view" in query and view not in VIEWS:
        raise ValueError(f"view must be {' or '.join(VIEWS)}, not {view[:30]!r}")
    seed = _number("seed", query["seed"]) if "seed" in query else None
    if "mode" not in query:
        return None
    mode = query["mode"][:30]
    known = CATALOGUE[mode].options if mode in CATALOGUE else {}
    options: dict[str, Any] = {n: _option(query[n], known[n]) for n in known if n in query}
    position: dict[str, Any] = {}
    if "level" in query:
        position["level"] = _number("level", query["level"])
    if "queue" in query:
        position["queue"] = query["queue"].upper()
    if "field" in query:
        position["field"] = query["field"].upper().replace("X", "#").split(",")
    new_game(mode, seed=seed or 0, **position, **options)
    return Request(mode, options, position, seed, view)


def _number(name: str, text: str) -> int:
    if not (text.isascii() and text.isdigit()) or len(text) > 20:
        raise ValueError(f"{name} must be a whole number of at most 20 digits, not {text[:30]!r}")
    return int(text)


def _option(text: str, choices: tuple[Option, ...]) -> Option:
    for choice in choices:
        spellings = {str(choice).lower(), str(int(choice)) if isinstance(choice, bool) else None}
        if text.lower() in spellings:
            return choice
    return text[:30]
