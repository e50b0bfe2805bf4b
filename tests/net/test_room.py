"""Rooms with a well each: places, the score, hosting, and members who misbehave."""

import json

import pytest

from game.engine.buttons import HARD, LEFT
from game.match.setup import Setup
from game.net.line import EVERYONE, Presence
from game.net.stops import Stop
from tests.net.party import Party, account_for_every_row, thinking, troubled_round
from tests.wire import Wire


def still(member):
    return 0


def dropping(member):
    return HARD * (member.fields.own.game.tick % 2)


def lose(party, *numbers):
    """Have these members top out, one after another."""
    for number in numbers:
        member = party.members[number]
        member.buttons = dropping
        party.run(lambda member=member: not member.room.is_playing)
        member.buttons = still
        party.wait(1500)


def score(ledger):
    return [(member.wins, member.points) for member in ledger.members]


@pytest.fixture
def four():
    party = Party(4, buttons=still)
    party.start()
    return party


@pytest.mark.parametrize("seed", range(8))
def test_everybody_agrees_and_every_row_is_accounted_for_after_trouble(seed):
    """`python -m tests.bench.online` plays a thousand."""
    assert troubled_round(seed)["sent"] > 0


def test_places_follow_the_order_of_elimination_and_add_up_over_the_evening(four):
    lose(four, 2, 0, 3)
    assert four.finish().round.places == (3, 1, 4, 2)
    four.start()
    lose(four, 1, 2, 3)
    assert score(four.finish()) == [(1, 4), (1, 3), (0, 1), (0, 4)]


def test_of_two_who_top_out_almost_together_the_earlier_tick_loses_whatever_the_delay():
    party = Party(2, buttons=still, wire=Wire(round_trip_ms=600))
    party.start()
    host, guest = party.members
    guest.buttons = lambda member: dropping(member) * (member.fields.own.game.tick > 100)
    host.buttons = lambda member: dropping(member) * (member.fields.own.game.tick > 104)
    assert party.finish().round.places == (1, 2)


def test_team_mates_are_never_hit_and_win_together():
    party = Party(4, buttons=thinking(8))
    host = party.members[0].room
    for member, team in zip(host.ledger.members, (1, 2, 1, 2), strict=True):
        host.change_member(member._replace(team=team))
    party.members[1].buttons = party.members[3].buttons = still
    party.start()
    assert party.finish().round.places == (1, 2, 1, 2)
    hit = {seat for seat, _ in party.members[1].fields.followed[0].attacks}
    assert hit == {1, 3}
    account_for_every_row([member.fields.own for member in party.members])


def test_a_handicap_scales_what_one_player_receives():
    party = Party(2, buttons=thinking(8))
    host, guest = party.members
    host.room.change_member(host.room.ledger.members[1]._replace(handicap=200))
    guest.buttons = still
    party.start()
    party.run(lambda: guest.fields.own.game.players[0].incoming)
    (waiting, _), *_ = guest.fields.own.game.players[0].incoming
    assert waiting == 2 * guest.fields.followed[0].attacks[0][1]


def test_your_well_never_waits_for_another_line_or_for_your_own(four):
    first, second, *_ = four.members
    second.is_frozen = True
    first.line.go_dark()
    before = [member.fields.own.game.tick for member in four.awake]
    four.wait(10_000)
    after = [member.fields.own.game.tick for member in four.awake]
    assert [new - old for old, new in zip(before, after, strict=True)] == pytest.approx(
        [600] * 3, abs=2
    )


def test_standing_still_for_30_seconds_in_all_puts_a_player_out(four):
    for _ in range(2):
        assert four.members[0].room.ledger.round.results[3] is None
        four.members[3].is_frozen = True
        four.wait(18_000)
        four.members[3].is_frozen = False
        four.wait(1000)
    assert not four.members[3].room.is_playing
    assert four.members[0].room.ledger.round.results == (None, None, None, 0)


def test_time_that_a_player_spent_playing_out_of_touch_is_not_held_against_anybody(four):
    member = four.members[3]
    for _ in range(2):
        member.line.go_dark()
        four.wait(17_000)
        member.line.is_dark = False
        four.run(lambda: len(member.room.present()) == 4)
        four.wait(1000)
    assert four.members[0].room.ledger.round.results == (None,) * 4
    assert max(max(each.room.play.waited_ms) for each in four.members) < 1000


def test_a_race_ranks_finishers_by_time_and_the_rest_by_progress():
    party = Party(4, "sprint", {"lines": 20})
    for member, pace in zip(party.members, (14, 8, 30, 60), strict=True):
        member.buttons = thinking(pace)
    party.start()
    party.run(lambda: not party.members[0].room.is_playing)
    for member in party.members[2:]:
        member.room.play.give_up()
    assert party.finish().round.places == (2, 1, 3, 4)
    assert len({member.fields.own.setup.seed for member in party.members}) == 1


@pytest.mark.parametrize("way", ["leaves", "closes the tab", "locks the phone"])
def test_the_room_and_its_score_outlive_the_host(four, way):
    lose(four, 3, 2, 1)
    four.finish()
    four.start()
    host, saved = four.members[0], None
    if way == "leaves":
        host.room.line.end(Stop.LEFT)
    elif way == "closes the tab":
        saved = four.close(host)
    host.is_frozen = True
    four.wait(1000 if way == "leaves" else 33_000)
    lose(four, 2, 3)
    ledger = four.finish()
    assert (ledger.host, score(ledger)) == (four.members[1].id, [(1, 3), (1, 5), (0, 2), (0, 2)])
    host.is_frozen = False
    if way != "locks the phone":
        four.reopen(host, saved)
    four.wait(3000)
    assert four.agree()
    assert (four.members[0].room.is_host, score(four.members[0].room.ledger)) == (
        True,
        score(ledger),
    )


