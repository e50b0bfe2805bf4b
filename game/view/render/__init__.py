"""Surfaces, colours, shapes and text, with nothing of the game in them."""
