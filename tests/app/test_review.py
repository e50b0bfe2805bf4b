"""Reviews, Try it and puzzles, as a player meets them."""

import json
from pathlib import Path

import pytest

from game.coach.steps import STEPS, steps_to
from game.host import signals
from game.match.replay import formats
from game.screens import routes
from game.screens.learn.trying import Judge
from game.screens.replays.review import Coach
from game.text import dates
from tests.coach.games import by_bot, by_picture
from tests.rig import Memory, Rig

KEYS = {1: "ArrowLeft", 2: "ArrowRight", 4: "ArrowDown", 8: "Space"}
KEYS |= {16: "KeyX", 32: "KeyZ", 64: "KeyA", 128: "KeyC"}
SLIP = by_picture("**........ **........ ########.. ########..", "OSZSZJ")
DAY_S = 86_400


@pytest.fixture(scope="module")
def planted():
    return by_bot("sprint", 2, 40, plant_every=10)


@pytest.fixture
def clock(monkeypatch):
    now = [1_800_000_000]
    monkeypatch.setattr(dates, "time", lambda: now[0])
    return now


def hud(rig):
    return dict(rig.state["hud"]["rows"])


def until_reviewed(rig):
    while rig.screen.is_loading or "Accuracy" not in hud(rig):
        rig.frame()
    return rig


def reviewed(text, **more):
    rig = Rig(**more)
    rig.app.ui.open(routes.Watch(formats.read(text), own=True))
    rig.tell(signals.Shown())
    rig.tap("KeyC")
    return until_reviewed(rig)


def press(rig, steps):
    for step in steps:
        rig.down(KEYS[STEPS[step]])
        rig.run(900 if step.startswith(("far", "down")) else 34)
        rig.up(KEYS[STEPS[step]])
        rig.run(67)


def until_judged(rig):
    while "menu" not in rig.state and rig.state["caption"]["title"] in (
        "Your move",
        "Find a good move",
    ):
        rig.frame()


def to_the_puzzle(storage):
    rig = Rig(storage)
    rig.choose("Learn", "Puzzles")
    return rig


def test_it_is_one_press_from_the_end_of_a_game_and_from_its_results():
    rig = Rig(mode="classic", seed=1)
    rig.top_out()
    pieces = rig.player["pieces"]
    rig.choose("Review")
    assert hud(until_reviewed(rig))["Piece"].endswith(f"/{pieces}")
    rig.tap("Escape")
    rig.choose("Results", "Review")
    assert rig.state["screen"] == "review"


def test_doubles_offers_no_review():
    rig = Rig(mode="doubles", players="computer,computer", field=",".join(["X" * 13 + "."] * 20))
    rig.run(3000)
    assert "Review" not in rig.labels
    rig.choose("Results")
    assert "Review" not in rig.labels
    rig.choose("Watch replay")
    assert "review" not in rig.state["boxes"]
    rig = Rig(rig.storage)
    rig.choose("Learn", "Review")
    assert rig.labels == ["Mode", "Up to"]


def test_keys_pad_pointer_and_screen_reader_step_from_mistake_to_mistake(planted):
    text, numbers = planted
    rig, places = reviewed(text), [f"{number + 1}/40" for number in numbers]
    assert (hud(rig)["Piece"], hud(rig)["Mistakes"]) == (places[0], "4")
    assert "covers" in rig.state["caption"]["words"]
    rig.tap("ArrowRight")
    assert hud(rig)["Piece"] == places[1]
    rig.click(rig.state["boxes"]["right"], "touch")
    assert hud(rig)["Piece"] == places[2]
    rig.tell(signals.Picked(rig.host.told["items"].index("Next mistake")))
    assert (hud(rig)["Piece"], "Better: " in rig.host.told["note"]) == (places[3], True)
    rig.tap("ArrowRight")
    assert rig.state["caption"]["title"].startswith("Accuracy")
    rig.tap("ArrowRight")
    assert rig.state["message"] == "There is no later mistake."
    rig.plug()
    rig.pad_tap(14)
    rig.pad_tap(14)
    assert hud(rig)["Piece"] == places[2]
    track, tick = rig.part(Coach).track(), rig.part(Coach).review.moves[numbers[0]].tick
    rig.click((track.left + track.width * tick / rig.state["length"] + 3, track.centery, 0, 0))
    assert hud(rig)["Piece"] == places[0]
    readout, found = rig.screen.readout(), rig.part(Coach).review.moves[numbers[0]]
    drawn = [tuple(sorted(each.cells())) for each in (readout.misplaced, readout.suggestion)]
    assert drawn == [found.move.cells, found.better.cells]


def test_findings_come_before_the_end_and_it_can_be_stopped():
    rig = Rig()
    rig.paste(by_bot("practice", 2, 120, "easy")[0])
    rig.tap("KeyC")
    while hud(rig)["Mistakes"] == "0":
        rig.frame()
    rig.click(rig.state["boxes"]["stop"])
    judged = len(rig.part(Coach).review.moves)
    rig.run(500)
    assert 0 < judged == len(rig.part(Coach).review.moves) < 120
    assert (rig.state["message"].startswith("The review is stopped"), rig.storage) == (True, {})


