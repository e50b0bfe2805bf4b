"""The neon look: a 3D well, seen through a fixed perspective camera."""
