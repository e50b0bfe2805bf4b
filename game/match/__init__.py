"""A game with its seats, recording and statistics. It has no clock but the one handed in."""
