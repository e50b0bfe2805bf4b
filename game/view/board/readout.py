"""What a screen wants shown around the wells. It is plain data, which the views draw."""

from typing import NamedTuple

from game.engine.board.rotation import Piece
from game.view.board.gauges import Gauge

Rows = tuple[tuple[str, str], ...]


class WellTag(NamedTuple):
    """What is written on one rival's well."""

    name: str  # It is shortened if it does not fit.
    note: str = ""  # A few letters, such as the progress in a race.
    place: int | None = None  # From 1. A well with a place is drawn as out, or as finished.
    team: int | None = None  # From 0, or None in a game without teams.
    is_target: bool = False  # Whether the next attack of the player here will hit this well.
    short_name: str = ""  # If set, it stands beside a full well where `name` does not fit.


class Readout(NamedTuple):
    """Everything that a screen wants shown around the wells, besides the game's own state."""

    title: str
    rows: Rows  # The figures, each as a label and a value.
    hint: str
    keys: Rows  # Each action, and its keys separated by commas.
    paused: bool = False
    hover: str = ""
    buttons: tuple[str, ...] = ("pause", "restart")
    # In touch play the whole window takes taps, so Pause moves to a corner of a wide layout.
    by_touch: bool = False
    names: Rows = ()  # With two seats, each player's name and a line about them.
    tags: tuple[WellTag, ...] = ()  # One for each seat, or none. They take the place of `names`.
    has_banner: bool = False
    ghost: bool = True
    pieces: bool = True  # Whether the falling pieces are shown.
    previews: int | None = None  # How many previews to show, if fewer than the rules allow.
    best: str = ""  # The best result, which a narrow window shows after the first three rows.
    suggestion: Piece | None = None
    misplaced: Piece | None = None  # Where a piece went, and should not have.
    marked_seat: int = 0  # The seat whose well shows `suggestion` and `misplaced`.
    spotlight: tuple[str, str] | None = None  # A label and a value, shown large beside the well.
    gauges: tuple[tuple[Gauge, ...], ...] = ()  # The figures beside each seat's well.
    has_miniature: bool = False  # Whether a ghost's small stack stands under the previews.
    in_corner: bool = False  # Whether a glass panel stays in the window's corner.
    reveals: bool = False  # Whether to show a stack that the rules make invisible.
