"""The figures that a mode can show in its HUD, and the formatting of times and numbers."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from game.engine.game import Game
from game.engine.player import Player
from game.engine.rules import TICKS_PER_SECOND
from game.engine.ticks import garbage
from game.language import convention, number, phrase, phrase_in

_SPEED_EVERY_TICKS = 15  # Rates use a coarser clock, or they would change too fast to read.
_MOST_LISTED_PREVIEWS = 5  # A row of the panel has room for no more.


class Counts(Protocol):
    """The part of a seat's statistics that figures read. See `game.match.statistics`."""

    attack: int
    garbage_cleared: int
    back_to_back: int
    out_tick: int


class Reading(NamedTuple):
    """The current state of play, from which a `Figure` works out its value."""

    game: Game
    sent: Sequence[int]  # How many garbage rows each seat has sent.
    best: str = ""  # The record to beat. Empty in a replay.
    seat: int = 0  # The seat whose value comes first in `pair`.
    # Among three or more rivals, the seats whose values `pair` gives, if not only that of `seat`.
    shown: Sequence[int] | None = None
    counts: Sequence[Counts] = ()  # By seat. Only the figures beside a well read them.

    @property
    def player(self) -> Player:
        """The player in the first seat."""
        return self.game.players[0]

    @property
    def own(self) -> Player:
        """The player in `seat`."""
        return self.game.players[self.seat]

    def pair(self, by_seat: Sequence[object]) -> str:
        """Return one value for each seat, joined by slashes, with that of `seat` first."""
        if len(by_seat) > 2:
            seats = (self.seat,) if self.shown is None else self.shown
            return " / ".join(str(by_seat[seat]) for seat in seats)
        return " / ".join(map(str, reversed(by_seat) if self.seat else by_seat))

    def time(self, ticks: int) -> str:
        """Format ticks as a time: to a tenth of a second in play, and a thousandth at the end."""
        return clock(ticks, 3 if self.game.outcome else 1)


class Figure(NamedTuple):
    """One figure of the HUD: a label, and a function that gives its value."""

    label: str  # An English phrase, for `tr`.
    value: Callable[[Reading], object]  # The row is hidden while the value is "".
    runs: bool = False  # Whether the value changes as time passes, even without events.
    look: str = ""  # If set, only this look shows the row.
    spotlight: bool = False  # Whether the value, which must be short, is also large by the well.
    # What the player's choice to show or hide the figure is stored under. A figure that has no name
    # is known by its place in the mode's HUD.
    name: str = ""
    short_label: str = ""  # For the narrow room beside a phone's well.


