"""A game on screen: its layout, wells, trays, effects and figures."""