def test_the_room_outlives_everybodys_reload_and_a_restart_of_the_relay(four):
    lose(four, 1)
    saved = [four.close(member) for member in four.members]
    four.wire.stop_relay(politely=True)
    four.wire.start_relay()
    for member, each in zip(four.members, saved, strict=True):
        four.reopen(member, each)
    four.wait(2000)
    lose(four, 0, 3)
    assert four.finish().round.places == (3, 4, 1, 2)


def test_a_player_whose_browser_crashed_goes_on_from_what_was_stored(four):
    crashed, other = four.members[1], four.members[0]
    saved = four.close(crashed)
    crashed = four.reopen(crashed, saved)
    crashed.buttons = dropping
    four.run(lambda: other.fields.match_of(1).game.players[0].pieces > 3)
    four.close(crashed)
    crashed.buttons = lambda member: LEFT
    crashed = four.reopen(crashed, saved)
    four.wait(3000)
    lose(four, 1)
    assert other.fields.match_of(1).game.checksum() == crashed.fields.own.game.checksum()


def test_a_reconnection_fifty_minutes_into_a_round_goes_on(four):
    first, second, *_ = four.members
    four.wait(1000)
    masks = first.fields.own.tapes[0].masks
    masks += [0, 0, 0, 1, 1, 1] * 30_000
    first.fields._sent_ticks = len(masks)
    first.room.play.may_tick = lambda: False
    second.line.cut()
    four.run(lambda: second.fields.ticks_of(0) == len(masks), most_seconds=10)
    assert not any(member.room.line.ended for member in four.members)


def test_the_ninth_player_and_those_who_ask_to_only_watch():
    party = Party(10, buttons=still)
    party.members[1].room.change(watches=True)
    party.start()
    assert [each.room.play.seat for each in party.members] == [0, None, *range(1, 8), None]
    lose(party, 2)
    assert party.members[9].fields.match_of(1).game.outcome


def test_a_round_waits_for_a_player_who_is_reloading_unless_the_host_starts_it():
    party = Party(3, buttons=still)
    party.close(party.members[2])
    for member in party.awake:
        member.room.set_ready(True)
    party.wait(3000)
    host = party.members[0].room
    assert not host.in_round
    host.start_now()
    assert len(host.ledger.round.players) == 2


def test_names_stay_text_and_are_told_apart():
    party = Party(4)
    for member, name in zip(
        party.members, ["Ann", "Ann", "", "<b>{0}\u202e\n" + "x" * 40], strict=True
    ):
        member.room.change(name=name)
    party.wait(1000)
    names = [member.name for member in party.members[1].room.ledger.members]
    assert names == ["Ann", "Ann 2", "Player 2", "<b>{0} xxxxxxxxx"]


def test_a_removed_player_is_out_of_the_round_and_cannot_come_back(four):
    removed = four.members[2]
    four.members[0].room.remove(removed.id)
    four.wait(2000)
    assert removed.room.line.ended is Stop.REMOVED
    again = four.reopen(removed, None)
    four.wait(2000)
    assert again.room.line.ended is Stop.REMOVED
    lose(four, 0, 1)
    assert four.finish().round.places == (3, 2, 4, 1)


SETUP = Setup("practice").to_json()
BAD = {
    "nothing": [""],
    "nested": ["[" * 5000],
    "too long a run": ['["Buttons",ROUND,0,[100000,""],0]'],
    "before the start": ['["Buttons",ROUND,-1,[1,""],0]'],
    "a game that rooms lack": [json.dumps(["Ledger", "x" * 12, SETUP, 1, [], [], None, 1, 999])],
    "oversized": [" " * 62_000],
    "a flood": ['["Ping",0,true]'] * 1800,
}


@pytest.mark.parametrize("culprit", [0, 2])
@pytest.mark.parametrize("kind", BAD)
def test_bad_messages_cost_only_their_sender_a_seat(four, kind, culprit):
    member = four.members[culprit]
    for text in BAD[kind]:
        member.line.send(EVERYONE + text.replace("ROUND", str(member.room.play.round.id)), True)
    four.wait(2500)
    assert member.room.line.ended is Stop.MISREAD
    assert [each.room.is_playing for each in four.awake] == [True] * 3
    assert four.members[1].room.presence_of(member.id) is Presence.LEFT
    lose(four, 1, 3)
    assert four.finish().round.places[culprit] == 4


def test_a_round_ends_on_the_hour_even_in_a_frame_of_several_ticks(monkeypatch):
    for module in ("play", "wells"):
        monkeypatch.setattr(f"game.net.rounds.{module}.MOST_TICKS", 200)
    party = Party(2, buttons=still)
    party.frame_ms = 95
    party.start()
    party.wait(6000)
    assert [member.room.line.ended for member in party.members] == [None, None]
    assert [member.fields.own.game.tick for member in party.members] == [200, 200]
    assert party.finish().round.places == (1, 1)