def clock(ticks: int, decimals: int = 3) -> str:
    """Format ticks as minutes and seconds, such as `1:05.250`, rounding down."""
    seconds, part = divmod(ticks * 10**decimals // TICKS_PER_SECOND, 10**decimals)
    whole = f"{seconds // 60}:{seconds % 60:02}"
    return f"{whole}{convention('decimal separator', '.')}{part:0{decimals}}" if decimals else whole


def spaced(value: int) -> str:
    """Format a number with the language's mark between the thousands, such as `12 500`."""
    return f"{value:,}".replace(",", convention("thousands separator", " "))


def _lines(now: Reading) -> str:
    lines, goal = sum(player.lines for player in now.game.players), now.game.rules.goal_lines
    return f"{lines} / {goal}" if goal and not now.game.rules.goal_ticks else str(lines)


def _seconds(now: Reading) -> float:
    """Return the seconds played, for working out a rate. It is at least 1."""
    ticks = now.game.tick
    if not now.game.outcome:
        ticks -= ticks % _SPEED_EVERY_TICKS
    return max(1, ticks / TICKS_PER_SECOND)


def _speed(now: Reading) -> str:
    return now.pair([number(player.pieces / _seconds(now), 2) for player in now.game.players])


def _sent_a_minute(now: Reading) -> str:
    return now.pair([f"{rows * 60 / _seconds(now):.0f}" for rows in now.sent])


def _still_in(now: Reading) -> str:
    players = now.game.players
    return f"{sum(not player.top_out for player in players)} / {len(players)}"


def vs_score(attack: int, garbage_cleared: int, seconds: float) -> float:
    """Return TETR.IO's VS score: the rows of attack and of cleared garbage in 100 seconds."""
    return (attack + garbage_cleared) * 100 / seconds


def _vs_score(now: Reading) -> str:
    counts = now.counts[now.seat]
    ticks = counts.out_tick or now.game.tick
    if not (counts.out_tick or now.game.outcome):
        ticks -= ticks % TICKS_PER_SECOND  # Between clears, it then changes once a second.
    seconds = max(1, ticks / TICKS_PER_SECOND)
    return number(vs_score(counts.attack, counts.garbage_cleared, seconds), 1)


def _attack_a_piece(now: Reading) -> str:
    return number(now.counts[now.seat].attack / max(1, now.own.pieces), 2)


def _back_to_back(now: Reading) -> str:
    count = now.counts[now.seat].back_to_back
    return f"×{count}" if count else ""


def _previews(now: Reading) -> str:
    return " ".join(now.player.queue[: min(now.game.rules.previews, _MOST_LISTED_PREVIEWS)])


def _lines_left(now: Reading) -> int:
    return max(0, now.game.rules.goal_lines - now.own.lines)


# Translators: A label beside a phone's well. At most 6 letters, or 3 wide ones.
_LEFT = phrase_in("lines that remain", "Left")
SCORE = Figure(phrase("Score"), lambda now: spaced(now.player.score), name="score")
LEVEL = Figure(phrase("Level"), lambda now: now.player.level, name="level")
LINES = Figure(phrase("Lines"), _lines, name="lines")
PIECES = Figure(phrase("Pieces"), lambda now: now.player.pieces, name="pieces")
# Translators: The best result so far.
BEST = Figure(phrase("Best"), lambda now: now.best, name="best")
NEXT = Figure(phrase_in("the coming pieces", "Next"), _previews, name="next")
HOLD = Figure(phrase("Hold"), lambda now: now.player.hold or "—", name="hold")
LINES_LEFT = Figure(phrase("Lines left"), _lines_left, name="lines_left", short_label=_LEFT)
ROWS_LEFT = Figure(
    phrase("Rows left"), lambda now: garbage.rows_left(now.own), name="rows_left", short_label=_LEFT
)
SPEED = Figure(phrase("Pieces/s"), _speed, runs=True, name="speed")
SENT = Figure(phrase("Rows sent"), lambda now: now.pair(now.sent), name="sent")
SENT_A_MINUTE = Figure(phrase("Sent/min"), _sent_a_minute, runs=True, name="sent_a_minute")
# Translators: How many players have not been knocked out.
STILL_IN = Figure(phrase("Still in"), _still_in, name="still_in")
TIME = Figure(phrase("Time"), lambda now: now.time(now.game.tick), runs=True, name="time")
TIME_LEFT = Figure(
    phrase("Time left"),
    lambda now: now.time(now.game.rules.goal_ticks - now.game.tick),
    runs=True,
    name="time_left",
)

# Results has rows of its own for these. It adds any other figure of a mode's HUD.
STANDARD = {
    figure.name
    for figure in (
        *(SCORE, LEVEL, LINES, PIECES, BEST, NEXT, HOLD, LINES_LEFT, ROWS_LEFT),
        *(SPEED, SENT, SENT_A_MINUTE, STILL_IN, TIME, TIME_LEFT),
    )
}

# These stand beside each well, in every mode whose rules give them a meaning.
BACK_TO_BACK = Figure(
    phrase("Back-to-back"), _back_to_back, name="back_to_back", short_label=phrase("B2B")
)
VS_SCORE = Figure(
    phrase("VS score"), _vs_score, runs=True, name="vs_score", short_label=phrase("VS")
)
# Translators: APP is short for attack per piece.
ATTACK_A_PIECE = Figure(
    phrase("Attack/piece"), _attack_a_piece, name="attack_a_piece", short_label=phrase("APP")
)
GARBAGE_CLEARED = Figure(
    phrase("Garbage cleared"),
    lambda now: now.counts[now.seat].garbage_cleared,
    name="garbage_cleared",
    # Translators: A label beside a phone's well. At most 7 narrow letters, or 3 wide ones.
    short_label=phrase_in("rows of garbage", "Cleared"),
)

# The HUD of a plain game for score. The neon look also lists the queue and Hold as text.
PLAIN_HUD = (
    SCORE,
    LEVEL,
    LINES,
    NEXT._replace(look="neon"),
    HOLD._replace(look="neon"),
    BEST,
)
