from pathlib import Path

import pytest

import game
from game.host import signals
from tests.pictures import bottom, left_edge
from tests.rig import Rig
from tests.wire import Wire


def socket_signal(code, text):
    if code == "open":
        return signals.SocketOpened()
    return (
        signals.SocketClosed(text)
        if code == "close"
        else signals.SocketMessage(text, code == "binary")
    )


class Remote(Rig):
    """A rig on one end of a wire. A frame of either rig is a frame of both."""

    def __init__(self, wire, rigs, **given):
        self.wire, self.rigs, self.line = wire, rigs, wire.lines[len(rigs)]
        super().__init__(network=self.line, **given)
        self.now_ms = wire.now_ms
        rigs.append(self)

    def frame(self, after_ms=None):
        self.wire.now_ms += self.frame_ms
        for rig in self.rigs:
            for code, text in rig.line.take():
                rig.send(socket_signal(code, text))
            Rig.frame(rig)


@pytest.fixture
def pair():
    wire, rigs = Wire(), []
    host = Remote(wire, rigs)
    host.choose("Online", "Copy link")
    link = host.host.exchange.copied
    guest = Remote(wire, rigs, fragment=link[link.index("#") :])
    host.run(1500)
    return host, guest


def playing(host, guest):
    guest.choose("Ready")
    host.choose("Ready")
    host.run(2000)
    assert host.state["tick"] > 0 < guest.state["tick"]


def test_with_no_relay_the_entry_says_how_to_get_one():
    rig = Rig()
    rig.choose("Online")
    assert "tetraglow relay" in rig.state["menu"]["note"]
    assert "room code" in Rig(fragment="#room=short").state["message"]


def test_the_lobby_shows_who_is_there_and_a_new_choice_needs_a_new_ready(pair):
    host, guest = pair
    assert host.state["seats"][1]["who"] == "Guest"
    assert 100 <= int(dict(host.state["seats"][1]["keys"])["Ping"].split()[0]) < 150
    guest.choose("Ready")
    host.choose("Difficulty", "Ready")
    host.run(500)
    assert (guest.state["screen"], guest.item("Game")["value"]) == ("lobby", "Doubles · Master")


def test_pause_is_shared_and_a_blur_only_lets_go_of_the_keys(pair):
    host, guest = pair
    playing(host, guest)
    guest.down("ArrowLeft")
    guest.run(50)
    before = left_edge(guest.game, 1)
    guest.send(signals.Blurred())
    guest.run(600)
    assert (guest.state["paused"], left_edge(host.game, 1)) == (False, before)
    guest.tap("KeyP")
    guest.run(200)
    host.tap("Enter")
    guest.run(400)
    assert host.state["paused"]  # That press was meant for the game.
    host.choose("Resume")
    host.send(signals.Hidden())
    guest.run(1200)
    assert guest.state["menu"]["note"] == "Waiting 29 s for the other player to come back."
    tick = guest.state["tick"]
    host.send(signals.Shown())
    guest.run(2000)
    assert guest.state["tick"] > tick


def test_a_stalled_line_shows_a_notice(pair):
    host, guest = pair
    playing(host, guest)
    host.line.inbox.appendleft((host.wire.now_ms + 1500, "binary", '["Ping",0,false]'))
    host.run(1000)
    assert host.state["online"]["waiting"]
    host.tap("KeyX KeyX")
    host.run(1000)
    assert not host.state["online"]["waiting"]
    assert bottom(host.game) > 10


def test_versus_to_the_end_a_rematch_and_leaving(pair):
    host, guest = pair
    host.choose("Game")
    host.run(200)
    playing(host, guest)
    while "menu" not in guest.state:
        guest.tap("Space")
    host.run(600)
    assert host.state["menu"]["headline"] == "YOU WIN"
    assert guest.state["menu"]["headline"] == "YOU LOSE"
    assert [rig.host.told["game"]["status"] for rig in pair] == ["won", "lost"]
    assert host.state["checksum"] == guest.state["checksum"]
    guest.choose("Rematch")
    host.choose("Rematch")
    host.run(2000)
    assert [rig.state["online"]["round"] for rig in pair] == [2, 2]
    guest.tap("Escape")
    guest.run(600)
    guest.choose("Leave the game", "Leave")
    host.run(200)
    assert host.state["menu"]["note"] == "The other player has left."


def test_a_mismatch_stops_the_game_and_keeps_the_replay(pair):
    host, guest = pair
    playing(host, guest)
    guest.driver.match.game.players[0].lines += 1
    host.run(1000)
    for rig in pair:
        assert "no longer match" in rig.state["menu"]["note"]
        assert (len(rig.saves.replays.names()), rig.saves.records.values) == (1, {})


@pytest.mark.parametrize(("code", "said"), [(4001, "not exist"), (4002, "full"), (4003, "version")])
def test_a_refusal_is_put_into_words(pair, code, said):
    guest = pair[1]
    guest.line.put("close", code)
    guest.run(200)
    assert said in guest.state["menu"]["note"]


def test_taking_back_ready_too_late_still_starts_the_game(pair):
    host, guest = pair
    guest.choose("Ready")
    host.select("Ready")
    host.run(200)
    for rig in pair:
        rig.down("Enter")
    host.run(500)
    assert [rig.state["screen"] for rig in pair] == ["play", "play"]


def test_a_screen_over_the_game_counts_as_being_away(pair):
    host, guest = pair
    playing(host, guest)
    guest.paste(game.to_fumen([[]]))
    assert guest.state["message"] == "Finish or leave the online game first."
    guest.paste((Path(__file__).parents[1] / "fixtures/replays/dig-v1.json").read_text())
    host.run(500)
    assert "to come back" in host.state["menu"]["note"]


def test_a_reload_in_a_game_takes_the_seat_again_and_after_one_returns_to_the_lobby(pair):
    host, guest = pair
    playing(host, guest)

    def reload():
        guest.line.cut()
        guest.line.inbox.clear()
        host.rigs.pop()
        fresh = Remote(host.wire, host.rigs, tab=guest.host.tab)
        host.run(2500)
        return fresh

    again = reload()
    assert (again.state["online"]["seat"], again.state["paused"], again.state["tick"] > 60) == (
        1,
        False,
        True,
    )
    again.driver.match.game.players[0].lines += 1
    host.run(1000)
    assert reload().state["screen"] == "lobby"


def test_online_play_offers_no_restart(pair):
    host, guest = pair
    playing(host, guest)
    assert ("restart" in host.state["boxes"], "restart" in host.state["hud"]["hint"]) == (
        False,
        False,
    )


def test_a_direction_held_through_the_countdown_is_charged_on_both_sides(pair):
    host, guest = pair
    guest.choose("Ready")
    host.choose("Ready")
    host.run(400)
    guest.down("ArrowRight")
    while guest.state["tick"] < 5:
        host.frame()
    assert max(x for x, _ in guest.state["players"][1]["piece"]["cells"]) == 13
    host.run(1500)
    assert "menu" not in host.state
    assert host.state["players"][1]["piece"] == guest.state["players"][1]["piece"]


def test_the_host_is_told_of_a_guest_with_other_rules():
    host = Remote(Wire(), [])
    host.choose("Online")
    host.run(500)
    host.line.put("text", '{"peer": false, "refused": 4003}')
    host.run(200)
    assert "different versions of the game's rules" in host.state["menu"]["note"]
