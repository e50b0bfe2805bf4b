"""Online play: a line by a relay or straight to the partner, the room, and its rounds."""
