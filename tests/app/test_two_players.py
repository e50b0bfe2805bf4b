from game.host import signals
from tests.pictures import bottom, left_edge
from tests.rig import Memory, Rig


def joined(keys, storage=None):
    rig = Rig(storage)
    rig.choose("Doubles")
    rig.tap(keys)
    return rig


def test_one_person_gets_the_descriptions_keys_and_a_computer_that_plays():
    rig = joined("KeyW Enter")
    assert [seat["who"] for seat in rig.state["seats"]] == ["Left keys", "Right keys"]
    rig = joined("Enter Enter")
    first, second = rig.state["seats"]
    assert (dict(first["keys"])["Sonic drop"], second["who"]) == ("X", "Computer")
    rig.tap("Enter")
    rig.run(1400)
    rig.tap("KeyX")
    assert bottom(rig.game) == 0
    rig.run(12_000)
    assert rig.state["players"][1]["pieces"] >= 1


def test_two_on_one_keyboard_move_at_once_and_r_does_not_restart():
    rig = joined("Period KeyF Enter")
    rig.run(1400)
    before = [left_edge(rig.game, seat) for seat in (0, 1)]
    rig.down("KeyA")
    rig.down("ArrowRight")
    rig.frame()
    rig.tap("KeyR KeyV KeyM")
    assert [left_edge(rig.game, seat) for seat in (0, 1)] == [before[0] - 1, before[1] + 1]
    assert (rig.state["view"], rig.saves.settings["muted"]) == ("neon", False)


def test_a_drop_held_through_a_countdown_and_a_blur_places_nothing():
    rig = Rig()
    rig.choose("More modes", "Sprint")
    rig.down("Space")
    rig.run(500)
    assert rig.state["tick"] == 0
    rig.send(signals.Blurred())
    rig.tap("KeyP")
    rig.down("Space")
    rig.run(2000)
    assert (rig.state["tick"] > 0, rig.player["pieces"]) == (True, 0)
    rig.tap("Space")
    assert rig.player["pieces"] == 1


def test_best_times_are_kept_by_difficulty_and_length():
    storage = Memory()
    rig = joined("Enter Enter", storage)
    for label in ("Difficulty", "Length"):
        rig.select(label)
        rig.tap("ArrowRight")
    rig.choose("Start")
    for player in rig.game.players:
        player.level = 150
    rig.run(1400)
    rig.tap("ArrowLeft")
    assert rig.state["menu"]["title"].startswith("YOU BOTH WIN")
    assert list(Rig(storage).saves.records.values) == ["doubles/master/quick"]


def test_each_local_player_has_their_own_handling():
    rig = Rig()
    rig.choose("Settings", "Handling")
    rig.tap("ArrowRight ArrowDown Digit8 Digit3 ArrowDown Digit0")
    assert rig.item("Auto-shift delay")["value"] == "83 ms · 4.98 f"
    rig.tap("Escape Escape")
    rig.choose("More modes", "Versus")
    rig.tap("Enter KeyG Enter")
    rig.run(1400)
    rig.down("KeyA")
    rig.down("ArrowLeft")
    rig.run(120)
    assert (left_edge(rig.game, 0) >= 2, left_edge(rig.game, 1)) == (True, 0)


def test_handling_can_be_tried_and_leaves_nothing_behind():
    rig = Rig()
    rig.choose("Settings", "Handling", "Soft drop")
    rig.tap("Digit0")
    rig.choose("Try it")
    rig.tap("ArrowDown")
    assert bottom(rig.game) == 0
    rig.run(2500)
    rig.tap("Escape")
    assert (rig.state["screen"], list(rig.storage)) == ("handling", ["tetraglow.settings"])
