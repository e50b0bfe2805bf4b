"""What History and a replay say of a game that was played in a room."""

import re

import pytest

from game.match.replay import formats
from game.match.replay.formats import Placing
from game.modes.parts.figures import clock
from tests.remote import lose, offer, playing, room_of
from tests.rig import Memory, Rig, backup_text, import_backup, saves_of


def started(count, game="Versus"):
    rigs = room_of(count)
    offer(rigs[0], game)
    playing(*rigs)
    for rig in rigs:
        rig.tap("ArrowLeft")  # A game in which nothing is pressed is not kept.
    return rigs


def history_of(rig):
    """Open History in another tab of this player's browser."""
    rig.settle()
    tab = Rig(rig.storage, screen="history")
    tab.settle()
    return tab


def results(rig):
    return [item["value"] for item in history_of(rig).state["menu"]["items"][2:]]


def time_of(rig):
    return clock(rig.session.match.game.tick)


def test_a_duel_is_won_or_lost():
    host, guest = started(2)
    lose(guest)
    assert results(host) == [f"You won in {time_of(host)}"]
    assert results(guest) == [f"You lost in {time_of(guest)}"]


def test_a_draw_is_no_win(monkeypatch):
    host, _ = started(2)
    monkeypatch.setattr("game.net.rounds.play.MOST_TICKS", 200)
    host.run(5000)
    assert results(host) == ["A draw at 0:03.333"]
    host.choose("Results", "Watch replay")
    assert dict(host.state["hud"]["rows"])["Place"] == "DRAW"


def test_a_place_is_kept_as_soon_as_the_player_is_out_and_the_replay_has_it():
    *_, third = started(3)
    lose(third)
    third.close_tab()
    tab = history_of(third.new_tab(""))
    assert tab.item("Versus")["value"] == "Place 3 of 3"
    tab.choose("Versus")
    assert tab.state["menu"]["note"].startswith("Place 3 of 3 • ")
    assert tab.labels == ["Watch", "Review", "Save file", "Copy link", "Delete"]
    tab.choose("Copy link", "Watch")
    assert dict(tab.state["hud"]["rows"])["Place"] == "3 / 3"
    assert formats.read(tab.host.exchange.copied).placing == Placing(3, 3)
    assert {"practise", "take_over"} & {*tab.session.commands()} == {"practise"}


def test_a_player_who_is_out_takes_the_place_that_their_team_earns_later():
    host, mate, rival = rigs = room_of(3)
    for member in host.room.ledger.members[:2]:
        host.room.change_member(member._replace(team=1))
    playing(*rigs)
    lose(mate)
    lose(rival)
    assert (mate.headline, results(mate)) == ("YOU WIN", ["Place 1 of 2"])


@pytest.mark.parametrize("meanwhile", ["watches", "goes to the lobby", "reloads", "is away"])
def test_a_racer_who_is_done_first_gets_their_place_at_the_end(meanwhile):
    host, guest = started(2, "Race")
    host.session.match.game.players[0].lines = 1
    lose(guest)
    assert results(guest) == ["Did not finish • Lines 0"]
    if meanwhile == "goes to the lobby":
        guest.tap("Escape")
        guest.choose("Lobby")
    elif meanwhile == "reloads":
        guest = guest.reload()
    elif meanwhile == "is away":
        guest.close_tab()
    lose(host)
    if meanwhile == "is away":
        guest = guest.reload()
        guest.run(1000)
    assert results(guest) == ["Place 2 of 2 • Did not finish • Lines 0"]
    assert guest.saves.progress.of("sprint")["games"] == 1


def test_a_player_who_leaves_the_room_in_a_round_has_no_place():
    *_, third = started(3)
    third.app.ui.open(None, over=third.app.navigator.screens[0])
    third.run(100)
    assert re.fullmatch(r"Lines 0 in 0:0\d", results(third)[0])


def test_doubles_reads_as_on_one_machine():
    host, guest = started(2, "Doubles")
    while "menu" not in host.state:
        host.tap("KeyX ArrowDown")
    host.run(1000)
    first, second = (player["level"] for player in host.state["players"])
    assert results(host) == results(guest) == [f"Levels {first} and {second}"]


def test_a_backup_has_the_place_and_going_back_to_the_room_restores_no_deleted_game():
    host, guest = started(2)
    lose(guest)
    host.settle()
    elsewhere = Memory()
    import_backup(backup_text(host.saves), saves_of(elsewhere))
    assert results(Rig(elsewhere)) == [f"You won in {time_of(host)}"]
    host.close_tab()
    history_of(host.new_tab("")).choose("Versus", "Delete", "Delete it")
    host = host.reload()
    host.run(1000)
    assert (host.headline, host.replays) == ("YOU WIN", [])
