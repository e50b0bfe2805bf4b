"""TetraGlow's Python interface: play, analyse and share games without a display.

Start with `new_game`. `Bot` plays a game, `Game.position` lists its moves, `review` judges a replay
and `solve` finds a perfect clear. Importing this package does not import pygame.
"""

from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any

from game.engine.board.field import Cell, Field
from game.engine.buttons import Button
from game.engine.events import Event
from game.engine.game import Game
from game.engine.rules import Handling
from game.modes import MODES, rules_for

if TYPE_CHECKING:
    from game.bot.controller import Bot
    from game.coach.review import review
    from game.coach.solver import solve
    from game.engine.moves.position import Move, Position
    from game.match.daily import daily
    from game.match.recording import new_match
    from game.own_modes import AnyMode, new_game
    from game.text.fumen import FumenPage, from_fumen, read_fumen, to_fumen, write_fumen

__all__ = [
    "MODES",
    "Bot",
    "Button",
    "Event",
    "FumenPage",
    "Game",
    "Handling",
    "Move",
    "Position",
    "daily",
    "from_fumen",
    "new_game",
    "new_match",
    "placements",
    "read_fumen",
    "review",
    "solve",
    "to_fumen",
    "write_fumen",
]

# These names are imported on first use, so that the page can start without their modules.
_LOADED_WHEN_USED = {
    "Bot": "game.bot.controller",
    "Move": "game.engine.moves.position",
    "Position": "game.engine.moves.position",
    "daily": "game.match.daily",
    "new_game": "game.own_modes",
    "new_match": "game.match.recording",
    "review": "game.coach.review",
    "solve": "game.coach.solver",
    **dict.fromkeys(
        ("FumenPage", "from_fumen", "read_fumen", "to_fumen", "write_fumen"), "game.text.fumen"
    ),
}


def __getattr__(name: str) -> Any:
    if name == "bot":
        return import_module("game.bot")
    if name not in _LOADED_WHEN_USED:
        raise AttributeError(f"module 'game' has no attribute {name!r}")
    return getattr(import_module(_LOADED_WHEN_USED[name]), name)


def placements(mode: "AnyMode", field: Sequence[str], kind: str) -> list[tuple[Cell, ...]]:
    """Return every distinct place where a new piece can come to rest, ignoring gravity.

    `mode` supplies the field's size and the rotation system, `field` gives the stack as rows from
    top to bottom, and `kind` is the piece's letter. Each place is four sorted (x, y) cells, counted
    from the lower left. Raises ValueError, naming the argument, if one is bad.
    """
    from game.engine.moves.reach import flood_from_spawn
    from game.own_modes import name_for

    rules = rules_for(name_for(mode))
    if kind not in tuple(rules.kinds):
        raise ValueError(f"kind must be one of {', '.join(rules.kinds)}, not {kind!r}")
    solid = Field.from_picture(field, rules.width, rules.height, rules.kinds).solid
    masks = {mask for mask, _ in flood_from_spawn(rules, kind, solid)}
    return sorted(tuple(sorted(rules.rotation.covering(kind, mask).cells())) for mask in masks)
