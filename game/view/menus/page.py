"""A menu as data."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from pygame import Rect

from game.view.render.canvas import Sprite
from game.view.render.colours import Rgb


class Slider(NamedTuple):
    """An item's slider. `move` is called with the new share when the knob is dragged."""

    share: float  # Where the knob is, from 0 to 1.
    move: Callable[[float], object]
    colours: tuple[Rgb, ...] = ()  # If given, the track shades through these from left to right.


class Item(NamedTuple):
    """One entry of a menu: a button, a setting with a value, or a card."""

    label: str
    choose: Callable[[], object] | None = None
    value: str = ""
    adjust: Callable[[int], object] | None = None  # Takes -1 or 1.
    detail: str = ""  # Shown on a card; otherwise under the list, while the item is selected.
    piece: str = ""  # Makes the item a card, with this piece as its emblem.
    beside: bool = False  # Shares the row of the item before it.
    opens: bool = False  # Leads to another screen, and shows an arrow.
    warning: bool = False
    slider: Slider | None = None
    cell: tuple[int, int] | None = None  # In a grid: its column, and how many there are.
    # Tints an item that the player has completed, or dims one that can be chosen only later.
    mark: Literal["", "plain", "gold", "later"] = ""
    icon: str = ""  # Stands before the label of an item that `opens`.
    language: str = ""  # The tag of the label's language for a screen reader, if it has its own.


class Page(NamedTuple):
    """Everything that one menu shows."""

    title: str
    items: list[Item]
    note: str = ""
    footer: str = ""
    style: Literal["list", "home", "banner"] = "list"  # Home has the logo; a banner floats.
    fits: bool = False  # Its cards shrink, or stand in two columns, rather than scroll. No footer.
    headline: str = ""  # A line in large gold letters, such as a score.
    # Draws into the rectangle it is given, between the heading and the items.
    figure: Callable[[Rect, float], list[Sprite]] | None = None
    figure_units: int = 0
    least_rows: int = 2  # The figure shrinks to leave room for this many rows.
    # Given a width and a unit, the figure's height with large text, if not `figure_units`.
    figure_needs: Callable[[int, float], float] | None = None
    figure_is_pinned: bool = False  # It never scrolls, and is made lower if it does not fit.
    figure_words: str = ""  # What a screen reader is told in its place.
