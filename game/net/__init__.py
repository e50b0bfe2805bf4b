"""Online play: a seat on the relay, the room, its messages, and rollback."""
