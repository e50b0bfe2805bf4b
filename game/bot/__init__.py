"""The computer player. It sees what a person sees and presses the same buttons."""

from game.bot.controller import Bot
from game.bot.search import Suggestion, suggest

# Versus opponents, weakest first, as `Bot`'s ticks_per_piece. They differ only in pace.
STRENGTHS = {"beginner": 240, "easy": 120, "medium": 60, "hard": 36, "expert": 22}

__all__ = ["STRENGTHS", "Bot", "Suggestion", "suggest"]
