"""The sandbox: a position to paint, play, solve and share."""
