"""Other people's Python: bots, modes, and the programs that play them against each other."""
