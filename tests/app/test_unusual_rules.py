"""Rules that a mode of one's own may have, and no built-in mode has, are drawn truthfully."""

from dataclasses import replace

import pytest

from game import new_game
from game.engine.state import State
from game.view.board.readout import Readout
from game.view.board.stage import Stage, Style
from game.view.render.viewport import Viewport
from tests.rig import Rig
from tests.seen_text import spying


@pytest.fixture(autouse=True)
def fonts():
    Rig()


def drawn(mode, **changes):
    game = new_game(mode, seed=1)
    rules = replace(game.rules, **changes)
    stage = Stage(Viewport(390, 844, 1), rules, Style("flat", focus=0))
    return stage.sprites(State(rules, game.players), Readout("", (), "", ()), 0)


def test_a_rival_with_nobody_to_play_against_has_no_inset():
    assert len(drawn("sprint", shared_field=False)) == len(drawn("sprint"))


def test_partners_are_shown_no_goal_level_if_they_have_none():
    with spying() as spy:
        drawn("doubles", goal_level=0)
    assert {line.words for line in spy.asked_for} == {"0", "1", "2"}  # The level, and the seats.


def test_partners_are_shown_no_preview_if_the_rules_have_none():
    assert len(drawn("doubles", previews=0)) == len(drawn("doubles")) - 2
