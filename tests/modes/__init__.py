"""Modes that the game does not have, for tests to add."""
