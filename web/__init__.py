"""Everything around the game: its runtime, the bundle and the server."""
