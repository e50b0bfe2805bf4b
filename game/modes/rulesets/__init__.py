"""Rotation systems and scoring that several modes share."""
