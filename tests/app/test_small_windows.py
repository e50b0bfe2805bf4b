"""What a phone must show with no scrolling."""

import pytest

from tests.rig import Rig


def hidden(rig):
    return [item["label"] for item in rig.state["menu"]["items"] if not item["box"]]


@pytest.mark.parametrize("count", range(5))
def test_home_held_sideways_shows_every_item_however_many_games_wait(count):
    rig = Rig(size=(844, 390))
    for _ in range(count):
        rig.choose("Classic")
        rig.tap("Space Escape")
        rig.choose("Main menu")
    assert (len(rig.saves.unfinished.names()), hidden(rig)) == (count, [])


def test_versus_shows_all_its_options_to_a_finger_sideways():
    rig = Rig(size=(844, 390))
    for label in ("More modes", "Versus"):
        rig.click(rig.item(label)["box"], "touch")
    assert (rig.state["screen"], hidden(rig)) == ("join", [])
