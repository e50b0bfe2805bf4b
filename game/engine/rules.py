"""The engine's settings: a mode's `Rules`, a player's `Handling`, and their units."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from game.engine.board.bag import Randomizer, shuffled
from game.engine.board.field import GREY, KINDS, Cell
from game.engine.board.rotation import RotationSystem

if TYPE_CHECKING:
    from game.engine.player import Player

TICKS_PER_SECOND = 60
ROW = 65536  # Gravity counts in 1/65536 row a tick.
TICK = 100  # Handling counts in hundredths of a tick, so fractions of a frame add up exactly.
INSTANT = 40 * ROW  # A speed that crosses the whole field in one tick.


class Handling(NamedTuple):
    """A player's settings for how held buttons repeat.

    Times are in centiticks: hundredths of a tick, or 1/6 ms. By default a held direction starts to
    repeat after 167 ms, and then repeats every 33 ms.
    """

    das_centiticks: int = 10 * TICK  # Delayed auto-shift: the wait before repeating starts.
    arr_centiticks: int = 2 * TICK  # Auto-repeat rate: the time per column. 0 is instant.
    soft_centiticks: int = 2 * TICK  # Soft drop's time per row. 0 is instant.
    das_cut_centiticks: int = 0  # How long auto-shift waits after a spawn or a turn.
    recharge: bool = False  # Whether a direction charges again when its opposite is let go.


class Clear(NamedTuple):
    """What one lock achieved. The rules turn it into points and an attack."""

    lines: int
    spin: str = ""  # "full" or "mini" for a spin.
    back_to_back: bool = False  # Whether this clear and the last were both quads or spins.
    combo: int = 0  # How many locks in a row cleared before this one.
    perfect: bool = False  # Whether the clear emptied the field.
    # How many quads and spins in a row came before this clear. Always 0 without `counts_chains`.
    chain: int = 0


class Lock(NamedTuple):
    """One piece's lock, as the hooks of `Rules` are told of it."""

    piece: str  # The piece's letter.
    cells: tuple[Cell, ...]  # Where it locked, top row first.
    clear: Clear
    tick: int
    level: int  # The level before the lock.
    soft_ticks: int  # For how many ticks the piece was soft-dropped.
    soft_rows: int  # How far it fell in a soft drop that was still held at the lock.
    hard_rows: int  # How far it fell by hard or sonic drops.


