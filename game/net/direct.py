"""A line straight to the other browser, set up by an invite and a reply that the players carry."""

from collections.abc import Callable
from enum import Enum, auto
from math import inf
from typing import Protocol

from game.net.invites import Card
from game.net.line import Line, Presence, Transport, word_in
from game.net.stops import Stop

ROUTE_MS = 12_000.0


class Step(Enum):
    IDLE = auto()  # There is no invite, or the last one is spent.
    PREPARING = auto()
    WAITING = auto()  # The invite, or the reply, is ready to be sent.
    TRYING = auto()  # The host has the reply.
    OPEN = auto()
    NO_ROUTE = auto()
    BLOCKED = auto()  # The browser offers no way in at all.


class Peering(Transport, Protocol):
    def invite(self) -> None:
        """Begin afresh. The browser's account of itself goes to `DirectLine.described`."""

    def meet(self, sdp: str, candidates: list[str], is_invite: bool) -> None:
        """Take the other side's description. An invite begins afresh, and is answered in turn."""


class DirectLine(Line):
    """A round waits without limit, because carrying a new invite may take minutes."""

    def __init__(
        self,
        peering: Peering,
        room: str,
        seat: int,
        draw_number: Callable[[], str],
        reloaded: bool = False,
    ) -> None:
        super().__init__(peering, room, seat)
        self._peering = peering
        self._draw_number = draw_number
        self.presence = Presence.RELOADED if reloaded else Presence.EMPTY
        self.step = Step.IDLE
        self.number = ""  # Of the invite in hand.
        self.card: Card | None = None  # Its own: the invite, or the reply.
        self.used: list[str] = []  # The numbers of invites that have had their reply.
        self._until_ms = inf

    def _begin(self, number: str) -> None:
        if self.is_open:
            self.is_open, self.presence = False, Presence.CUT
        self.step, self.number, self.card, self._until_ms = Step.PREPARING, number, None, inf

    def invite(self) -> None:
        self._begin(self._draw_number())
        self._peering.invite()

    def answer(self, invite: Card) -> None:
        if invite.number in self.used:
            raise ValueError("it has been used already. Ask for a new one")
        if invite.number != self.number or self.step is not Step.WAITING:
            self._begin(invite.number)
            self._peering.meet(invite.sdp(True), invite.candidates(), True)

    def take_reply(self, reply: Card, now_ms: float) -> None:
        """Raises ValueError, and changes nothing, unless it answers the invite in hand."""
        if self.seat:
            raise ValueError("it is for the player who made the invite. Send it to them")
        if reply.number in self.used:
            raise ValueError("it has been used already. An invite takes one reply, once")
        if reply.number != self.number or self.step is not Step.WAITING:
            raise ValueError("it answers an earlier invite. Send your friend a new one")
        self.used.append(reply.number)
        self.step, self._until_ms = Step.TRYING, now_ms + ROUTE_MS
        self._peering.meet(reply.sdp(False), reply.candidates(), False)

    def described(self, sdp: str) -> None:
        if self.step is Step.PREPARING:
            try:
                self.card, self.step = Card.from_sdp(self.room, self.number, sdp), Step.WAITING
            except ValueError:
                self.step = Step.BLOCKED

    def opened(self) -> None:
        self.used += [self.number] * (self.number not in self.used)
        self.step, self.presence, self.is_open = Step.OPEN, Presence.HERE, True
        self.meetings, self._until_ms = self.meetings + 1, inf

    def told(self, text: str) -> None:
        word = word_in(text)
        if word.get("closed"):
            self._hang_up(Step.IDLE)
            self.presence = Presence.CLOSED
        else:
            self.is_open = False
            self.end(Stop.PARTNER_LEFT if word.get("leave") else Stop.MALFORMED)

    def closed(self, code: int, now_ms: float) -> None:
        if self.step is not Step.IDLE:
            self._hang_up(Step.IDLE if self.is_open else Step.NO_ROUTE)

    def update(self, now_ms: float) -> None:
        if now_ms >= self._until_ms:
            self._hang_up(Step.NO_ROUTE)

    def _hang_up(self, step: Step) -> None:
        self._peering.disconnect()
        if self.is_open:
            self.is_open, self.presence = False, Presence.CUT
        self.step, self.card, self._until_ms = step, None, inf
