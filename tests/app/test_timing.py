"""Faults that players have met in other falling-block games: focus, timing and double drops."""

import pytest

from game.host import signals
from game.match.pacer import TICK_MS, Pacer
from tests.pictures import bottom, left_edge, rows
from tests.rig import Rig


def timed(rig, *presses):
    for code, down_ms, up_ms in presses:
        rig.down(code, at=down_ms)
        rig.up(code, at=up_ms)


def test_the_same_timed_keys_give_the_same_game_on_any_display():
    results = set()
    for hertz in (30, 60, 144, 240):
        rig = Rig(mode="tetraglow", seed=7, hertz=hertz)
        timed(rig, ("ArrowLeft", 105, 420), ("Space", 455, 470), ("KeyX", 610, 613))
        timed(rig, ("ArrowRight", 705, 891), ("ArrowDown", 940, 1210), ("Space", 1330, 1390))
        rig.run(3000)
        results.add((rig.state["tick"], rig.player["pieces"], rig.state["checksum"]))
    assert [result[:2] for result in results] == [(180, 2)]


@pytest.mark.parametrize("hertz", [59.94, 60.05])
def test_a_display_near_sixty_keeps_true_time_and_never_holds_input_back(hertz):
    pacer = Pacer(0)
    frames = [pacer.due(round(n * 1000 / hertz)) for n in range(1, 6001)]
    assert sum(map(len, frames)) == pytest.approx(6000 * 1000 / hertz / TICK_MS, abs=1.1)
    assert sum(len(due) != 1 or due[0] != float("inf") for due in frames) < 10


@pytest.mark.parametrize("taps", [1, 2])
def test_taps_between_two_ticks_all_count(taps):
    rig = Rig(mode="tetraglow", queue="O")
    timed(rig, *[("ArrowLeft", 2 + 6 * n, 5 + 6 * n) for n in range(taps)])
    rig.run(100)
    assert left_edge(rig.game) == 4 - taps


def test_a_drop_then_a_shift_in_one_frame_keep_their_order():
    rig = Rig(mode="tetraglow", queue="OO")
    timed(rig, ("Space", 2, 60), ("ArrowLeft", 9, 60))
    rig.run(100)
    assert rig.state["field"] == rows("....OO.... ....OO....")
    assert left_edge(rig.game) == 3


@pytest.mark.parametrize("late", [False, True], ids=["key-up first", "frame first"])
def test_a_short_press_in_a_stalled_frame_moves_one_cell(late):
    rig = Rig(mode="tetraglow", queue="O")
    rig.down("ArrowLeft", at=0)
    rig.frame()
    if late:
        rig.frame(after_ms=300)
    rig.up("ArrowLeft", at=40)
    rig.frame(after_ms=None if late else 300)
    rig.run(100)
    assert (left_edge(rig.game), rig.state["tick"] >= 24) == (3, True)


def test_two_drop_presses_20_ms_apart_lock_one_piece():
    rig = Rig(mode="tetraglow")
    timed(rig, ("Space", 5, 15), ("Space", 25, 35))
    rig.run(200)
    assert rig.player["pieces"] == 1


@pytest.mark.parametrize(("delay_ms", "pieces"), [(30, 1), (90, 2)])
def test_a_drop_just_after_a_piece_locked_by_itself_is_ignored(delay_ms, pieces):
    rig = Rig(mode="tetraglow", level=20)
    while not rig.player["pieces"]:
        rig.frame()
    timed(rig, ("Space", rig.now_ms + delay_ms, rig.now_ms + delay_ms + 20))
    rig.run(200)
    assert rig.player["pieces"] == pieces


def test_losing_focus_pauses_and_lets_go_of_the_keys():
    rig = Rig(mode="tetraglow", queue="O")
    rig.down("ArrowLeft")
    rig.run(50)
    rig.send(signals.Blurred())
    rig.run(500)
    assert (rig.state["paused"], rig.sleeps_until_ms) == (True, float("inf"))
    rig.tap("KeyP")
    rig.run(500)
    assert (rig.state["paused"], left_edge(rig.game)) == (False, 3)


def test_a_drop_key_held_through_a_blur_places_nothing():
    rig = Rig(mode="tetraglow")
    rig.send(signals.Blurred())
    rig.down("Space")
    rig.run(100)
    rig.tap("KeyP")
    rig.run(300)
    assert rig.player["pieces"] == 0
    rig.tap("Space")
    assert rig.player["pieces"] == 1


def test_half_a_minute_hidden_in_a_clear_costs_no_time():
    rig = Rig(mode="tetraglow", queue="I", field="XXX....XXX")
    rig.tap("Space")
    rig.send(signals.Hidden())
    rig.frame()
    before = rig.state["tick"]
    rig.frame(after_ms=30_000)
    assert (rig.state["paused"], rig.state["tick"], rig.player["lines"]) == (True, before, 1)
    rig.tap("KeyP")
    assert rig.state["tick"] <= before + 4


def test_two_keys_for_one_button_each_count():
    rig = Rig(mode="tetraglow", queue="T")
    rig.down("KeyX")
    rig.run(50)
    rig.down("ArrowUp")
    rig.run(50)
    assert rig.game.players[0].piece.state == 2


def test_between_rows_the_game_sleeps_and_each_row_still_comes_on_its_frame():
    rig = Rig(mode="tetraglow", view="flat", queue="O")
    rig.run(8000)
    frames_run, heights = rig.frames_run, []
    for _ in range(96):
        rig.frame()
        heights.append(bottom(rig.game))
    assert heights == [10] * 47 + [9] * 48 + [8]
    assert rig.frames_run - frames_run < 12
    rig.run(300)
    rig.send(signals.Blurred())
    rig.frame()
    assert rig.state["tick"] == 480 + 96 + 18 + 1


def test_auto_shift_starts_on_its_frame_though_the_game_slept_through_the_delay():
    rig = Rig(mode="practice", view="flat", queue="O")
    rig.down("KeyM")
    rig.run(1000)
    rig.down("ArrowLeft")
    edges = []
    for _ in range(13):
        rig.frame()
        edges.append(left_edge(rig.game))
    assert edges == [3] * 10 + [2] * 2 + [1]