def test_try_it_judges_each_move_and_undoes_it_and_keeps_the_waiting_game():
    rig = Rig(mode="marathon", seed=1)
    rig.tap("Space KeyP")
    seen = rig.state["checksum"]
    rig.paste(SLIP)
    rig.tap("KeyC")
    until_reviewed(rig).tap("KeyT")
    start = rig.state["field"]
    rig.run(5000)
    rig.tap("Space")
    until_judged(rig)
    assert rig.state["caption"]["words"] == "Your O misses a perfect clear."
    rig.tap("KeyU")
    assert (rig.state["field"], rig.player["piece"]["kind"]) == (start, "O")
    rig.tap("KeyH")
    assert rig.state["caption"]["keys"] == ("Right all the way", "Space drop")
    while rig.state["field"]:
        rig.frame()
    rig.run(1500)
    assert rig.state["field"] == start
    press(rig, ["far-right", "drop"])
    assert rig.state["caption"]["title"] == "Good move"
    rig.tell(signals.WentBack(3))
    assert (rig.state["screen"], rig.state["checksum"]) == ("play", seen)


def test_a_puzzle_comes_back_on_later_days_until_it_is_solved_at_the_first_try(clock):
    storage = reviewed(SLIP).storage
    assert "New puzzles" not in hud(reviewed(SLIP, storage=storage))

    def card():
        rig = Rig(storage)
        rig.choose("Learn")
        return rig.item("Puzzles")["value"]

    def answer(*tries):
        rig = to_the_puzzle(storage)
        for steps in tries:
            rig.tap("KeyR")
            press(rig, steps)
            until_judged(rig)
        return rig.state["menu"]["title"]

    right, wrong = ["far-right", "drop"], ["far-left", "drop"]
    assert (card(), answer(right), card()) == ("1 tomorrow", "SOLVED", "1 tomorrow")
    clock[0] += DAY_S
    assert (card(), answer(wrong), answer(right), card()) == (
        "1 today",
        "NOT YET",
        "SOLVED",
        "1 tomorrow",
    )
    clock[0] -= 9 * DAY_S
    assert (card(), answer(right), card()) == ("1 today", "SOLVED", "")
    assert "New puzzles" not in hud(reviewed(SLIP, storage=storage))


def test_any_move_about_as_good_as_the_best_passes():
    storage = reviewed(by_picture("...**..... ...**..... ####...... ####......", "OSZSZI")).storage
    passes = []
    for left in (4, 8, 3):
        rig = to_the_puzzle(storage)
        floor = 2 * (left == 3)
        press(rig, steps_to(rig.game, "O", [(left + x, floor + y) for x in (0, 1) for y in (0, 1)]))
        until_judged(rig)
        passes.append(rig.state["menu"]["title"] == "SOLVED")
    assert passes == [True, True, False]


def test_a_new_piece_ends_redo_even_before_the_coach_has_judged_it():
    rig = reviewed(SLIP)
    rig.tap("KeyT Space")
    rig.session.do("undo")
    rig.session.find(Judge).update = lambda now_ms: True  # A slow device is still judging.
    rig.run(100)
    rig.tap("Space")
    assert rig.player["pieces"] == 1
    rig.tap("KeyY")
    assert rig.player["pieces"] == 1


def test_puzzles_are_in_the_backup_and_a_damaged_one_does_no_harm():
    rig = reviewed(SLIP)
    other = Rig()
    other.paste(rig.backup())
    assert "1 puzzle" in other.state["menu"]["note"]
    other.choose("Import")
    assert to_the_puzzle(other.storage).state["field"] == ["########.."] * 2
    data = json.loads(other.storage["tetraglow.puzzles"])
    next(iter(data["puzzles"].values()))["better"][1] = [[0, 0]]
    other.storage["tetraglow.puzzles"] = text = json.dumps(data)
    assert "cannot be opened" in to_the_puzzle(other.storage).state["message"]
    assert other.storage["tetraglow.puzzles"] == text


def test_puzzles_of_version_1_open():
    text = (Path(__file__).parents[1] / "fixtures/puzzles-v1.json").read_text()
    rig = to_the_puzzle(Memory({"tetraglow.puzzles": text}))
    press(rig, ["far-right", "drop"])
    assert rig.state["menu"]["title"] == "SOLVED"


def test_any_position_of_a_replay_opens_in_practice(planted):
    rig = reviewed(planted[0])
    rig.tap("ArrowRight")
    seen = rig.state["field"], rig.player["hold"], rig.player["next"]
    rig.tap("Enter")
    rig.choose("Open in Practice")
    assert rig.state["mode"] == "practice"
    assert (rig.state["field"], rig.player["hold"], rig.player["next"]) == seen


def test_a_screen_readers_current_item_is_the_one_that_enter_runs():
    told = reviewed(SLIP).host.told
    assert (told["items"][told["selected"]], ".." in told["note"]) == ("More", False)
