"""Menu items that step through choices, and the game options that are remembered."""

from collections.abc import Mapping
from typing import Any

from game.bot import STRENGTHS
from game.modes import CATALOGUE
from game.screens.request import USUAL_STRENGTH, Request
from game.screens.shell import Shell
from game.view.menus.page import Item

ON_OFF = {False: "Off", True: "On"}

# An option's label, and words for its values. The first value is the default.
_OPTIONS: dict[str, tuple[str, Mapping[Any, str]]] = {
    "difficulty": (
        "Difficulty",
        {name: name.title() for name in ("novice", "master", "grandmaster")},
    ),
    "quick": ("Length", {False: "Full, to 300", True: "Quick, to 150"}),
    "endless": ("Length", {False: "150 lines", True: "Endless"}),
    "rows": ("Garbage", {count: f"{count} rows" for count in (10, 18, 100)}),
    "gravity": ("Gravity", ON_OFF),
    "level": ("Start level", {level: str(level) for level in range(1, 21)}),
    "online": ("Game", {"doubles": "Doubles", "versus": "Versus"}),
    "strength": ("Computer", {name: name.title() for name in STRENGTHS}),
}


def _current(shell: Shell, name: str, words: Mapping[Any, str]) -> Any:
    values, stored = list(words), shell.settings[name]
    if stored in values:
        return values[values.index(stored)]
    return USUAL_STRENGTH if name == "option.strength" else values[0]


def choice(shell: Shell, name: str, label: str, words: Mapping[Any, str], detail: str = "") -> Item:
    """An item that steps a setting through the keys of `words`."""
    values, now = list(words), _current(shell, name, words)

    def adjust(step: int) -> None:
        shell.settings[name] = values[(values.index(now) + step) % len(values)]

    return Item(label, value=words[now], adjust=adjust, detail=detail)


def option_item(shell: Shell, name: str) -> Item:
    return choice(shell, f"option.{name}", *_OPTIONS[name])


def chosen_request(shell: Shell, mode: str, players: tuple[str, ...] = ()) -> Request:
    def chosen(name: str) -> Any:
        return _current(shell, f"option.{name}", _OPTIONS[name][1])

    options = {name: chosen(name) for name in CATALOGUE[mode].options}
    position = {"level": chosen("level")} if mode == "marathon" else {}
    return Request(mode, options, position, players=players, strength=chosen("strength"))
