import asyncio

import pygame
import pytest

from game.app import main
from game.host.folder import FolderStorage
from game.store.records import Records
from game.store.shelf import Shelf

ENTER, SPACE = 40, 44


@pytest.fixture
def headless(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "none")
    monkeypatch.setenv("TETRAGLOW_DATA", str(tmp_path))


def key(scancode):
    details = {"scancode": scancode, "key": pygame.K_a, "mod": 0}
    return [pygame.event.Event(kind, details) for kind in (pygame.KEYDOWN, pygame.KEYUP)]


@pytest.mark.usefixtures("headless")
def test_the_window_plays_and_keeps_the_score_when_closed(monkeypatch, tmp_path):
    frames = iter([key(ENTER), [], key(SPACE), [], [], [pygame.event.Event(pygame.QUIT)]])
    monkeypatch.setattr(pygame.event, "get", lambda: next(frames))
    asyncio.run(main())
    assert Records(Shelf(FolderStorage(tmp_path))).best("tetraglow")["score"] == 40
