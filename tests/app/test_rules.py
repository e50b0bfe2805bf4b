"""Setting rules from a menu, keeping and sharing them, and the modes that they made possible."""

import json
from pathlib import Path

import pytest

from game.modes import CATALOGUE
from game.view.menus.picture import MenuPicture
from game.view.render.viewport import Viewport
from tests.app.practice.hands import drag, push
from tests.app.test_challenges import opened
from tests.remote import hosting, playing
from tests.rig import Memory, Rig
from tests.wire import Wire

FIXTURES = Path(__file__).parents[1] / "fixtures"


def custom(storage=None, **given):
    rig = Rig(storage, **given)
    rig.choose("More modes", "Custom")
    return rig


def change(rig, group, label, keys):
    rig.choose(group)
    rig.select(label)
    rig.tap(f"{keys} Escape")


def start_from(rig, name):
    rig.select("Rules")
    for _ in range(20):
        if rig.item("Rules")["value"] == name:
            return
        rig.tap("ArrowRight")
    raise AssertionError(f"the stepper does not reach {name}")


def type_in(rig, text):
    for letter in text:
        rig.down("Space" if letter == " " else f"Key{letter.upper()}", label=letter)
        rig.frame()


def lose(rig):
    rig.run(1500)
    rig.tap("ArrowLeft")
    if not rig.game.rules.hard_drop:
        rig.session.seating.scripts[0] = lambda: 4 * (rig.game.tick % 50 > 0)  # Soft drop.
    while rig.state["status"] == "playing":
        rig.down("ArrowDown")
        rig.tap("Space")
        rig.frame(500)
    rig.up("ArrowDown")
    rig.run(600)


@pytest.mark.parametrize(
    "size", [(390, 844), (390, 664), (360, 640), (320, 568), (844, 390), (1280, 720)]
)
def test_more_modes_fits_without_scrolling_and_home_has_gained_nothing(size):
    rig = Rig(size=size)
    assert len(rig.labels) == 9
    rig.choose("More modes")
    assert (len(rig.labels), all(it["box"] for it in rig.state["menu"]["items"])) == (11, True)


def test_more_modes_fits_at_every_height_of_an_upright_phone():
    rig = Rig(size=(360, 568))
    rig.choose("More modes")
    page = rig.screen.page()
    for height in range(568, 940):
        picture = MenuPicture(page, Viewport(360, height, 1), 0, 0, True)
        assert len(picture.places) == len(page.items), height


def test_a_change_is_tried_at_once_and_back_leads_to_the_rules():
    rig = custom()
    change(rig, "Well", "Width", "ArrowLeft ArrowLeft")
    assert rig.item("Rules")["value"] == "Your changes"
    rig.choose("Play")
    assert rig.state["width"] == 8
    lose(rig)
    rig.tap("Escape")
    assert (rig.state["screen"], list(rig.saves.records.values)) == ("rules", ["custom/width 8"])


@pytest.mark.parametrize("name", CATALOGUE["custom"].presets)
def test_every_mode_is_a_start_and_stepping_past_it_loses_no_change(name):
    rig = custom(size=(320, 480))
    change(rig, "Pieces", "Previews", "ArrowLeft")
    start_from(rig, name)
    rig.choose("Play")
    assert dict(rig.session.request.options) == CATALOGUE["custom"].presets[name]
    rig.tap("Escape")
    rig.app.ui.close()
    rig.frame(100)
    rig.tap("End")
    start_from(rig, "Your changes")
    assert "Previews: 4" in rig.item("Pieces")["detail"]


def test_rules_are_named_kept_shared_and_have_their_own_records():
    rig = custom()
    change(rig, "Well", "Invisible stack", "Enter")
    rig.choose("Keep")
    type_in(rig, "In the d&rk")
    rig.choose("Keep", "Copy link")
    link = rig.host.exchange.copied
    assert link == "http://127.0.0.1/game/?title=In+the+drk&invisible=1&mode=custom"
    rig.choose("Play")
    lose(rig)
    rig.choose("Main menu", "Records")
    assert rig.item("In the drk")["value"].startswith("Best ")

    friend = custom()
    change(friend, "Well", "Width", "ArrowLeft")
    friend.paste(f"try this! {link}.")
    assert (friend.state["hud"]["title"], friend.game.rules.invisible) == ("In the drk", True)
    friend.tap("Space Escape")
    friend = friend.reload()
    friend.choose("Keep these rules", "Keep")
    assert "Keep these rules" not in friend.labels
    friend = custom(friend.storage)
    assert "9 columns" in friend.item("Well")["detail"]
    start_from(friend, "In the drk")
    friend.choose("Forget")
    assert friend.saves.rule_sets.values == {}


def test_kept_rules_are_in_the_backup_and_version_1_opens():
    stored = json.loads((FIXTURES / "rule-sets-v1.json").read_text())
    rig = Rig()
    rig.paste(Rig(Memory(stored)).backup())
    rig.choose("Import", "More modes", "Custom")
    start_from(rig, "Narrow ruin")
    rig.choose("Play")
    assert (rig.state["field"], rig.state["hud"]["title"]) == (["##..##"], "Narrow ruin")


