"""TetraGlow's public names. Importing this package does not import pygame."""

from collections.abc import Sequence

from game.bot import Bot
from game.bot.reach import resting_places
from game.engine.buttons import Button
from game.engine.events import Event
from game.engine.field import KINDS, Cell, Field
from game.engine.game import Game
from game.engine.rules import Handling
from game.modes import MODES, new_game, rules_for
from game.text.fumen import from_fumen, to_fumen

__all__ = [
    "MODES",
    "Bot",
    "Button",
    "Event",
    "Game",
    "Handling",
    "from_fumen",
    "new_game",
    "placements",
    "to_fumen",
]


def placements(mode: str, field: Sequence[str], kind: str) -> list[tuple[Cell, ...]]:
    """Every distinct resting place that a new piece can reach, gravity aside, as four cells.

    `field` gives rows top to bottom. A bad argument raises ValueError naming it.
    """
    rules = rules_for(mode)
    if kind not in tuple(KINDS):
        raise ValueError(f"kind must be one of {', '.join(KINDS)}, not {kind!r}")
    return resting_places(rules, Field.from_picture(field, rules.width, rules.height), kind)
