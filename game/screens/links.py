"""Reading the page's address."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl

from game.bot import STRENGTHS
from game.fumen import from_fumen
from game.match.setup import Setup
from game.modes import CATALOGUE
from game.modes.parts.mode import Option
from game.screens.request import ANYONE, COMPUTER, LEFT_KEYS, RIGHT_KEYS, USUAL_STRENGTH, Request
from game.view.looks.catalogue import VIEWS

_LONGEST_VALUE = 1000
_PLAYERS = {"human": ANYONE, "computer": COMPUTER, "left": LEFT_KEYS, "right": RIGHT_KEYS}


def query_of(address: str) -> str:
    return address.partition("#")[0].partition("?")[2]


def parameters(query: str) -> dict[str, str]:
    return dict(parse_qsl(query, keep_blank_values=True))


def from_query(query: Mapping[str, str]) -> Request | None:
    """The game that an address asks for, if any. A bad value raises ValueError naming it."""
    for name in ("mode", "view", "seed", "level", "queue", "field", "players"):
        if len(query.get(name, "")) > _LONGEST_VALUE:
            raise ValueError(f"{name} is longer than {_LONGEST_VALUE} characters")
    view = _word("view", query["view"], VIEWS) if "view" in query else ""
    seed = _number("seed", query["seed"]) if "seed" in query else None
    if "mode" not in query and "fumen" not in query:
        return None
    mode = _word("mode", query.get("mode", "practice"), tuple(CATALOGUE))
    known = CATALOGUE[mode].options
    options = {name: _option(query[name], known[name]) for name in known if name in query}
    position = _position(query)
    seats = len(Setup(mode, seed or 0, options, position).start().players)
    strength = _word("strength", query.get("strength", USUAL_STRENGTH), tuple(STRENGTHS))
    names = query["players"].split(",") if "players" in query else []
    players = tuple(_PLAYERS[_word("players", name, tuple(_PLAYERS))] for name in names)
    if len(players) > seats:
        raise ValueError(f"players names {len(players)}, and {mode} seats {seats}")
    if len(players) == 2 and COMPUTER not in players:  # Two people share the keyboard.
        swapped = players[0] == RIGHT_KEYS or players[1] == LEFT_KEYS
        players = (RIGHT_KEYS, LEFT_KEYS) if swapped else (LEFT_KEYS, RIGHT_KEYS)
    return Request(mode, options, position, seed, view, players, strength)


def _position(query: Mapping[str, str]) -> dict[str, Any]:
    position: dict[str, Any] = {}
    if "level" in query:
        position["level"] = _number("level", query["level"])
    if "queue" in query:
        position["queue"] = query["queue"].upper()
    if "field" in query:
        position["field"] = query["field"].upper().replace("X", "#").split(",")
    if "fumen" in query:
        try:
            position["field"] = from_fumen(query["fumen"])[0]
        except ValueError as error:
            raise ValueError(f"its fumen cannot be read: {error}") from None
    return position


def _word(name: str, text: str, choices: tuple[str, ...]) -> str:
    if text not in choices:
        raise ValueError(f"{name} must be one of {', '.join(choices)}, not {text[:30]!r}")
    return text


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