def test_a_starting_field_is_painted_in_practice_and_is_part_of_the_rules():
    rig = custom(size=(1000, 560))
    change(rig, "Well", "Width", "ArrowLeft " * 4)
    rig.choose("Paint a starting field")
    drag(rig, (1, 0), (8, 0))
    push(rig, "use_field")
    assert (rig.state["screen"], rig.saves.unfinished.names()) == ("rules", [])
    rig.choose("Copy link", "Play")
    assert rig.state["field"] == [".#####"]
    assert rig.host.exchange.copied.endswith("?width=6&field=1XXXXX&mode=custom")
    lose(rig)
    (category,) = rig.saves.records.values
    assert category.startswith("custom/width 6/field ")
    rig.choose("Main menu", "Records", "Custom · Width 6 · Painted field", "Race your best")
    rig.run(300)
    rig.choose("Play")
    assert rig.state["field"] == [".#####"]


def test_a_position_from_a_custom_games_replay_is_practised_and_not_painted_for_the_rules():
    rig = custom()
    rig.choose("Play")
    rig.run(2000)
    rig.top_out()
    rig.choose("Results", "Watch replay")
    rig.tap("Enter")
    rig.choose("Open in Practice")
    rig.tap("Space")
    assert rig.player["pieces"] == 1
    rig = rig.reload()
    assert rig.labels[0] == "Resume"


def test_ones_own_practice_position_can_be_used_and_stays():
    rig = Rig()
    rig.choose("Learn", "Practice")
    rig.tap("Space Escape")
    field = rig.state["field"]
    rig.choose("Use in Custom", "Play")
    assert (rig.state["field"], len(rig.saves.unfinished.names())) == (field, 1)


def test_versus_takes_a_preset_against_the_computer_and_keeps_its_records_apart():
    name = list(CATALOGUE["versus"].presets)[1]
    rig = Rig()
    rig.choose("More modes", "Versus")
    rig.tap("Enter Enter")
    rig.choose("Rules")
    start_from(rig, name)
    rig.choose("Done")
    assert rig.item("Rules")["value"] == name
    rig.choose("Start")
    request = rig.session.request
    assert (request.title, request.rules.all_spins) == (f"Versus · {name} · Easy", True)
    assert request.category != "versus/easy"


def test_the_host_sets_the_rules_of_an_online_game():
    name, host = list(CATALOGUE["versus"].presets)[1], hosting(Wire())
    guest = host.new_tab(host.host.exchange.copied, Memory())
    host.run(1500)
    host.choose("Game", "Rules")
    assert "Handicap" not in host.labels  # A room gives each member their own.
    start_from(host, name)
    host.choose("Done", "Done")
    host.run(500)
    assert guest.item("Game")["value"] == f"Versus · {name}"
    playing(host, guest)
    assert guest.game.rules.all_spins


@pytest.mark.parametrize("mode", ["retro", "arcade", "survival", "combo", "custom"])
def test_a_new_mode_has_a_result_a_history_and_a_challenge(mode):
    rig = Rig(mode=mode, seed=1, size=(320, 480))
    lose(rig)
    result = rig.state["menu"]["headline"]
    rig.choose("Challenge a friend", "Send the link")
    friend = opened(rig.host.exchange.copied)
    assert (friend.state["menu"]["headline"], len(rig.replays)) == (f"Beat my {result}", 1)
    friend.choose("Play")
    lose(friend)
    assert f" their {result}" in friend.state["menu"]["note"]


def test_survival_is_ranked_by_time_and_arcade_shows_its_grade():
    rig = Rig(mode="survival", seed=1)
    lose(rig)
    time = dict(rig.state["hud"]["rows"])["Time"]
    rig.choose("Main menu", "More modes")
    assert rig.item("Survival")["value"] == f"Best {time}"
    rig = Rig(mode="arcade", seed=1)
    lose(rig)
    rig.choose("Results")
    assert (rig.state["results"]["Grade"], "Score" in rig.state["results"]) == ("9", True)


def test_a_friends_rules_are_named_in_a_pause_and_never_take_a_kept_name():
    rig = Rig(mode="custom", width=6, title="Ours")
    rig.tap("KeyP")
    assert rig.state["menu"]["note"] == "Ours: Custom · Width 6"
    rig.choose("Keep these rules", "Keep")
    rig = Rig(rig.storage, mode="custom", width=12, title="Ours")
    rig.tap("KeyP")
    rig.choose("Keep these rules")
    assert rig.host.told["field"]["text"] == "My rules 1"
    for letter in "ours":
        rig.down(f"Key{letter.upper()}", label=letter)
        rig.up(f"Key{letter.upper()}")
    rig.choose("Keep")
    assert rig.state["message"] == "You have other rules called ours. Choose another name."
    assert [each["name"] for each in rig.saves.rule_sets.of("custom")] == ["Ours"]
