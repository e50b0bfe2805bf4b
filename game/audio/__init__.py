"""Events in, sound out. Every sample is synthesized here; there are no audio files."""
