"""A running match: pacing, replays and rollback. No pygame, and no clock but the one handed in."""
