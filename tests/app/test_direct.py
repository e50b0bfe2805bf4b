"""Online play with no relay: the two steps, and all that can go wrong between them."""

import pytest

from game.host import signals
from tests.peering import Peer
from tests.remote import Remote, lose, playing
from tests.rig import Memory, Rig
from tests.wire import Wire


def sent(rig, label):
    rig.run(200)
    rig.choose(label)
    return rig.host.exchange.copied


def invite(host, *way):
    host.choose(*way)
    return sent(host, "1. Send the invite")


def reply(guest):
    return sent(guest, "Send your reply")


@pytest.fixture
def host():
    wire = Wire()
    host = Remote(wire, [], wire.add_line(Peer))
    host.host.exchange.page = "https://games.example/"
    host.choose("Online")
    return host


@pytest.fixture
def guest(host):
    return host.new_tab(invite(host, "Invite a friend"), Memory())


def connect(host, guest):
    host.paste(reply(guest))
    host.run(500)


@pytest.fixture
def pair(host, guest):
    connect(host, guest)
    playing(host, guest)
    guest.tap("Space")
    guest.run(300)
    return host, guest


def test_nobody_is_contacted_until_the_player_asks_and_the_reach_is_told(host):
    assert (host.line.user, "same network" in host.note) == (None, False)
    assert "network address" in host.state["menu"]["footer"]
    host.line.reach = "local"
    host.tap("Escape")
    host.choose("Online")
    assert "same network" in host.note


def test_a_match_is_played_as_over_a_relay(pair):
    host, guest = pair
    lose(guest)
    assert (host.headline, guest.headline) == ("YOU WIN", "YOU LOSE")
    playing(*pair, label="Ready for more")
    guest.tap("Escape")
    guest.run(600)
    guest.choose("Give up", "Give up")
    guest.run(1500)
    guest.choose("Scores and lobby")
    guest.tap("Escape")
    guest.choose("Leave")
    host.run(200)
    assert (host.state["online"]["round"], host.headline) == (2, "YOU WIN")
    assert host.note == "Your friend has left the room."


@pytest.mark.parametrize("who", ["host", "guest", "both", "guest, in a new tab", "host, anew"])
def test_after_a_reload_a_new_exchange_goes_on_with_the_same_game(pair, who):
    host, guest = pair
    if who in ("host", "both"):
        host = host.reload()
    if who == "host, anew":
        host.close_tab()
        host = host.new_tab("")
        host.choose("Online", "Back to your room")
    elif who != "host":
        guest = guest.reload()
    host.run(60_000)
    assert {host.labels[0], guest.labels[0]} <= {"Reconnect", "New invite", "Paste a new invite"}
    link = invite(host, host.labels[0])
    if "new tab" in who:
        guest.close_tab()
        guest = guest.new_tab(link)
    else:
        guest.paste(link)
    connect(host, guest)
    host.run(2500)
    for rig, guests_well in (host, 1), (guest, 0):
        assert (rig.state["paused"], rig.state["players"][guests_well]["pieces"]) == (False, 1)


def test_a_silent_line_is_called_lost_and_may_come_back_by_itself(pair):
    host = pair[0]
    host.line.inbox.appendleft((host.wire.now_ms + 9000, "binary", '["Ping",0,false]'))
    host.run(7000)
    assert host.note.startswith("P2's connection is lost")
    host.choose("Reconnect")
    host.run(5000)
    assert [(rig.state["screen"], rig.state["paused"]) for rig in pair] == [("play", False)] * 2


def test_a_pointer_may_move_in_the_frame_in_which_a_round_is_reconnected(pair):
    host, guest = pair[0], pair[1].reload()
    host.run(1000)
    guest.paste(invite(host, "Reconnect"))
    host.paste(reply(guest))
    for step in range(60):
        host.point("move", step, 10, at=host.now_ms + host.frame_ms)
        host.frame()
    assert host.state["screen"] == "play"


def test_a_reply_that_is_of_no_use_says_why_and_spoils_nothing(host, guest):
    stale, own = reply(guest), invite(host, "New invite")
    guest.paste(own)
    good = reply(guest)
    flipped = good[:-20] + ("A" if good[-20] != "A" else "B") + good[-19:]
    for text, why in [
        (stale, "earlier invite"),
        (good[:-9], "cut short or altered"),
        (flipped, "cut short or altered"),
        (own, "your own"),
        ("see you at eight", "not an invite or a reply"),
    ]:
        host.paste(text)
        assert why in host.state["message"]
    guest.paste(good)
    assert "Send it to them" in guest.state["message"]
    connect(host, guest)
    host.paste(good)
    assert ("used already" in host.state["message"], host.state["room"]["line"]) == (True, "here")


def test_a_reply_opened_in_another_tab_is_passed_to_the_one_that_invited(host, guest):
    link = reply(guest)
    assert "not open in this browser" in host.new_tab(link, Memory()).note
    other = host.new_tab(link)
    assert "go back to the tab" in other.note
    host.tell(signals.Shown())
    host.run(500)
    assert (host.state["room"]["line"], other.note.startswith("The reply is in")) == ("here", True)
    assert "used already" in host.new_tab(link).note


def test_a_host_reloaded_while_in_the_chat_is_told_and_so_is_the_old_reply(host, guest):
    link, host = reply(guest), host.reload()
    assert host.note.startswith("This page was reloaded")
    host.paste(link)
    assert "earlier invite" in host.state["message"]
    assert "left or reloaded" in host.new_tab(link).note


def test_a_browser_that_gives_no_address_says_so(host):
    host.line.invite = lambda: host.line.put("described", "v=0")
    host.choose("Invite a friend")
    host.run(200)
    assert "no network address" in host.note


def test_an_invite_that_is_old_or_used_does_not_cut_a_game(host, guest):
    old = host.host.exchange.copied
    guest.paste(used := invite(host, "New invite"))
    connect(host, guest)
    guest.paste(old)
    assert ("connected already" in guest.state["message"], guest.state["room"]["line"]) == (
        True,
        "here",
    )
    assert "used already" in guest.new_tab(used).state["message"]


def test_an_invite_that_led_nowhere_leaves_the_guests_home_as_it_was(guest):
    reply(guest)
    guest = guest.visit()
    assert (guest.state["screen"], guest.labels) == ("menu", Rig().labels)


def test_back_asks_before_it_spoils_an_invite_that_was_sent(host, guest):
    host.tap("Escape")
    assert "will find nobody" in host.note
    host.tap("Escape")
    connect(host, guest)
    guest.tap("Escape")
    guest.choose("Leave")
    assert guest.state["screen"] == "menu"
