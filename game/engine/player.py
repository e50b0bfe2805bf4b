"""Everything that belongs to one seat."""

from dataclasses import dataclass
from typing import Any

from game.engine.board.field import Field
from game.engine.board.rotation import Piece
from game.engine.outcome import Cause
from game.engine.rules import Handling


def checked_own_state(value: Any) -> Any:
    """Return `value`, or raise ValueError unless it is immutable and prints alike everywhere."""
    if isinstance(value, tuple):
        for part in value:
            checked_own_state(part)
    elif not (value is None or isinstance(value, int | str)):
        raise ValueError(
            "a mode's own state may hold only None, bools, ints, strings and tuples, "
            f"not a {type(value).__name__}"
        )
    return value


@dataclass
class Player:
    """One seat's field, pieces, score and timers.

    Every attribute holds an immutable value, so a shallow copy is a complete snapshot.
    """

    seat: int
    handling: Handling
    field: Field
    queue: str  # The letters of the coming pieces, next first.
    bag_state: int  # The state of the random generator that deals pieces.
    garbage_state: int  # The state of the random generator that places garbage holes.
    level: int
    gravity: int  # In 1/65536 row per tick.

    piece: Piece | None = None  # The piece in play, or None between pieces.
    hold: str | None = None
    hold_used: bool = False  # Whether Hold has been used since the last lock.
    score: int = 0
    lines: int = 0
    pieces: int = 0  # How many pieces have locked.
    top_out: Cause | None = None
    entry_ticks: int = 0  # Ticks left until the next piece spawns.
    own: Any = None  # The mode's own state. See `Rules.own_state`.

    clears_in_a_row: int = 0
    back_to_back: bool = False  # Whether the last clear was a quad or a spin.
    chain: int = 0  # How many such clears came in a row, if the rules count chains.
    incoming: tuple[tuple[int, int], ...] = ()  # Waiting attacks, each as (rows, hole column).
    garbage_to_come: int = 0  # Rows to dig that have not yet entered the field.
    # The newest attacks, each as (the tick from which it can enter, rows), if the rules delay them.
    delayed: tuple[tuple[int, int], ...] = ()
    garbage_hundredths: int = 0  # The fraction of a row that a handicap has left over.
    last_target: int | None = None  # The seat that this player's latest attack hit.
    risen: int = 0  # How many garbage rows have risen by the clock.
    rise_tick: int = 0  # When the next such row is due.

    held: int = 0  # The mask of the buttons that were held on the last tick.
    direction: int = 0  # Where auto-shift is going: -1 left, 1 right, 0 nowhere.
    shift_wait_centiticks: int = 0  # Time until auto-shift next moves the piece.
    opposite_wait_centiticks: int = 0  # The same for the other direction, while both are held.
    # Soft drop has locked a piece, and is ignored until it is pressed again.
    soft_spent: bool = False

    fallen: int = 0  # The fraction of a row that gravity has accumulated, in 1/65536 row.
    lowest_y: int = 0  # The lowest y that the piece has reached. A new low resets the lock delay.
    lock_delay_ticks: int | None = None  # The rules' lock delay at this player's level.
    rest_ticks: int = 0  # Ticks of the lock delay that the piece has used.
    restarts: int = 0  # How often a move has restarted the lock delay.
    last_kick: int | None = None  # The kick's number if the last move was a turn, or else None.
    spawn_tick: int = 0  # When the piece came into play.
    # How the piece has been dropped so far. See `Lock`.
    soft_ticks: int = 0
    soft_rows: int = 0
    hard_rows: int = 0

    def copy(self) -> "Player":
        """Return an independent copy of this player."""
        twin = Player.__new__(Player)
        twin.__dict__ = self.__dict__.copy()
        return twin

    def fingerprint(self) -> tuple[object, ...]:
        """Return the values that `State.checksum` covers.

        Stored replays hold checksums, so neither the values nor their order may change.
        """
        piece = self.piece
        always = (
            self.field.kinds,
            (piece.kind, piece.state, piece.x, piece.y) if piece else None,
            (self.queue, self.bag_state, self.hold, self.hold_used),
            (self.score, self.level, self.lines, self.pieces),
            (self.held, self.direction, self.soft_spent),
            (self.shift_wait_centiticks, self.opposite_wait_centiticks),
            (self.fallen, self.lowest_y, self.rest_ticks, self.restarts),
            (self.top_out is not None, self.entry_ticks, self.last_kick),
            (self.clears_in_a_row, self.back_to_back),
            (self.incoming, self.garbage_to_come, self.garbage_state),
        )
        # These count only when they are in use, which they never are under rules without them.
        optional = (self.own, self.chain, self.delayed, self.garbage_hundredths, self.rise_tick)
        return always if optional == (None, 0, (), 0, 0) else (*always, optional)
