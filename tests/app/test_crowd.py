"""Versus for three to eight on one screen, from taking seats to the review."""

from pathlib import Path

import pytest

import game
from game.app.game_links import from_query
from game.match.replay.verify import verify
from tests.rig import Rig

FOUR_SEATS = Path(__file__).parents[1] / "fixtures/versus-four-seats-v2.json"


def crowd(players="human,computer,computer", **query):
    return Rig(mode="versus", players=players, seed=3, view="flat", **query)


def go_out(rig):
    while "menu" not in rig.state:
        rig.tap("Space")


def skip(rig):
    rig.choose("Skip to the end")
    while not rig.game.outcome:
        rig.frame()
    return rig.state["menu"]


def seated(rig):
    return [seat["who"] for seat in rig.state["seats"]]


def thumbnails(rig):
    return [station.is_thumbnail for station in rig.session.stage.layout.stations]


def join(players):
    rig = Rig()
    rig.choose("More modes", "Versus")
    rig.tap("Enter")
    rig.select("Players")
    rig.tap("ArrowRight " * (players - 2))
    return rig


@pytest.mark.parametrize(
    ("query", "kinds", "category"),
    [
        ({"players": "human,computer"}, "any computer", "versus/easy"),
        ({"teams": "pairs", "handicap_3": "50"}, "any computer", "versus/easy"),
        ({"players": "computer,human,computer"}, "computer any computer", "versus/seats 3/easy"),
        ({"seats": "3", "strength": "hard"}, "any computer computer", "versus/seats 3/hard"),
        ({"players": "human,computer,human,human"}, "left computer right pad", ""),
    ],
)
def test_a_link_names_the_seats(query, kinds, category):
    request = from_query({"mode": "versus", **query})
    assert [seat.source.kind.value for seat in request.seats] == kinds.split()
    assert request.category == category


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"players": ",".join(["computer"] * 9)}, "names 9, and versus seats 8"),
        ({"players": ",".join(["human"] * 5)}, "names 5 people, and a screen seats 4"),
        ({"players": "human,computer,computer", "seats": "2"}, "names 3, and versus seats 2"),
    ],
)
def test_a_link_with_too_many_players_is_refused(query, message):
    with pytest.raises(ValueError, match=message):
        from_query({"mode": "versus", **query})


def test_four_people_join_and_each_moves_only_their_own_piece():
    rig = join(6)
    rig.tap("KeyG")
    for port in range(3):
        rig.plug(port, f"Pad {port}")
    for port in range(2):
        rig.pad_tap(0, port=port)
    rig.pad_tap(3, port=2)
    assert seated(rig) == ["Left keys", "Right keys", "Gamepad 1", "Gamepad 2", "", ""]
    rig.choose("Fill with computers", "Start")
    rig.run(1400)
    assert thumbnails(rig) == [False] * 4 + [True] * 2
    assert [tag["note"] for tag in rig.state["tags"][2:5]] == ["Hits 4P", "Hits 5P", ""]
    rig.tap("KeyW")
    rig.pad_tap(2, port=1)
    assert [player["pieces"] for player in rig.state["players"][:4]] == [1, 0, 0, 1]


def test_computers_follow_the_number_of_seats_and_menus_show_only_the_options_in_use():
    rig = join(2)
    assert "Teams" not in rig.labels
    rig.choose("Add the computer")
    rig.select("Players")
    rig.tap("ArrowRight ArrowRight ArrowRight ArrowLeft")
    assert (seated(rig), "Teams" in rig.labels) == (["Keyboard"] + ["Computer"] * 3, True)
    assert rig.item("Rules")["value"] == "Standard"
    rig.choose("Rules", "Rules", "Handicap")
    assert rig.labels == [f"Player {n} receives" for n in (1, 2, 3, 4)]
    rig.tap("Escape Escape")
    rig.choose("Start")
    assert rig.session.request.title == "Versus · All spins and surge · 4 players · Easy"


def test_a_linked_game_waits_for_the_gamepad_of_its_third_person():
    rig = crowd("human,human,human")
    assert rig.state["menu"]["note"].startswith("Gamepad 1 is unplugged")
    rig.plug()
    assert "Resume" in rig.labels


