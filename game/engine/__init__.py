"""The field, the pieces and one tick. Integers only: no clock, no I/O, no `random`."""
