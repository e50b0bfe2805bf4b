"""TetraGlow's public names. Importing this package does not import pygame."""

from game.engine.buttons import Button
from game.engine.events import Event
from game.engine.game import Game
from game.engine.rules import Handling
from game.fumen import from_fumen, to_fumen
from game.modes import MODES, new_game

__all__ = ["MODES", "Button", "Event", "Game", "Handling", "from_fumen", "new_game", "to_fumen"]
