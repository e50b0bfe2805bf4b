import pytest

from tests.pictures import bottom, left_edge
from tests.rig import Memory, Rig

A, B, X, START, UP, DOWN, LEFT, RIGHT = 0, 1, 2, 9, 12, 13, 14, 15


def playing(mode="tetraglow", storage=None, **pad):
    rig = Rig(storage, mode=mode, queue="TT")
    rig.plug(**pad)
    return rig


def test_a_pad_works_the_menus_and_the_hints_follow_it():
    rig = Rig()
    rig.plug()
    rig.pad_tap(DOWN, A, X, START)
    assert (rig.state["mode"], rig.player["pieces"]) == ("classic", 1)
    assert rig.state["menu"]["title"] == "PAUSED — Press Start to resume"
    assert rig.state["hud"]["hint"].startswith("D-pad move/drop • A/B rotate • X hard drop")
    rig.pad_tap(B)
    assert not rig.state["paused"]


def test_a_stick_has_a_dead_zone_and_a_slanted_push_only_shifts():
    rig = playing("classic")
    rig.pad(0, -0.4)
    assert left_edge(rig.game) == 3
    rig.pad(0, -0.75)
    rig.pad(1, 0.65)
    assert (left_edge(rig.game), bottom(rig.game)) == (2, 18)


def test_rolling_from_left_to_right_across_up_does_not_drop():
    rig = playing()
    for button, value in [(LEFT, 1), (UP, 1), (LEFT, 0), (RIGHT, 1), (UP, 0), (RIGHT, 0)]:
        rig.pad(f"Button{button}", value)
    assert rig.player["pieces"] == 0
    rig.pad_tap(UP)
    assert rig.player["pieces"] == 1


def test_in_doubles_x_is_the_sonic_drop_and_up_is_not():
    rig = playing("doubles")
    rig.pad_tap(UP)
    assert bottom(rig.game) == 18
    rig.pad_tap(X)
    assert (bottom(rig.game), rig.player["pieces"]) == (0, 0)


@pytest.mark.parametrize(
    ("rests", "ways"),
    [
        ((0.6, 0, 0, -1, 0, 0), [(4, -1), (4, 1), (5, 1), (5, -1)]),
        ((-0.5, 0, 0, 0, 0, 1.29), [(5, 0.71), (5, -0.43), (5, 0.14), (5, -1)]),
    ],
    ids=["two axes", "one hat axis"],
)
def test_an_unknown_pad_with_a_drifting_stick_can_bind_four_directions(rests, ways):
    rig = playing("classic", standard=False, axes=rests)
    rig.run(500)
    assert left_edge(rig.game) == 3
    rig.tap("Escape")
    rig.choose("Settings", "Controls")
    rig.tap("ArrowLeft")

    def push(axis, value):
        rig.pad(axis, value)
        rig.pad(axis, rests[axis])

    for label, way in zip(
        ["Move left", "Move right", "Soft drop", "Hard or sonic drop"], ways, strict=True
    ):
        rig.choose(label)
        rig.pad(0, rests[0] + 0.05)
        push(*way)
    rig.tap("Escape Escape Escape")
    for way in (ways[0], ways[0], ways[1], ways[2]):
        push(*way)
    assert (left_edge(rig.game), bottom(rig.game)) == (2, 17)
    push(*ways[3])
    assert rig.player["pieces"] == 1


def test_unplugging_pauses_and_the_pad_comes_back_to_its_seat():
    rig = Rig()
    rig.choose("Doubles")
    rig.plug(0, "First")
    rig.plug(1, "Second")
    rig.pad_tap(A, port=1)
    rig.pad_tap(A, START, port=0)
    rig.run(1500)
    rig.pad(f"Button{LEFT}", 1, 1)
    rig.unplug(1)
    assert rig.state["paused"]
    assert "Gamepad 2 is unplugged" in rig.state["menu"]["note"]
    rig.plug(3, "Second")
    before = [left_edge(rig.game, seat) for seat in (0, 1)]
    rig.pad_tap(START, port=3)
    rig.run(1400)
    rig.pad_tap(RIGHT, port=3)
    rig.run(500)
    assert [left_edge(rig.game, seat) for seat in (0, 1)] == [before[0] + 1, before[1]]


def rebind(rig, **keys):
    rig.tap("Escape")
    rig.choose("Settings", "Controls")
    for label, code in keys.items():
        rig.choose(label)
        rig.tap(code)


def test_the_latest_choice_takes_the_key_and_defaults_come_back():
    storage = Memory()
    rig = playing(storage=storage)
    rebind(rig, Hold="KeyZ")
    assert [rig.item(label)["value"] for label in ("Hold", "Rotate left")] == ["Z", "None"]
    assert rig.state["message"] == "Z was taken from Rotate left, which now has no key."
    assert "Z hold" in Rig(Memory(storage), mode="classic").state["hud"]["hint"]
    rig.choose("Restore defaults")
    assert rig.item("Hold")["value"] == "C, Shift, R Shift"
    rig.choose("Undo the restore")
    assert rig.item("Hold")["value"] == "Z"


def test_no_binding_locks_a_player_out_of_the_menus():
    rig = playing()
    rebind(rig, Restart="Enter", Mute="ArrowDown", Pause="ArrowUp", Hold="Escape")
    assert rig.item("Hold")["value"].startswith("C")
    rig.tap("Escape Escape Escape")
    assert not rig.state["paused"]
    rig.tap("Escape")
    rig.choose("Main menu")
    assert rig.state["screen"] == "menu"
