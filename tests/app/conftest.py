import os
import random

import pytest


@pytest.fixture(autouse=True)
def _same_dice_in_every_run(monkeypatch):
    """A game with no seed draws one from the system."""
    monkeypatch.setattr(os, "urandom", random.Random(1).randbytes)
