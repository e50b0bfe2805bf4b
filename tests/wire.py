"""A simulated relay and its two lines, with delay, jitter, stalls and cuts, on the test's clock."""

import json
import random
from collections import deque

from game.bot import Bot
from game.engine.rules import Handling
from game.match.pacer import Pacer
from game.net.connection import Connection
from game.net.messages import choice_of
from game.net.room import Room


class Line:
    """One player's transport. Like TCP it delays, but never reorders."""

    def __init__(self, wire, seat):
        self.wire, self.seat = wire, seat
        self.inbox = deque()
        self.up = self.blocked = False

    def put(self, code, text=""):
        wire = self.wire
        delay = wire.round_trip_ms / 2 + wire.dice.random() * wire.jitter_ms
        stall = wire.dice.uniform(100, 900) if wire.dice.random() < wire.stalls else 0
        self.inbox.append((wire.now_ms + delay + stall, code, text))

    def take(self):
        while self.inbox and self.inbox[0][0] <= self.wire.now_ms:
            yield self.inbox.popleft()[1:]

    @property
    def other(self):
        return self.wire.lines[1 - self.seat]

    def connect(self, url):
        self.cut()
        self.inbox.clear()
        self.put(*(("close", 1006) if self.blocked else ("open",)))

    def send(self, text, binary):
        if binary:
            if self.up and self.other.up:
                self.other.put("binary", text)
        elif "leave" in text:
            self.other.put("close", 4008)
        else:
            self.up = True
            self.put("text", json.dumps({"seat": self.seat, "peer": self.other.up}))
            if self.other.up:
                self.other.put("text", '{"peer": true}')

    def cut(self):
        if self.up:
            self.up = False
            self.inbox.clear()
            self.put("close", 1006)
            if self.other.up:
                self.other.put("text", '{"peer": false}')

    def disconnect(self):
        self.up = False

    def relay_for(self, named_by_link):
        return "ws://relay.test/"


class Wire:
    def __init__(self, seed=0, round_trip_ms=100, jitter_ms=0, stalls=0):
        self.dice = random.Random(seed)
        self.round_trip_ms, self.jitter_ms, self.stalls = round_trip_ms, jitter_ms, stalls
        self.now_ms = 0
        self.lines = [Line(self, 0), Line(self, 1)]


class Side:
    """A bot at one end, driving a session as the screen does. `rate` skews its clock."""

    def __init__(self, line, mode, options, seed, pace=0, rate=1, rejoining=False):
        self.line, self.pace, self.rate = line, pace, rate
        connection = Connection(line, "ws://relay.test/", "room", "key", line.seat == 0)
        self.session = Room(
            connection, choice_of(mode, options, Handling()), lambda: seed, rejoining
        )
        self.bot = self.pacer = None
        self.events = []
        self.most_lead = 0

    def frame(self, buttons=None):
        session, now_ms = self.session, self.line.wire.now_ms * self.rate
        for code, text in self.line.take():
            if code == "open":
                session.connection.opened()
            elif code == "close":
                session.connection.closed(text, now_ms)
            else:
                (session.told if code == "text" else session.hear)(text, now_ms)
        session.update(now_ms)
        if not session.round:
            return session.set_ready(True)
        self.bot = self.bot or Bot(session.round.game, self.line.seat, self.pace)
        self.pacer = self.pacer or Pacer(now_ms)
        for _ in self.pacer.due(now_ms):
            if session.may_tick():
                self.bot.game = session.round.game
                session.tick((buttons or self.bot.buttons)())
        self.most_lead = max(self.most_lead, session.round.lead)
        self.events += session.round.take_events()
        return None


def run(wire, sides, until, most_seconds=900, buttons=None):
    for _ in range(most_seconds * 60):
        wire.now_ms += 1000 / 60
        for side in sides:
            side.frame(buttons)
        if until():
            return
    raise AssertionError("it never came to pass")


def bot_game(seed):
    """A whole game on a bad line. Doubles tops out or wins; in Versus one bot is far slower."""
    dice = random.Random(seed)
    wire = Wire(seed, dice.uniform(0, 250), dice.uniform(0, 40), dice.choice([0, 0.002]))
    doubles = ("doubles", {"difficulty": "grandmaster", "quick": True})
    mode, options = doubles if seed % 2 else ("versus", {})
    paces = (0, 0) if seed % 2 else (12, 150)
    sides = [
        Side(line, mode, options, seed, pace, dice.uniform(0.998, 1.002))
        for line, pace in zip(wire.lines, paces, strict=True)
    ]
    run(wire, sides, lambda: all(s.session.round and not s.session.in_round for s in sides))
    return sides
