"""What a mode's file is written with."""
