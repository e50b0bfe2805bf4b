"""Whatever befalls a room, within ten seconds each player is told the truth and has a way on."""

import random

import pytest

from game.host import signals
from game.net.line import Presence
from game.net.stops import Stop
from tests.remote import Remote
from tests.rig import Memory
from tests.wire import Wire

TOLD_WITHIN_MS = 10_000
FRAME_MS = 100
EVENTS = 14
WAYS_ON = {"Lobby", "Leave the game", "Start a new room", "Copy link"}
# What a round may be stopped for, by what has happened to this side, to the other, or to the relay.
OWN = {"hidden": Stop.YOU_AWAY, "closed": Stop.YOU_CLOSED, "dark": Stop.YOU_DROPPED}
THEIRS = {"hidden": Stop.THEY_AWAY, "closed": Stop.THEY_CLOSED, "dark": Stop.THEY_DROPPED}
SEEN_AS = {"hidden": Presence.AWAY, "closed": Presence.CLOSED, "dark": Presence.DROPPED}


class World:
    """It knows what is really so. One thing is wrong at a time, so that there is one true cause."""

    def __init__(self, seed):
        self.dice, self.wire = random.Random(seed), Wire(seed, jitter_ms=40)
        host = Remote(self.wire, [], size=(320, 320), hertz=1000 / FRAME_MS)
        host.tell(signals.Picked(host.labels.index("Online")))
        host.run(500)
        self.link = host.state["link"]
        self.rigs = [host, host.new_tab(self.link, Memory())]
        self.wait(1000)

    def wait(self, milliseconds):
        for _ in range(milliseconds // FRAME_MS):
            self.rigs[0].frame(FRAME_MS)

    def room(self, seat):
        return next(
            each for each in self.rigs[seat].app.navigator.screens if each.name == "lobby"
        ).room

    def pick(self, seat, *wanted):
        rig = self.rigs[seat]
        labels = rig.labels if "menu" in rig.state else []
        if found := [n for n, label in enumerate(labels) if label.startswith(wanted)]:
            rig.tell(signals.Picked(found[0]))
        return bool(found)

    def play_on(self):
        for seat in (0, 1):
            self.pick(seat, "Ready", "Rematch", "Play ", "Resume")
        self.wait(2500)
        assert [rig.state.get("status") for rig in self.rigs] == ["playing"] * 2
        assert ["menu" in rig.state for rig in self.rigs] == [False] * 2
        assert len({self.room(seat).round.match.setup.seed for seat in (0, 1)}) == 1

    def go_elsewhere(self):
        seat = self.dice.randrange(2)
        match self.dice.choice(["play", "play", "pause", "end", "lobby"]):
            case "play":
                self.play_on()
            case "pause" if self.room(seat).in_round and not self.room(seat).paused:
                self.rigs[seat].down("KeyP")
                self.rigs[seat].up("KeyP")
            case "end":
                while self.room(seat).in_round and not self.room(seat).paused:
                    for code in ("Space", "ArrowDown"):
                        self.rigs[seat].down(code)
                        self.wait(FRAME_MS)
                        self.rigs[seat].up(code)
            case "lobby":
                self.pick(seat, "Lobby")
        self.wait(2000)

    def check(self, seat, *truths):
        rig = self.rigs[seat]
        assert any(truth.value in rig.note for truth in truths), (seat, rig.note, truths)
        assert WAYS_ON & set(rig.labels)

    def trouble(self):
        seat, kind = self.dice.randrange(2), self.dice.choice(list(OWN))
        rig, stays = self.rigs[seat], self.dice.random() < 0.4
        was_playing = self.room(seat).in_round
        if kind == "closed":
            rig.close_tab()
        elif kind == "dark":
            rig.line.go_dark()
        else:
            rig.tell(signals.Hidden())
            rig.is_frozen = True
        self.wait(TOLD_WITHIN_MS)
        if kind == "hidden" and self.rigs[1 - seat].state["screen"] == "lobby":
            assert ("State", "Away") in self.rigs[1 - seat].state["seats"][seat]["keys"]
        else:
            self.check(1 - seat, SEEN_AS[kind], THEIRS[kind])
        if kind == "dark":
            self.check(seat, Presence.NO_RELAY, OWN[kind])
        if stays:
            self.wait(25_000)
        self.come_back(seat, kind)
        if was_playing and stays:
            self.check(seat, OWN[kind])
            self.check(1 - seat, THEIRS[kind])
        elif was_playing:
            assert not any(self.room(each).stopped for each in (0, 1))

    def come_back(self, seat, kind):
        rig = self.rigs[seat]
        rig.is_frozen = rig.line.is_dark = False
        if kind == "closed":
            self.rigs[seat] = rig.reload() if self.dice.random() < 0.5 else rig.new_tab(self.link)
        elif kind == "hidden":
            rig.tell(signals.Shown())
        self.wait(TOLD_WITHIN_MS if kind == "dark" else 2000)

    def blip(self):
        """Reloads and cut lines, in any order and too quick to settle."""
        playing = self.room(0).in_round
        for _ in range(self.dice.randint(1, 4)):
            seat = self.dice.randrange(2)
            if self.dice.random() < 0.5:
                self.rigs[seat] = self.rigs[seat].reload()
            else:
                self.rigs[seat].line.cut()
            self.wait(self.dice.choice([0, 100, 200, 300]))
        self.wait(3000)
        assert not (playing and any(self.room(seat).stopped for seat in (0, 1)))

    def end(self):
        match self.dice.choice(["stop", "kill", "restart", "leave"]):
            case "leave":
                seat = self.dice.randrange(2)
                self.room(seat).line.end(Stop.LEFT)
                seats, truths = [1 - seat], [Stop.PARTNER_LEFT]
            case "stop":
                self.wire.stop_relay(politely=True)
                seats, truths = [0, 1], [Stop.RELAY_STOPPED]
            case kind:
                self.wire.stop_relay(politely=False)
                if kind == "restart":
                    self.wire.start_relay()
                seats, truths = [0, 1], [Stop.ROOM_LOST if kind == "restart" else Presence.NO_RELAY]
        self.wait(TOLD_WITHIN_MS)
        for seat in seats:
            self.check(seat, *truths)


@pytest.mark.parametrize("seed", range(10))
def test_both_are_told_the_truth_and_have_a_way_on(seed):
    world = World(seed)
    for _ in range(EVENTS):
        world.dice.choice([world.go_elsewhere, world.go_elsewhere, world.trouble, world.blip])()
        assert [world.room(seat).presence for seat in (0, 1)] == [Presence.HERE] * 2
    world.end()
