"""Getting about: Back, the address, double clicks, banners, long lists, sliders and zoom."""

import json
from pathlib import Path

import pytest

from game.host import signals
from game.host.base import Window
from tests.rig import Memory, Rig

LINK = (Path(__file__).parents[1] / "fixtures/page-v1/versus-expert.link").read_text().strip()
A, B, X, START, RIGHT = 0, 1, 2, 9, 15


def back(rig):
    assert len(rig.host.tab.trail) > 1, "Back would leave the site"
    rig.tell(signals.WentBack(1))
    return rig.state["screen"], rig.state["paused"]


def with_keys(**keys):
    settings = {
        "version": 1,
        "settings": {"keys.keyboard": {a: [code] for a, code in keys.items()}},
    }
    return Memory({"tetraglow.settings": json.dumps(settings)})


def test_back_goes_up_one_screen_and_pauses_a_game_first():
    rig = Rig()
    rig.choose("Settings", "Controls")
    assert [back(rig), back(rig)] == [("settings", False), ("menu", False)]
    rig.choose("Classic")
    rig.tap("Space")
    assert back(rig) == ("play", True)
    rig.choose("Resume")
    assert [back(rig), back(rig)] == [("play", True), ("menu", False)]
    assert (rig.host.tab.trail, rig.labels[0]) == ([""], "Continue Classic")


def test_back_from_results_leads_to_the_end_banner_and_then_home():
    rig = Rig(mode="classic")
    rig.top_out()
    rig.choose("Results")
    assert [back(rig), back(rig)] == [("play", False), ("menu", False)]
    assert rig.host.tab.trail == [""]


def test_the_address_follows_the_screen():
    rig = Rig(mode="sprint")
    rig.tap("Space Escape")
    rig.choose("Settings")
    assert rig.host.tab.trail == ["", "?mode=sprint", "?mode=sprint", "?screen=settings"]
    rig = rig.reload()
    assert back(rig) == ("play", True)
    assert (rig.state["paused"], rig.player["pieces"]) == (True, 1)
    rig.choose("Main menu")
    assert rig.reload().state["screen"] == "menu"

    rig = Rig(fragment=LINK[LINK.index("#") :]).reload()
    assert rig.state["screen"] == "replay"
    rig.tap("Escape")
    assert rig.reload().state["screen"] == "menu"


@pytest.mark.parametrize("device", ["mouse", "touch"])
def test_a_new_screen_ignores_the_rest_of_a_double_click_and_no_more(device):
    rig = Rig(size=(1280, 720))
    box = rig.item("More modes")["box"]
    rig.click(box, device)
    rig.run(150)
    rig.click(box, device)
    assert (rig.state["screen"], rig.state["menu"]["selected"], rig.storage) == ("modes", 0, {})
    rig.run(500)
    rig.click(box, device)
    assert len(rig.app.navigator.screens) == 3


def test_an_end_waits_for_the_buttons_to_rest():
    rig = Rig(mode="classic")
    rig.top_out()
    for _ in range(12):
        rig.run(200)
        rig.tap("Space")
    assert (rig.state["status"], rig.state["menu"]["ready"]) == ("lost", False)
    rig.run(500)
    assert rig.state["menu"]["ready"]


def test_a_pads_turn_just_after_an_end_does_not_close_the_result():
    rig = Rig(mode="tetraglow")
    rig.plug()
    while rig.state["status"] == "playing":
        rig.pad_tap(X)
    rig.pad_tap(B, A)
    assert rig.state.get("status") == "lost"
    rig.run(520)
    rig.pad_tap(B)
    assert rig.state["screen"] == "menu"


def test_a_tap_just_after_an_end_chooses_nothing():
    rig = Rig(mode="classic", size=(390, 844))
    rig.top_out()
    for box in (rig.item("Play again")["box"], rig.state["boxes"]["restart"]):
        rig.click(box, "touch")
    assert rig.state["status"] == "lost"


def test_a_pause_waits_for_the_player_who_did_not_ask_for_it():
    rig = Rig()
    rig.choose("Doubles")
    for port in (0, 1):
        rig.plug(port)
        rig.pad_tap(A, port=port)
    rig.pad_tap(START)
    rig.run(2000)
    rig.pad_tap(START)
    tick = rig.state["tick"]
    for _ in range(3):
        rig.run(900)
        rig.pad_tap(RIGHT, A, port=1)
    assert (rig.state["paused"], rig.state["tick"], rig.state["menu"]["selected"]) == (
        True,
        tick,
        0,
    )
    rig.pad_tap(RIGHT)
    assert rig.state["menu"]["selected"] == 1


