"""Finding a past game in History, and what can be done with it."""

import pytest

from game.screens import routes
from tests.app.test_archive import values, with_games
from tests.rig import Rig


def test_history_goes_by_mode_by_month_and_by_page():
    rig = Rig(with_games(100))
    rig.choose("Records", "History")
    assert (rig.item("Sprint")["detail"], values(rig)[2:4]) == (
        "10 Apr 2026, 12:00",
        ["Game 99", "Game 98"],
    )
    rig.tap("End")
    rig.choose("Older games")
    assert values(rig)[1:3] == ["March 2026", "Game 59"]
    rig.tap("Home ArrowRight ArrowRight ArrowDown ArrowLeft")
    rig.settle()
    assert values(rig)[:4] == ["Classic", "February 2026", "Game 58", "Game 56"]
    rig.tap("ArrowDown ArrowDown")
    again = rig.reload()
    again.settle()
    assert again.state["menu"] == rig.state["menu"]


@pytest.mark.parametrize(
    ("choice", "screen"),
    [
        ("Watch", "replay"),
        ("Review", "review"),
        ("Race it", "challenge"),
        ("Challenge a friend", "send"),
    ],
)
def test_any_past_game_can_be_watched_reviewed_raced_or_sent(choice, screen):
    rig = Rig(with_games(3))
    rig.choose("Records", "History", "Sprint", choice)
    rig.run(200)
    assert (rig.state["screen"], rig.state["message"]) == (screen, "")


def test_a_game_is_deleted_only_after_a_question():
    rig = Rig(with_games(2))
    rig.choose("Records", "History", "Sprint", "Delete", "Keep it", "Delete", "Delete it")
    assert (values(rig)[2:], len(rig.storage.database)) == (["Game 0"], 3)


def press_at_once(rig, *codes):
    """Press keys before the database has had time to answer."""
    for code in codes:
        rig.down(code)
        rig.up(code)
    rig.settle()


def test_a_second_press_on_delete_closes_no_second_screen():
    rig = Rig(with_games(2))
    rig.choose("Records", "History", "Sprint", "Delete")
    rig.select("Delete it")
    press_at_once(rig, "Enter", "Enter")
    assert (rig.state["screen"], len(rig.replays)) == ("history", 1)


@pytest.mark.parametrize("way", [("Challenges",), ("TetraGlow", "Top ten")])
@pytest.mark.parametrize(("second", "opened"), [("Enter", 1), ("Escape", -1)])
def test_a_stored_game_opens_once_and_only_over_the_list_that_asked(way, second, opened):
    rig = Rig(mode="tetraglow")
    rig.top_out()
    rig.choose("Challenge a friend", "Send the link")
    rig.settle()
    rig = Rig(rig.storage)
    rig.choose("Records", *way)
    depth = len(rig.app.navigator.screens)
    press_at_once(rig, "Enter", second)
    assert len(rig.app.navigator.screens) == depth + opened


def test_back_takes_back_a_question_and_stays_on_its_screen():
    rig = Rig(with_games(2), screen="room")
    rig.choose("Delete what others sent")
    rig.tap("Escape")
    rig.choose("Choose games to delete", "Sprint", "Delete")
    rig.tap("Escape")
    assert (rig.labels[0], len(rig.replays)) == ("Watch", 2)


def test_deleting_the_best_game_warns_and_leaves_no_button_for_it():
    rig = Rig(mode="tetraglow")
    rig.top_out()
    rig.choose("Main menu", "Records", "TetraGlow")
    assert rig.labels == ["Race your best", "Watch it", "Top ten"]
    rig.tap("Escape")
    rig.choose("History", "TetraGlow", "Delete")
    assert rig.state["menu"]["note"].startswith("This is your best game")
    rig.choose("Delete it")
    rig.tap("Escape")
    rig.choose("TetraGlow")
    assert rig.labels == ["Top ten"]


def test_a_link_to_the_last_month_that_a_date_can_have_steps_on_to_today():
    rig = Rig(screen="history", before="253402000000000")
    rig.tap("ArrowDown ArrowRight")
    assert rig.item("Up to")["value"] == "Today"


def test_a_game_of_practice_has_no_result_to_race_or_send():
    rig = Rig(mode="practice")
    rig.top_out()
    rig.app.ui.replace(routes.History())
    rig.run(200)
    rig.choose("Practice")
    assert {"Watch", "Race it", "Challenge a friend"} & {*rig.labels} == {"Watch"}
