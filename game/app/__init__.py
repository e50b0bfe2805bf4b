"""The loop, the navigator, the services that screens are given, and links."""

from game.app.loop import App, main, prepare

__all__ = ["App", "main", "prepare"]