def test_a_key_does_what_the_banner_says_though_menus_use_it_too():
    rig = Rig(with_keys(pause="KeyS", restart="Backspace"), mode="classic")
    rig.tap("KeyS")
    assert rig.state["menu"]["title"] == "PAUSED — Press S to resume"
    rig.tap("KeyS")
    rig.top_out()
    assert rig.state["menu"]["title"] == "GAME OVER — Press Backspace to restart"
    rig.tap("Backspace")
    assert rig.state["status"] == "playing"


def test_enter_is_named_only_while_it_would_do_that():
    rig = Rig(with_keys(pause="Enter"), mode="classic")
    rig.tap("Enter")
    assert rig.state["menu"]["title"] == "PAUSED — Press Enter to resume"
    rig.select("Settings")
    assert rig.state["menu"]["title"] == "PAUSED"


def visible(rig):
    return [item["label"] for item in rig.state["menu"]["items"] if item["box"]]


def test_a_long_list_goes_by_page_keys_the_wheel_and_its_bar():
    rig = Rig(size=(844, 390))
    rig.choose("Settings", "Controls")
    first = visible(rig)
    rig.tap("PageDown")
    assert rig.labels[rig.state["menu"]["selected"]] == first[-1]
    rig.tap("End")
    assert visible(rig)[-1] == "Restore defaults"
    rig.tap("Home")
    rig.tell(signals.Wheel(1))
    assert visible(rig)[0] == first[1]

    left, top, _, height = rig.state["menu"]["scroll_bar"]
    rig.click((left, top + height - 4, 10, 2))
    assert visible(rig)[-1] == "Restore defaults"
    for phase, y in (("press", top + height - 9), ("move", top - 30), ("release", top - 30)):
        rig.point(phase, left + 5, y)
    rig.frame()
    assert visible(rig) == first


@pytest.mark.parametrize("device", ["mouse", "touch"])
def test_a_value_slides_and_its_arrow_repeats(device):
    rig = Rig(size=(1280, 720))
    rig.choose("Settings", "Handling")
    left, y, width, _ = rig.item("Auto-shift delay")["slider"]
    for phase, share in (("press", 0.5), ("move", 0.3), ("release", 0.3)):
        rig.point(phase, left + width * share, y, device)
    rig.frame()
    assert rig.item("Auto-shift delay")["value"] == "100 ms · 6 f"

    rig.point("press", left - 20, y, device)
    rig.run(1000)
    rig.point("release", left - 20, y, device)
    rig.run(500)
    assert rig.item("Auto-shift delay")["value"] == "83.3 ms · 5 f"


def test_a_finger_that_scrolls_from_a_slider_changes_nothing():
    rig = Rig(size=(844, 390))
    rig.choose("Settings")
    x, y, *_ = rig.item("Music")["slider"]
    rig.point("press", x + 20, y, "touch")
    for step in range(1, 10):
        rig.point("move", x + 20 + step, y - 15 * step, "touch")
    rig.point("release", x + 30, y - 135, "touch")
    rig.frame()
    assert (rig.storage, visible(rig)[0]) == ({}, "Language")


@pytest.mark.parametrize("screen", [(1920, 1080), (2560, 1440), (1280, 720)])
def test_zooming_in_makes_menus_and_text_grow(screen):
    rig, units = Rig(), []
    for zoom in (1, 1.25, 1.5):
        rig.host.size = Window(*screen, zoom)
        rig.tell(signals.DisplayChanged())
        units.append(rig.app.ui.viewport.unit)
    assert units == sorted(set(units))
    assert units[-1] > 1.25 * units[0]


def test_a_game_chosen_while_the_page_loaded_counts_down_first():
    rig = Rig()
    rig.send(signals.Chose("mode:classic", True))
    rig.tell(signals.Unannounced())
    rig.tap("Space")
    rig.run(900)
    assert (rig.state["mode"], rig.state["tick"]) == ("classic", 0)
    rig.run(900)
    assert (rig.state["tick"] > 0, rig.player["pieces"]) == (True, 0)


def test_an_unfinished_game_does_not_push_settings_off_home():
    rig = Rig(mode="classic", size=(900, 600))
    rig.tap("Space KeyP")
    rig.choose("Main menu")
    assert (rig.labels[0], rig.item("Settings")["box"] is not None) == ("Continue Classic", True)


def test_two_menus_that_lead_to_each_other_do_not_pile_up():
    rig = Rig()
    rig.choose("Settings", "Backup", *["Make room", "Make a backup first"] * 3)
    assert [it.name for it in rig.app.navigator.screens] == ["menu", "settings", "backup"]
