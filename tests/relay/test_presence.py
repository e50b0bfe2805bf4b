"""What a client that asks for presence is told, and how a seat changes hands."""

import json
from pathlib import Path

import pytest

from tests.relay.clients import assert_playing, token


def word(peer, guest=1, why="", **more):
    return {"peer": peer, "guest": guest, "why": why, **more}


def pair(relay):
    host = relay.join(token(), create=True, presence=True)
    assert host.read() == word(False, 0, seat=0)
    guest = relay.join(host.code, presence=True)
    assert (guest.read(), host.read()) == (word(True, seat=1), word(True))
    return host, guest


@pytest.mark.parametrize(("code", "why"), [(1001, "closed"), (4100, "closed"), (1000, "dropped")])
def test_a_closed_page_is_told_from_a_lost_line(relay, code, why):
    host, guest = pair(relay)
    guest.websocket.send_close(code)
    guest.flush()
    assert host.read() == word(False, why=why)


def test_an_empty_seat_is_held_and_opens_to_an_earlier_key(relay):
    host, guest = pair(relay)
    assert relay.join(host.code, presence=True, earlier=[guest.key]).read() == 4002
    guest.drop()
    assert host.read() == word(False, why="dropped")
    assert relay.join(host.code, presence=True).read() == 4010
    assert relay.join(host.code).read() == 4002
    back = relay.join(host.code, presence=True, earlier=[host.key, guest.key])
    assert (back.read(), host.read()) == (word(True, seat=1), word(True))
    assert_playing(host, back)


def test_after_the_hold_it_goes_to_another_and_the_old_key_is_spent(start):
    relay = start(hold_s=0)
    host, guest = pair(relay)
    guest.drop()
    host.read()
    assert relay.join(host.code, presence=True).read() == word(True, 2, seat=1)
    assert relay.rejoin(guest, presence=True).read() == 4002


def test_a_host_of_the_first_release_is_never_given_another_guest(start):
    relay = start(hold_s=0)
    host, guest = relay.pair()
    guest.drop()
    assert host.read() == {"peer": False}
    assert relay.join(host.code, presence=True).read() == 4002


def test_a_guest_who_leaves_frees_the_seat_and_a_host_ends_the_room(relay):
    host, guest = pair(relay)
    guest.send({"leave": True})
    assert (guest.read(), host.read()) == (1000, word(False, why="left"))
    other = relay.join(host.code, presence=True)
    assert other.read() == word(True, 2, seat=1)
    host.send({"leave": True})
    assert other.read() == 4008
    assert [relay.rejoin(other, presence=wish).read() for wish in (True, False)] == [4008, 4001]


def test_the_relay_says_that_it_is_there(relay):
    host, _ = pair(relay)
    host.send({"here": True})
    assert host.read() == {"here": True}


def test_two_clients_of_the_first_release_play_as_they_did(relay):
    *said, guests, hosts = (
        (Path(__file__).parents[1] / "fixtures/messages-v1.txt").read_text().splitlines()
    )
    code, players = token(), []
    for seat, greeting in enumerate((hosts, guests)):
        players.append(relay.open(f"/?room={code}"))
        players[seat].send(json.loads(greeting) | {"key": token()})
        assert players[seat].read() == {"seat": seat, "peer": bool(seat)}
    players[0].send(*map(str.encode, said))
    assert [players[1].read().decode() for _ in said] == said
