"""Recordings: their format, watching them, and checking them."""