def test_the_target_is_marked_and_told():
    rig = crowd("human,computer,computer,computer", teams="halves")
    rig.frame()
    tags = rig.state["tags"]
    assert [(tag["team"], tag["is_target"]) for tag in tags] == [
        (0, False),
        (0, False),
        (1, True),
        (1, False),
    ]
    assert rig.host.told["figures"].endswith("Your next attack hits 3P Computer")


def test_whoever_is_out_can_watch_come_back_later_and_skip_to_the_results():
    rig = crowd()
    go_out(rig)
    assert (rig.state["menu"]["headline"], thumbnails(rig)) == ("3RD PLACE", [False, True, True])
    assert "lost" in dict(rig.host.played)
    rig.choose("Watch")
    tick = rig.state["tick"]
    rig.run(200)
    assert (rig.state["tick"] > tick, thumbnails(rig)) == (True, [True] * 3)
    rig = rig.reload()
    banner = skip(rig)
    assert (banner["headline"], "3rd\xa01P" in banner["note"]) == ("3RD PLACE", True)
    assert (len(rig.replays), rig.saves.unfinished.names()) == (1, [])
    rig.choose("Results")
    assert [row[1] for row in rig.state["places"]] == ["Place", "1st", "2nd", "3rd"]
    assert rig.state["places"][3][0] == "1P You"


@pytest.mark.parametrize("teams", ["none", "halves"])
def test_a_win_is_a_record_of_its_own_category(teams):
    rig = crowd(teams=teams)
    for seat in (1, 2):
        rig.session.seating.scripts[seat] = lambda seat=seat: 8 * (rig.game.tick % (2 + seat) == 0)
    rig.tap("Space")
    while not rig.game.outcome:
        rig.frame(90)
    headline, category = {
        "none": ("YOU WIN", "versus/seats 3/easy"),
        "halves": ("TEAM A WINS", "versus/seats 3/teams halves/easy"),
    }[teams]
    assert (rig.state["menu"]["headline"], "won" in dict(rig.host.played)) == (headline, True)
    assert rig.saves.records.best(category)["ticks"] == rig.game.tick
    assert rig.saves.records.best("versus/easy") is None


def test_a_match_keeps_every_seats_wins_through_a_reload():
    rig = crowd(first_to=3)
    go_out(rig)
    assert skip(rig)["headline"] == "0–1"
    winner = rig.game.winner
    rig.choose("Next round")
    rig = rig.reload()
    assert rig.session.series.wins == tuple(int(seat == winner) for seat in range(3))
    assert rig.state["tags"][winner]["note"] == "1 win"


def test_computers_in_a_crowd_do_not_play_as_one():
    rig = crowd(",".join(["computer"] * 4), pace=240)
    while min(player.pieces for player in rig.game.players) < 12:
        rig.frame(90)
    assert len({player.field.kinds[:2] for player in rig.game.players}) > 2


def test_seven_computers_share_one_budget_of_search():
    bots = crowd("human" + ",computer" * 7, strength="master").session.seating.bots.values()
    rules, player = game.new_game("versus").rules, game.new_game("versus").players[0]
    assert sum(bot.planner.effort(rules, player) / bot.ticks_per_piece for bot in bots) <= 75


def test_a_replay_of_four_seats_verifies_and_any_seat_is_reviewed_or_taken_over():
    assert "places 1 4 2 3" in verify(FOUR_SEATS)
    assert len(game.review(FOUR_SEATS.read_text(), seat=3).moves) == 23
    rig = Rig()
    rig.paste(FOUR_SEATS.read_text())
    assert (rig.state["screen"], thumbnails(rig)) == ("replay", [True] * 4)
    rig.tap("KeyC Enter")
    rig.choose("Review 2P")
    assert thumbnails(rig) == [True, False, True, True]
    rig.tap("Enter")
    rig.choose("Play on from here")
    assert [seat.player for seat in rig.session.request.seats] == [1, 0, 0, 0]


def test_a_lost_game_counts_in_the_totals_when_its_end_is_skipped():
    rig = crowd()
    go_out(rig)
    skip(rig)
    assert rig.saves.progress.of("versus/seats 3/easy")["games"] == 1
