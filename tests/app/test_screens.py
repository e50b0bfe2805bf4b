import pygame
import pytest

from game.view.render.canvas import Canvas
from tests.rig import Rig


def test_escape_leads_back_from_a_finished_game():
    rig = Rig()
    rig.choose("Classic")
    assert rig.state["mode"] == "classic"
    rig.top_out()
    rig.tap("Escape")
    assert rig.state["screen"] == "menu"


@pytest.mark.parametrize("key", ["Space", "Enter"])
def test_classic_restarts_on_enter_or_space_but_not_at_once(key):
    rig = Rig(mode="classic")
    rig.top_out()
    rig.tap(key)
    assert rig.state["status"] == "lost"
    rig.run(500)
    rig.tap(key)
    assert (rig.state["status"], rig.state["field"]) == ("playing", [])


def test_game_keys_do_nothing_in_a_pause():
    rig = Rig(mode="classic")
    rig.tap("KeyP")
    before = rig.state["checksum"]
    rig.tap("Space ArrowLeft KeyX KeyC")
    assert (rig.state["paused"], rig.state["checksum"]) == (True, before)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"mode": "chess"}, "mode"),
        ({"mode": "\x00<b>\ud800"}, "mode"),
        ({"mode": "classic", "seed": "-4"}, "seed"),
        ({"mode": "classic", "seed": "9" * 5000}, "seed"),
        ({"mode": "classic", "view": "round"}, "view"),
        ({"mode": "classic", "level": "0"}, "level"),
        ({"mode": "classic", "field": "XX"}, "field"),
    ],
)
def test_a_bad_link_gets_the_menu_and_a_message(query, cause):
    state = Rig(**query).state
    assert state["screen"] == "menu"
    assert cause in state["message"]


@pytest.mark.parametrize("mode", ["tetraglow", "classic"])
def test_painting_only_what_changed_gives_the_whole_picture(mode):
    rig = Rig(mode=mode, seed=3, queue="I", field="XXX....XXX")
    for code in [
        "Space",
        "ArrowLeft",
        "KeyX",
        "KeyC",
        "Space",
        "KeyP",
        "ArrowDown",
        "KeyP",
        "ArrowRight",
        "Space",
    ]:
        rig.tap(code)
        whole = Canvas(rig.app.canvas.frame.size)
        whole.show(rig.screen.sprites())
        frames = (whole.frame, rig.app.canvas.frame)
        assert len({pygame.image.tobytes(frame, "RGB") for frame in frames}) == 1, code


def test_a_shift_presents_a_small_part_of_the_frame_and_stillness_none():
    rig = Rig(mode="tetraglow", size=(1280, 720))
    rig.run(200)
    rig.host.presented.clear()
    rig.run(200)
    assert rig.host.presented == []
    rig.tap("ArrowLeft")
    assert 0 < sum(rect.w * rect.h for rect in rig.host.presented) < 1280 * 720 / 10
