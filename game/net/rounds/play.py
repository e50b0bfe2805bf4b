"""One member's part in a round of any kind: pauses, waits, and keeping the others up to date."""

from collections.abc import Callable

from game.match.pacer import TICK_MS
from game.net.ledger import Contest, Round
from game.net.line import EVERYONE
from game.net.messages import MOST_TICKS, Buttons, Checksum, History, Message, Status
from game.net.rounds.history import HistoryExchange
from game.net.rounds.shared_field import PlayedField, WatchedField
from game.net.rounds.wells import Wells
from game.net.stops import RoundStop

_STANDSTILL_MS = 1500.0  # A player whose tape has not grown for this long is being waited for.
_TIMING_STEP_MS = 190.0
_LONGEST_STEP_MS = 1000.0  # A page that has been asleep does not know who else stood still.

Fields = Wells | PlayedField | WatchedField


class RoundPlay:
    """A round as the member `me` has it. `send` takes a message and its receiver."""

    def __init__(self, round_: Round, me: str, send: Callable[[Message, str], None]) -> None:
        self.round = round_
        self.seat = seat = round_.seat_of(me)
        self.pauses = 0  # Odd during a pause.
        self.stop: RoundStop | None = None  # Why this player plays no further, if they stop early.
        self.stops: dict[int, RoundStop] = {}  # The same for other seats.
        self.waited_ms = [0.0] * len(round_.players)  # How long each seat has stood still.
        self.history = HistoryExchange(round_.id, send)
        self._ticks = [0] * len(round_.players)
        self._moved_ms: dict[int, float] = {}  # When each seat's tape last grew.
        self._updated_ms: float | None = None
        self._connections_told: dict[str, int] = {}
        self.fields: Fields
        if round_.contest is not Contest.SHARED:
            self.fields = Wells(round_, seat, lambda message: send(message, EVERYONE))
        elif seat is None:
            self.fields = WatchedField(round_)
        else:
            self.fields = PlayedField(round_, seat, lambda message: send(message, EVERYONE))

    @property
    def is_in(self) -> bool:
        """Whether this member has a seat, and has neither finished nor stopped playing."""
        if self.seat is None or self.stop or self.round.is_over:
            return False
        if isinstance(self.fields, Wells):
            return self.fields.is_in(self.seat)
        return not self.fields.match.game.outcome

    @property
    def has_work(self) -> bool:
        """Whether `update` should be called again in the very next frame."""
        return self.history.is_sending or self.fields.has_backlog

    @property
    def can_pause(self) -> bool:
        """Whether a player's pause stops the round. With more than two, the others play on."""
        return len(self.round.players) == 2

    @property
    def is_paused(self) -> bool:
        """Whether either of the two players has paused the round."""
        return self.pauses % 2 == 1

    @property
    def _is_out_of_time(self) -> bool:
        """Whether this player's tape is as long as the others will accept."""
        return self.seat is not None and self.fields.ticks_of(self.seat) >= MOST_TICKS

    def set_paused(self, paused: bool) -> None:
        """Pause or resume the round for both players."""
        if self.can_pause and paused != self.is_paused:
            self.pauses += 1
            self.fields.flush()

    def give_up(self) -> None:
        """Play no further. A well counts as it stands, and a shared field stops for both."""
        self.stop = self.stop or RoundStop.GIVEN_UP
        self.fields.flush()

    def follow_ledger(self, round_: Round) -> None:
        """Take the host's latest word on this round."""
        self.round = self.fields.round = round_
        if round_.is_over:
            self.fields.flush()

    def may_tick(self) -> bool:
        """Return whether to play the tick that is now due. Call this once for each such tick."""
        if self.stop or self.round.stop or self.is_paused or self._is_out_of_time:
            return False
        return self.fields.may_tick()

    def note_connection(self, member: str) -> None:
        """Note that a member has connected anew, so that messages from them may have been lost."""
        if (seat := self.round.seat_of(member)) is not None:
            self.fields.lose_touch(seat)

    def note_status(self, member: str, connection: int, status: Status) -> None:
        """Follow a member's status, and send them the round so far once they have it open."""
        if status.round != self.round.id:
            self._connections_told.pop(member, None)
            return
        if self.seat is not None and self._connections_told.get(member) != connection:
            self._connections_told[member] = connection
            self.history.offer(member)
        if (seat := self.round.seat_of(member)) is None:
            return
        if self.can_pause:
            self.pauses = max(self.pauses, status.pauses)
        if status.stop:
            self.stops[seat] = status.stop

    def hear(self, member: str, message: Buttons | History | Checksum) -> None:
        """Take a player's message about this round. Raises ValueError if it is impossible."""
        if (seat := self.round.seat_of(member)) is None:
            raise ValueError("a watcher has sent buttons")
        if not isinstance(message, History):
            self.fields.hear(seat, message)
        elif tapes := self.history.receive(member, message):
            self.fields.take_history(seat, tapes)

    def update(self, now_ms: float, is_listening: bool) -> None:
        """Follow the other players, send what is owed to them, and time those who stand still."""
        self.fields.update(now_ms)
        self.history.send_a_part(self.fields.tapes, now_ms)
        if isinstance(self.fields, PlayedField) and self.fields.has_mismatch:
            self.stop = self.stop or RoundStop.MISMATCH
        if self._is_out_of_time:
            self.stop = self.stop or RoundStop.TOO_LONG
            self.fields.flush()
        if self._updated_ms is None or now_ms - self._updated_ms >= _TIMING_STEP_MS:
            self._time_the_waits(now_ms, is_listening and not self.is_paused)

    def _time_the_waits(self, now_ms: float, is_counted: bool) -> None:
        step_ms = min(now_ms - (self._updated_ms or now_ms), _LONGEST_STEP_MS)
        self._updated_ms = now_ms
        for seat, known in enumerate(self._ticks):
            ticks = self._ticks[seat] = self.fields.ticks_of(seat)
            # Many ticks at once show that it was the connection that stood still, and not the well.
            played_unheard_ms = max(0.0, (ticks - known) * TICK_MS - _STANDSTILL_MS)
            self.waited_ms[seat] = max(0.0, self.waited_ms[seat] - played_unheard_ms)
            if ticks != known or not is_counted or seat not in self._moved_ms:
                self._moved_ms[seat] = now_ms
            elif now_ms - self._moved_ms[seat] > _STANDSTILL_MS:
                self.waited_ms[seat] += step_ms
            # A well's waits add up, or its player could outlast the others by standing still.
            # Partners have nothing to gain by that.
            if self.round.contest is Contest.SHARED and (ticks != known or self.is_paused):
                self.waited_ms[seat] = 0.0
