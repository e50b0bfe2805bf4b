"""An activity: one part of a session, which adds commands, figures or pictures to a game."""

from collections.abc import Callable
from enum import Enum, IntEnum, auto
from typing import TYPE_CHECKING, NamedTuple

from pygame import Rect

from game.engine.events import Event
from game.host.signals import Bare, Input, Signal
from game.language import phrase
from game.view.board.layout import NO_EXTRAS, Extras
from game.view.board.readout import Readout
from game.view.render.canvas import Sprite

if TYPE_CHECKING:
    from game.screens.play.session import Session
    from game.view.board.caption import Caption


class Row(IntEnum):
    """The rows of a banner's menu, from the top. Commands of one row stand side by side."""

    FIRST = auto()  # The start of MAIN.
    MAIN = auto()
    RECOVERY = auto()
    SEATS = auto()
    MOVES = auto()
    TOOLS = auto()
    SEARCH = auto()
    PAGES = auto()
    RESULTS = auto()
    FRIENDS = auto()
    LOOK = auto()
    SETTINGS = auto()
    EXIT = auto()


class Command(NamedTuple):
    """Something that the player can do now, by a key, a menu, a button or an embedding page."""

    label: str
    run: Callable[[], object]
    row: Row | None = None  # Where a banner's menu lists it, if it does.
    button: str = ""  # The words or icon of its button beside the well, if it has one.
    spoken: bool = False  # A screen reader is offered it in play, even without such a button.
    prompt: str = ""  # A phrase for a banner's title, such as `TO_RESTART`.


TO_RESTART = phrase("Press {key} to restart")
Commands = dict[str, Command]  # By name. A key that is bound to an action runs its namesake.


class Ending(Enum):
    """How a game came to be over."""

    FINISHED = auto()  # It was played to its end.
    GIVEN_UP = auto()  # The player chose End game, so it stands as it is.
    VOID = auto()  # It has no result: it was restarted, never touched, or taken by another tab.


class Topic(Enum):
    """The banners to which an activity can add a remark."""

    PAUSE = auto()
    RESULT = auto()
    END_GAME = auto()  # The question before End game.


class Covered(Bare):
    """Another screen is about to go over the game."""


class Activity:
    """The hooks of a part, which all do nothing by default. No activity inherits from another."""

    def attach(self, session: "Session") -> None:
        """Join a session. This happens once, before any other hook."""
        self.session, self.ui, self.saves = session, session.ui, session.services.saves

    def begin(self) -> None:
        """Note that the session has taken up a game: a new, continued or edited one."""

    def events(self, events: list[Event]) -> None:
        """Hear what a tick did."""

    def end(self, ending: Ending) -> None:
        """Note that the game is over."""

    def update(self, now_ms: float) -> bool:
        """Do a frame's work. Return True to ask for the next frame too."""
        return False

    def input(self, signal: Input) -> bool:
        """See input before the game and its banner do. Return True to keep it from them."""
        return False

    def notice(self, signal: Signal) -> None:
        """Hear any other signal."""

    def commands(self) -> Commands:
        """Offer what can be done now."""
        return {}

    def figures(self, readout: Readout) -> Readout:
        """Add to the panel, or mark a place in the well."""
        return readout

    def remark(self, topic: Topic) -> str:
        """Add some words to a banner."""
        return ""

    def room(self) -> Extras:
        """Ask the layout for room for a caption or for buttons."""
        return NO_EXTRAS

    def caption(self) -> "Caption | None":
        """Give words to show beside the well, in the room that was asked for."""
        return None

    def overlay(self) -> list[Sprite]:
        """Draw over the game while there is no banner."""
        return []

    def buttons(self) -> dict[str, Rect]:
        """Say which places in the overlay run which command."""
        return {}