@dataclass(frozen=True, kw_only=True, eq=False)
class Rules:
    """Everything that the engine needs to know to run a mode.

    The engine never asks which mode it is running: all differences between modes are in this
    record. To make a variant, use `dataclasses.replace` on existing rules, such as
    `game.modes.rulesets.guideline.GUIDELINE`. Rules compare by identity.
    """

    # `game.modes.rules_for` fills in these three; a mode leaves them alone.
    mode: str = ""
    aim: str = "survival"  # What the computer plays for. See `Mode.aim`.
    remake: Callable[[], "Rules"] | None = None  # Builds the same rules again, for pickling.

    seats: int = 1
    shared_field: bool = True  # If False, each seat has its own field and the last one left wins.
    team_numbers: tuple[int, ...] = ()  # Each rival's team, from 0. Empty if there are no teams.
    # Whether the one seat's rivals play on other devices. `new_game(apart=True)` sets this.
    has_distant_rivals: bool = False
    width: int = 10
    visible_rows: int = 20
    hidden_rows: int  # Rows above the visible ones, which pieces can still occupy.
    start_field: tuple[str, ...] = ()  # The stack, top to bottom, unless `new_game` is given one.
    levels: range | None = None  # If set, this replaces `Mode.levels`.

    # These five only tell the view what to show.
    previews: int = 5  # How many of the coming pieces are shown.
    invisible: bool = False  # Whether locked cells are hidden until the game ends.
    ghost: bool = True  # Whether the place where the piece would land may be shown.
    ghost_below_level: int = 0  # The level from which there is no ghost. 0 is never.
    # For a piece of the mode's own, the letter of the usual piece whose colour it takes.
    piece_colours: Mapping[str, str] = field(default_factory=dict)

    hold: bool = True
    rotation: RotationSystem  # Its shapes are the pieces that are dealt.
    randomizer: Randomizer = shuffled
    half_turns: bool = False
    t_spins: bool = False
    # Whether any piece that is turned into a place where it cannot move makes a mini spin.
    all_spins: bool = False
    bonuses: bool = False  # Whether combos, back-to-backs and perfect clears are rewarded.
    handling: Handling | None = None  # If set, this replaces each player's own handling.
    # Shifting as on the 1989 console: a blocked shift charges auto-shift fully, the charge is kept
    # unchanged between pieces, and a tick shifts before it turns.
    console_shifts: bool = False
    # (seat, kind) -> the lower left corner of a new piece's box.
    spawn: Callable[[int, str], Cell]
    falls_on_spawn: bool = False  # Whether a new piece drops one row at once.
    # lock -> ticks until the next spawn, including any delay for cleared lines.
    entry_delay_ticks: Callable[[Lock], int] | None = None
    pre_rotation: bool = False  # Whether a held turn button brings a piece in already turned.
    # level -> 1/65536 row a tick.
    gravity: Callable[[int], int]
    # How long a landed piece waits before it locks. With None, it locks as soon as gravity or a
    # soft drop fails to move it down.
    lock_delay_ticks: int | None
    # level -> ticks. If set, it replaces `lock_delay_ticks`, which must not be None.
    lock_delay_by_level: Callable[[int], int] | None = None
    # How many moves may restart the lock delay, until the piece falls lower.
    lock_restarts: int = 0
    soft_drop_locks: bool = False
    hard_drop: bool = True  # If False, the hard drop button does nothing.
    hard_drop_locks: bool = True  # If False, the hard drop is a sonic drop.
    lock_out: bool = False  # Whether locking wholly above the rim loses.
    soft_drop_points: int = 0  # Per row, as are `hard_drop_points`.
    hard_drop_points: int = 0
    # (clear, level before it) -> points.
    points: Callable[[Clear, int], int]
    # (level, lines before this lock, lines it cleared) -> the level after it.
    next_level: Callable[[int, int, int], int]
    # clear -> rows of garbage, which are sent if there is a rival.
    attack: Callable[[Clear], int] = lambda clear: 0
    counts_chains: bool = False  # Whether `Clear.chain` is counted.
    garbage_cap: int = 10  # The most waiting rows that enter on one lock.
    garbage_delay_ticks: int = 0  # How long an attack waits before it can enter.
    messiness_percent: int = 0  # The chance that the hole moves between two rows of one attack.
    # A handicap: for each seat, the percentage of a rival's attacks that it receives.
    garbage_percents: tuple[int, ...] = ()
    garbage_every_pieces: int = 0  # A garbage row rises after every so many locks. 0 is never.
    # rows that have risen by the clock -> ticks until the next one does.
    garbage_interval_ticks: Callable[[int], int] | None = None
    # A game with a goal is won when every player has reached it. 0 is no goal.
    goal_lines: int = 0
    goal_level: int = 0
    goal_ticks: int = 0
    goal_garbage_rows: int = 0
    section_levels: int = 50  # On the way to `goal_level`, so many levels are timed as a section.
    must_clear: bool = False  # Whether a lock that clears nothing loses.

    # A mode's own state starts as `own_state` and is kept in `Player.own`. It may be made of None,
    # bools, ints, strings and tuples, named or not. The hooks read the player and never change it.
    own_state: Any = None
    # Scores every lock in place of `points`, which then only guides the computer. The player's
    # level, lines and own state are still those from before the lock.
    lock_points: Callable[["Player", Lock], int] | None = None
    # Returns the new own state. The player's field, score, level and lines are up to date.
    after_lock: Callable[["Player", Lock], Any] | None = None
    # Ends of the mode's own. Both are asked after every lock, and must not depend on the time.
    is_won: Callable[["Player"], bool] | None = None
    is_lost: Callable[["Player"], bool] | None = None

    def __reduce__(self) -> tuple[object, tuple[()]]:
        return self.remake, ()

    @property
    def height(self) -> int:
        """The field's height in rows, including the hidden ones."""
        return self.visible_rows + self.hidden_rows

    @cached_property
    def kinds(self) -> str:
        """The letters of the pieces: the usual ones in their usual order, and then any others."""
        return "".join(sorted(self.rotation.shapes, key=lambda kind: (KINDS + kind).index(kind)))

    @cached_property
    def reads_locks(self) -> bool:
        """Whether any of the rules' functions takes a `Lock`."""
        return bool(self.entry_delay_ticks or self.lock_points or self.after_lock)

    def colour_of(self, kind: str) -> str:
        """Return the letter of the usual piece whose colour a `kind` has, or "#" for garbage."""
        if kind in self.piece_colours:
            return self.piece_colours[kind]
        return kind if kind in KINDS + GREY else KINDS[self.kinds.index(kind) % len(KINDS)]

    def shows_ghost(self, level: int) -> bool:
        """Return whether a player at this level may see the ghost piece."""
        return self.ghost and not 0 < self.ghost_below_level <= level

    def lock_delay_at(self, level: int) -> int | None:
        """Return the lock delay at this level, in ticks."""
        by_level = self.lock_delay_by_level
        return by_level(level) if by_level else self.lock_delay_ticks

    @cached_property
    def teams(self) -> tuple[int, ...]:
        """Each seat's team, from 0. Without teams, every seat is a team of its own."""
        return self.team_numbers or tuple(range(self.seats))

    @property
    def is_crowd(self) -> bool:
        """Whether three or more rivals play, so that the game can go on after one is out."""
        return self.seats > 2 and not self.shared_field

    @property
    def has_partners(self) -> bool:
        """Whether several players share one field."""
        return self.seats > 1 and self.shared_field
