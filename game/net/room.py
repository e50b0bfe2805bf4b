"""Two players in a room: the lobby, rounds, shared pauses, and keeping their clocks together."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from game.match.setup import Setup
from game.net import messages
from game.net.connection import Connection
from game.net.messages import Buttons, Checksum, Message, Ping, Round, Status
from game.net.rollback import MOST_AHEAD_TICKS, MismatchError, Rollback
from game.net.stops import Stop

PATIENCE_MS = 30_000.0
_PING_MS = 1000.0
_SILENCE_MS = 5000.0  # After this long the line is taken for dead, whatever the socket says.
_SKIP_APART_TICKS = 8


class Room:
    """It has no clock and no socket of its own: time comes to `update`, and messages to `hear`."""

    def __init__(
        self, connection: Connection, choice: Setup, draw_seed: Callable[[], int], rejoining: bool
    ) -> None:
        self._rejoining = rejoining  # The page was reloaded, and may have lost a round.
        self._asked_for = 0
        self.connection = connection
        self.own = Status(choice)
        self.partner: Status | None = None
        self.number = 0
        self.round: Rollback | None = None
        self.stopped: Stop | None = None  # Why the round cannot go on, if it cannot.
        self.covered = False  # Whether something else is on screen in the round's place.
        self.ping_ms: int | None = None
        self._draw_seed = draw_seed
        self._now_ms = self._heard_ms = self._together_ms = 0.0
        self._pinged_ms = -_PING_MS
        self._sent_checksum: tuple[int, int] | None = None
        self._partners_lead = 0
        self._advantage = 0.0
        self._skipped_at = 0

    @property
    def paused(self) -> bool:
        return self.own.pauses % 2 == 1

    @property
    def together(self) -> bool:
        """Whether both players are connected and looking."""
        present = self.connection.has_partner and self.partner is not None
        return present and not (self.own.away or (self.partner and self.partner.away))

    @property
    def in_round(self) -> bool:
        return bool(self.round and not self.round.is_over and not self.stopped)

    @property
    def patience_left_ms(self) -> float:
        return max(0.0, self._together_ms + PATIENCE_MS - self._now_ms)

    def is_ready(self, status: Status | None) -> bool:
        return bool(status and status.ready == self.number + 1 and status.agrees_with(self.own))

    def _send(self, message: Message) -> None:
        self.connection.send(messages.write(message))

    def change(self, **changes: Any) -> None:
        """Change this side's `Status`, and tell the partner."""
        if (status := self.own._replace(**changes)) != self.own:
            self.own = status
            self._send(status)

    def set_ready(self, ready: bool) -> None:
        if ready:  # Taking it back may come too late for the host, and that is no fault of theirs.
            self._asked_for = self.number + 1
        self.change(ready=self.number + 1 if ready else 0)

    def set_paused(self, paused: bool) -> None:
        self.change(pauses=self.own.pauses + (paused != self.paused))

    def told(self, text: str, now_ms: float) -> None:
        """A word from the relay. Either side may have missed anything, so all is said again."""
        self.connection.told(text)
        self.partner, self._heard_ms, self._sent_checksum = None, now_ms, None
        if self.round:
            self._send_round(self.round)
        self._send(self.own)

    def _send_round(self, round_: Rollback) -> None:
        self._send(Round(self.number, round_.match.setup, round_.own, round_.theirs))

    def hear(self, text: str, now_ms: float) -> None:
        self._now_ms = self._heard_ms = now_ms
        try:
            self._act_on(messages.read(text))
        except ValueError:
            self.connection.end(Stop.MALFORMED)

    def _act_on(self, message: Message) -> None:
        round_ = self.round
        if isinstance(message, Status):
            self._take_status(message)
        elif isinstance(message, Round):
            self._take_round(message)
        elif isinstance(message, Ping) and message.echo:
            self.ping_ms = max(0, round(self._now_ms) - message.time_ms)
        elif isinstance(message, Ping):
            self._send(message._replace(echo=True))
        elif round_ is None or message.round != self.number:
            return
        elif isinstance(message, Buttons):
            round_.receive(message.start, message.masks)
            self._partners_lead = max(-MOST_AHEAD_TICKS, min(message.lead, MOST_AHEAD_TICKS))
        else:
            round_.claim(message.tick, message.value)

    def _take_status(self, status: Status) -> None:
        self.partner = status
        self.change(pauses=max(self.own.pauses, status.pauses))
        if self.connection.seat == 1 and not status.agrees_with(self.own):
            self.change(choice=replace(status.choice, handling=self.own.choice.handling), ready=0)
        if self.in_round and status.stopped == self.number:
            self.stopped = Stop.MISMATCH if status.mismatch else Stop.GAVE_UP

    def _take_round(self, message: Round) -> None:
        if message.number > self.number:
            # The host has begun one, or this page was reloaded and the partner has the only copy.
            asked = self.connection.seat == 1 and message.number == self._asked_for
            if not (asked or (self._rejoining and not self.round)):
                raise ValueError("a round began unasked")
            if len(message.receivers) > len(message.senders) + MOST_AHEAD_TICKS:
                raise ValueError("a round came with buttons that were never played")
            round_ = self._begin(message.number, message.setup)
            round_.own += message.receivers
            round_.receive(0, message.senders)
            round_.catch_up()
        elif self.round and message.number == self.number:
            self.round.receive(0, message.senders)

    def _begin(self, number: int, setup: Setup) -> Rollback:
        self.number, self.stopped = number, None
        self.round = Rollback(setup, self.connection.seat or 0)
        self._together_ms, self._advantage, self._skipped_at = self._now_ms, 0, 0
        self._partners_lead, self._sent_checksum = 0, None
        return self.round

    def update(self, now_ms: float) -> None:
        self._now_ms = now_ms
        connection = self.connection
        expects_word = connection.has_partner and not (self.partner and self.partner.away)
        if not expects_word or self.own.away:
            self._heard_ms = now_ms
        elif now_ms - self._heard_ms > _SILENCE_MS:
            connection.closed(0, now_ms)
        connection.update(now_ms)
        if now_ms - self._pinged_ms >= _PING_MS:
            self._pinged_ms = now_ms
            self._send(Ping(round(now_ms), False))
        both_ready = self.is_ready(self.own) and self.is_ready(self.partner)
        if connection.seat == 0 and self.partner and both_ready and self.together:
            self._start_round(self.partner)
        if self.round and not self.stopped:
            self._watch(self.round)

    def _start_round(self, partner: Status) -> None:
        handling = (self.own.choice.handling[0], partner.choice.handling[0])
        setup = replace(self.own.choice, seed=self._draw_seed(), handling=handling)
        self.set_paused(False)
        self._send_round(self._begin(self.number + 1, setup))

    def _watch(self, round_: Rollback) -> None:
        try:
            round_.settle()
        except MismatchError:
            self._stop(Stop.MISMATCH)
        if (checksum := round_.latest_checksum()) and checksum != self._sent_checksum:
            self._sent_checksum = checksum
            self._send(Checksum(self.number, *checksum))
        if not self.in_round:
            return
        if self.connection.ended:
            self.stopped = self.connection.ended
        elif not self.patience_left_ms:
            self._stop(Stop.GAVE_UP)
        elif len(round_.own) >= messages.MOST_TICKS:
            self._stop(Stop.TOO_LONG)
        elif self.together and (self.paused or round_.lead < MOST_AHEAD_TICKS):
            self._together_ms = self._heard_ms

    def _stop(self, why: Stop) -> None:
        self.stopped = why
        self.change(stopped=self.number, mismatch=why is Stop.MISMATCH)

    def may_tick(self) -> bool:
        """False while too far ahead, and now and then on the side whose clock runs ahead."""
        round_ = self.round
        if not (round_ and self.in_round and self.together) or self.paused:
            return False
        if round_.lead >= MOST_AHEAD_TICKS:
            return False
        # Delay adds to both leads alike, so half their difference is how far the clocks are apart.
        self._advantage += ((round_.lead - self._partners_lead) / 2 - self._advantage) / 16
        if self._advantage >= 1 and len(round_.own) - self._skipped_at >= _SKIP_APART_TICKS:
            self._advantage -= 1
            self._skipped_at = len(round_.own)
            return False
        return True

    def tick(self, mask: int) -> None:
        assert self.round
        self._send(Buttons(self.number, len(self.round.own), [mask], self.round.lead))
        self.round.advance(mask)
