"""The one screen that shows a game, and the drivers that move it."""
