"""The lobby, and the driver of an online round."""

SEAT_NOTE = "room"  # Kept by the tab, so that a reload takes the same seat again.
