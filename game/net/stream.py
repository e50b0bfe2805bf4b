"""A round's buttons on their way: sent when they change, and at the pace of the slower clock."""

from collections.abc import Callable

from game.net.messages import Buttons, Checksum, Message
from game.net.rollback import HEARTBEAT_TICKS, MOST_AHEAD_TICKS, Rollback

_SKIP_APART_TICKS = 8


class Stream:
    def __init__(self, number: int, round_: Rollback, send: Callable[[Message], None]) -> None:
        self._number = number
        self._round = round_
        self._send = send
        self._advantage = 0.0
        self._skipped_at = 0
        self.start_over()

    def start_over(self) -> None:
        """The partner has just been given all the buttons so far."""
        self._sent_ticks = len(self._round.own)
        self._sent_checksum: tuple[int, int] | None = None
        self._lead = self._partners_lead = 0

    def tick(self, mask: int) -> None:
        """The partner guesses that nothing has changed, so is told at once when anything has.

        That goes for a lock or a clear too, as its sound and its light wait until it is certain.
        """
        own, seat = self._round.own, self._round.seat
        is_new = own[-1:] != [mask]
        events = self._round.advance(mask)
        is_new |= any(e.kind == "end" or (e.seat == seat and e.kind != "move") for e in events)
        if is_new or len(own) - self._sent_ticks >= HEARTBEAT_TICKS:
            self.flush()

    def flush(self) -> None:
        own = self._round.own
        if unsent := own[self._sent_ticks :]:
            self._send(Buttons(self._number, self._sent_ticks, unsent, self._lead))
            self._sent_ticks = len(own)

    def receive(self, message: Buttons) -> None:
        self._round.receive(message.start, message.masks)
        self._lead = self._round.lead
        self._partners_lead = max(-MOST_AHEAD_TICKS, min(message.lead, MOST_AHEAD_TICKS))

    def send_checksum(self) -> None:
        if (checksum := self._round.latest_checksum()) and checksum != self._sent_checksum:
            self.flush()
            self._sent_checksum = checksum
            self._send(Checksum(self._number, *checksum))

    def may_tick(self) -> bool:
        """False while too far ahead, and now and then on the side whose clock runs ahead."""
        ticks = len(self._round.own)
        if self._round.lead >= MOST_AHEAD_TICKS:
            self.flush()
            return False
        # Delay adds to both leads alike, so half their difference is how far the clocks are apart.
        self._advantage += ((self._lead - self._partners_lead) / 2 - self._advantage) / 16
        if self._advantage < 1 or ticks - self._skipped_at < _SKIP_APART_TICKS:
            return True
        self._advantage, self._skipped_at = self._advantage - 1, ticks
        self._lead, self._partners_lead = self._lead - 1, self._partners_lead + 1
        return False
