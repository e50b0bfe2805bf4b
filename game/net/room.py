"""Two players in a room: who is there, what they will play, rounds, matches and shared pauses."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from game.match.series import Series
from game.match.setup import Setup
from game.net import messages
from game.net.line import Line, Presence
from game.net.messages import Buttons, Greeting, Message, Ping, Puzzled, Round, Status
from game.net.rollback import MOST_AHEAD_TICKS, MismatchError, Rollback
from game.net.stops import FROM_THE_OTHER_SIDE, Stop
from game.net.stream import Stream

SILENCE_MS = 6000.0  # Longer than a line takes to notice that the fault is its own.
_PING_MS = 1000.0
GIVING_UP = {
    Presence.CONNECTING: Stop.YOU_DROPPED,
    Presence.NO_RELAY: Stop.YOU_DROPPED,
    Presence.AWAY: Stop.THEY_AWAY,
    Presence.CLOSED: Stop.THEY_CLOSED,
    Presence.DROPPED: Stop.THEY_DROPPED,
}


class Room:
    """It has no clock and no socket of its own: time comes to `update`, and messages to `hear`."""

    def __init__(self, line: Line, choice: Setup, draw_seed: Callable[[], int]) -> None:
        self.line = line
        self.own = Status(choice)
        self.partner: Status | None = None
        self.number = 0
        self.round: Rollback | None = None
        self.series = Series()  # As it stood before the round.
        self.stopped: Stop | None = None  # Why the round cannot go on, if it cannot.
        self.covered = False  # Whether something else is on screen in the round's place.
        self.ping_ms: int | None = None
        self._draw_seed = draw_seed
        self._stream: Stream | None = None
        self._asked_for = self._meetings = self._guest = 0
        self._is_greeted = False
        self._now_ms = self._heard_ms = self._together_ms = 0.0
        self._spoke_ms = -_PING_MS
        self._absence = Stop.THEY_DROPPED  # What the round is waiting on, if it is.

    @property
    def presence(self) -> Presence:
        if self.line.presence is not Presence.HERE:
            return self.line.presence
        if self.partner and self.partner.away:
            return Presence.AWAY
        if self._now_ms - self._heard_ms > SILENCE_MS:
            return self.line.when_silent
        return Presence.HERE if self.partner else Presence.CONNECTING

    @property
    def together(self) -> bool:
        """Whether both players are connected and looking."""
        return self.presence is Presence.HERE and not self.own.away

    @property
    def paused(self) -> bool:
        return self.own.pauses % 2 == 1

    @property
    def in_round(self) -> bool:
        return bool(self.round and not self.round.is_over and not self.stopped)

    @property
    def patience_left_ms(self) -> float:
        return max(0.0, self._together_ms + self.line.patience_ms - self._now_ms)

    @property
    def is_same_game(self) -> bool:
        """Whether the next round would be of the game that the last one was."""
        last = self.round.match.setup if self.round else None
        return bool(last and self.own.game == (last.mode, last.options, self.series.first_to))

    @property
    def next_series(self) -> Series:
        """How the match stands. A round that was stopped does not count."""
        series = self.series
        if self.round and self.round.is_over:
            series = series.after(self.round.match)
        return series if self.is_same_game and not series.is_over else Series(self.own.first_to)

    def is_ready(self, status: Status | None) -> bool:
        return bool(status and (status.ready, status.game) == (self.number + 1, self.own.game))

    def _send(self, message: Message) -> None:
        self._spoke_ms = self._now_ms
        self.line.send(messages.write(message))

    def change(self, **changes: Any) -> None:
        """Change this side's `Status`, and tell the partner."""
        self._follow_the_line()
        if (status := self.own._replace(**changes)) != self.own:
            self.own = status
            self._send(status)

    def set_ready(self, ready: bool) -> None:
        if ready:  # Taking it back may come too late for the host, and that is no fault of theirs.
            self._asked_for = self.number + 1
        self.change(ready=self.number + 1 if ready else 0)

    def set_paused(self, paused: bool) -> None:
        self.change(pauses=self.own.pauses + (paused != self.paused))

    def _whole_round(self) -> Round | None:
        if not (round_ := self.round):
            return None
        return Round(self.number, round_.match.setup, self.series, round_.own, round_.theirs)

    def to_json(self) -> dict[str, Any]:
        """What a reload needs, in case the partner has reloaded too."""
        whole = self._whole_round()
        said = [messages.write(each) for each in (self.own, whole) if each]
        return {"guest": self._guest, "said": said}

    def restore(self, data: Any, now_ms: float) -> None:
        """Data that is not whole is passed over: the partner may still have the round."""
        self._now_ms = now_ms
        try:
            match [data["guest"], *(messages.read(text, len(text)) for text in data["said"])]:
                case [int(guest), Status() as own, Round() as whole]:
                    self._begin(whole).catch_up(whole.senders, whole.receivers)
                    self.own, self._guest = own._replace(ready=0, away=False), guest
                    self.stopped = Stop[own.why] if own.stopped == self.number else None
        except (ValueError, TypeError, KeyError):
            self._forget()

    def _forget(self) -> None:
        self.stopped = Stop.PARTNER_LEFT if self.in_round else self.stopped
        self.round = self._stream = None
        self.number = self._asked_for = 0
        self.own = Status(self.own.choice, self.own.first_to, away=self.own.away)

    def _follow_the_line(self) -> None:
        """On each new connection either side may have missed anything, so all is said again."""
        line = self.line
        if line.presence is not Presence.HERE:
            self.partner = self.ping_ms = None
        if line.meetings == self._meetings:
            return
        if self._guest not in (0, line.guest):
            self._forget()
        self._meetings, self._guest = line.meetings, line.guest
        self.partner, self._is_greeted, self._heard_ms = None, False, self._now_ms
        self._send(Greeting())
        self._send_round()
        self._send(self.own)

    def _send_round(self) -> None:
        if self._stream and (whole := self._whole_round()):
            self._send(whole)
            self._stream.start_over()

    def hear(self, text: str, now_ms: float) -> None:
        self._now_ms = self._heard_ms = now_ms
        self.line.heard()
        self._follow_the_line()
        try:
            message = messages.read(text)
            self._is_greeted |= isinstance(message, Greeting)
            if self._is_greeted:
                self._act_on(message)
        except ValueError:
            self._send(Puzzled())
            self.line.end(Stop.MALFORMED)

    def _act_on(self, message: Message) -> None:
        match message:
            case Greeting():
                self.partner = None
            case Puzzled():
                self.line.end(Stop.MISREAD)
            case Status():
                self._take_status(message)
            case Round():
                self._take_round(message)
            case Ping(time_ms, True):
                self.ping_ms = max(0, round(self._now_ms) - time_ms)
            case Ping():
                self.line.send(messages.write(message._replace(echo=True)))
            case Buttons() if self._stream and message.round == self.number:
                self._stream.receive(message)
            case messages.Checksum(number, tick, value) if self.round and number == self.number:
                self.round.claim(tick, value)

    def _take_status(self, status: Status) -> None:
        self.partner = status
        self.change(pauses=max(self.own.pauses, status.pauses))
        if self.line.seat == 1 and status.game != self.own.game:
            choice = replace(status.choice, handling=self.own.choice.handling)
            self.change(choice=choice, first_to=status.first_to, ready=0)
        if self.in_round and status.stopped == self.number and status.why:
            self._stop(FROM_THE_OTHER_SIDE[status.why])

    def _take_round(self, whole: Round) -> None:
        if whole.number > self.number:
            # The host has begun one, or it comes with a greeting and this side has lost its copy.
            if self.partner and (self.line.seat, whole.number) != (1, self._asked_for):
                raise ValueError("a round began unasked")
            self._begin(whole)
        if self.round and self._stream and whole.number == self.number:
            played = len(self.round.own)
            self.round.catch_up(whole.receivers, whole.senders)
            if len(self.round.own) > played:
                self._stream.start_over()

    def _begin(self, whole: Round) -> Rollback:
        self.number, self.series, self.stopped = whole.number, whole.series, None
        self.round = Rollback(whole.setup, self.line.seat or 0)
        self._stream = Stream(self.number, self.round, self._send)
        self._together_ms = self._now_ms
        return self.round

    def update(self, now_ms: float) -> None:
        self._now_ms = now_ms
        if self.own.away:  # A hidden page may be frozen, and then hears nothing.
            self._heard_ms = now_ms
        self.line.update(now_ms)
        self._follow_the_line()
        if now_ms - self._spoke_ms >= _PING_MS:
            self._send(Ping(round(now_ms), False))
        both_ready = self.is_ready(self.own) and self.is_ready(self.partner)
        if self.line.seat == 0 and self.partner and both_ready and self.together:
            self._start_round(self.partner)
        if self.round and self._stream and not self.stopped:
            self._watch(self.round, self._stream)
        self.line.keep_seats(self.in_round)

    def _start_round(self, partner: Status) -> None:
        handling = (self.own.choice.handling[0], partner.choice.handling[0])
        setup = replace(self.own.choice, seed=self._draw_seed(), handling=handling)
        self.set_paused(False)
        self._begin(Round(self.number + 1, setup, self.next_series, [], []))
        self._send_round()

    def _watch(self, round_: Rollback, stream: Stream) -> None:
        try:
            round_.settle()
        except MismatchError:
            self._stop(Stop.MISMATCH)
        stream.send_checksum()
        if not self.in_round:
            return
        if self.line.ended or self.presence is Presence.LEFT:
            self.stopped = self.line.ended or Stop.PARTNER_LEFT
        elif not self.patience_left_ms:
            self._stop(Stop.YOU_AWAY if self.own.away else self._absence)
        elif len(round_.own) >= messages.MOST_TICKS:
            self._stop(Stop.TOO_LONG)
        elif self.together and (self.paused or round_.lead < MOST_AHEAD_TICKS):
            self._together_ms = self._heard_ms
        # A page that was frozen finds that its time is up, and the cause is what it last knew.
        absence = GIVING_UP.get(self.presence, Stop.THEY_DROPPED)
        self._absence = Stop.YOU_AWAY if self.own.away else absence

    def _stop(self, why: Stop) -> None:
        self.stopped = why
        self.change(stopped=self.number, why=why.name)

    def may_tick(self) -> bool:
        is_running = self.in_round and self.together and not self.paused
        return bool(self._stream and is_running and self._stream.may_tick())

    def tick(self, mask: int) -> None:
        assert self._stream
        self._stream.tick(mask)
