import os
import random

import pygame
import pytest


@pytest.fixture(autouse=True)
def _same_dice_in_every_run(monkeypatch):
    """A game with no seed draws one from the system."""
    monkeypatch.setattr(os, "urandom", random.Random(1).randbytes)


@pytest.fixture(autouse=True)
def fonts():
    """Some tests draw a stage with no app around it."""
    pygame.font.init()
