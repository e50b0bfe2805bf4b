"""One online round: play on a guess at the partner's buttons, and rewind when it was wrong."""

from game.engine.buttons import ALL
from game.engine.events import Event
from game.engine.state import PLAYING
from game.match.match import Match
from game.match.setup import Setup

HEARTBEAT_TICKS = 15  # Buttons that do not change are sent this often.
MOST_AHEAD_TICKS = 20 + HEARTBEAT_TICKS
CHECK_EVERY_TICKS = 120
# These follow from a press, so a rewind leaves them on their tick. The rest come once a piece.
_ON_A_PRESS = ("move", "turn", "drop")
_REMEMBERED_EVENTS = 400


class MismatchError(Exception):
    """The two sides no longer play the same game."""


class Rollback:
    """`match` holds only confirmed ticks. `game` runs ahead of it, and is what the player sees."""

    def __init__(self, setup: Setup, seat: int) -> None:
        self.seat = seat
        self.match = Match(setup)
        self.game = self.match.game.copy()
        self.own: list[int] = []
        self.theirs: list[int] = []
        self.rewound_ticks = 0
        self._guesses: dict[int, int] = {}
        self._confirmed = 0
        self._checksums: dict[int, int] = {}
        self._claims: dict[int, int] = {}  # The partner's checksums for ticks not yet confirmed.
        self._told: dict[tuple[object, ...], None] = {}
        self._events: list[Event] = []

    @property
    def lead(self) -> int:
        return len(self.own) - len(self.theirs)

    @property
    def is_over(self) -> bool:
        return self.match.game.status != PLAYING

    def _masks(self, tick: int, theirs: int) -> tuple[int, int]:
        return (theirs, self.own[tick]) if self.seat else (self.own[tick], theirs)

    def advance(self, mask: int) -> list[Event]:
        """Play one more tick at once. The caller waits while `lead` is MOST_AHEAD_TICKS."""
        self.own.append(mask)
        return self._predict(len(self.own) - 1, fresh=True)

    def catch_up(self, own: list[int], theirs: list[int]) -> None:
        """Play, unseen and unheard, what is new here in the whole round's buttons."""
        if len(own) > len(theirs) + MOST_AHEAD_TICKS:
            raise ValueError("a round came with buttons that were never played")
        missed = own[len(self.own) :]
        self.own += missed
        self.receive(0, theirs)
        if missed:
            self.settle(rewind=True)
            self._events.clear()

    def receive(self, start: int, masks: list[int]) -> None:
        """The partner's buttons from a tick on. After a gap they are left to a resend."""
        if start + len(masks) > len(self.own) + MOST_AHEAD_TICKS:
            raise ValueError("buttons came for ticks that are too far ahead")
        if start <= len(self.theirs):
            self.theirs += masks[len(self.theirs) - start :]

    def _predict(self, tick: int, fresh: bool) -> list[Event]:
        latest = self.theirs[-1] & ALL if self.theirs else 0
        guess = self.theirs[tick] if tick < len(self.theirs) else latest
        self._guesses[tick] = guess
        pieces = [player.pieces for player in self.game.players]
        events = self.game.step_recorded(self._masks(tick, guess))
        if fresh:
            self._tell([e for e in events if e.seat == self.seat and e.kind != "end"], pieces)
        return events

    def settle(self, rewind: bool = False) -> None:
        """Confirm the ticks that both sides' buttons are known for; rewind once if need be."""
        for tick in range(self._confirmed, min(len(self.own), len(self.theirs))):
            rewind |= self._guesses.pop(tick, None) != self.theirs[tick]
            game = self.match.game
            pieces = [player.pieces for player in game.players]
            self._tell(self.match.step(self._masks(tick, self.theirs[tick])), pieces)
            self._confirmed = tick + 1
            if game.tick == tick + 1 and (game.tick % CHECK_EVERY_TICKS == 0 or self.is_over):
                self._checksums[game.tick] = game.checksum()
        if rewind:
            self.game = self.match.game.copy()
            self.rewound_ticks += len(self.own) - self._confirmed
            for tick in range(self._confirmed, len(self.own)):
                self._predict(tick, fresh=False)
        for tick in [tick for tick in self._claims if tick <= self._confirmed]:
            if self._claims.pop(tick) != self._checksums.get(tick):
                raise MismatchError(tick)

    def latest_checksum(self) -> tuple[int, int] | None:
        return next(reversed(self._checksums.items()), None)

    def claim(self, tick: int, checksum: int) -> None:
        """Note the partner's checksum, for `settle` to compare."""
        if tick > len(self.own):
            raise ValueError("a checksum came for a tick that has not been played")
        self._claims[tick] = checksum

    def _tell(self, events: list[Event], pieces: list[int]) -> None:
        """Pass each event on once, though it be predicted, rewound and then confirmed."""
        for event in events:
            when = event.tick if event.kind in _ON_A_PRESS else pieces[event.seat]
            key = (event.seat, event.kind, event.piece, when)
            pieces[event.seat] += event.kind == "lock"
            if key not in self._told:
                self._told[key] = None
                self._events.append(event)
                if len(self._told) > _REMEMBERED_EVENTS:
                    del self._told[next(iter(self._told))]

    def take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events
