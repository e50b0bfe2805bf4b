"""Screens that are one menu: home, and all that leads to a game or follows it."""
