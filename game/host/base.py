"""What the game asks of the place it runs in."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from pygame import Rect, Surface

KEYBOARD = "keys"
FONT_FILES = ("ChakraPetch-Medium.ttf", "ChakraPetch-Bold.ttf")


class Signal(NamedTuple):
    """Something that happened outside. Positions are in canvas pixels.

    down, up               a key `code` on `device`; `text` is what the key says on it
    label                  the key `code` says `text` on this keyboard
    press, move, release   the pointer `code` of a `device` ("mouse" or "touch") at x, y
    cancel                 the system took that pointer away
    pick                   a screen reader chose the menu item numbered x
    command                the embedding page asks for `code`; `text` is a query of its fields
    wheel                  y is 1 or -1
    blur, hide, show       focus was lost; the page went out of sight; it is back
    socket                 `code` is open, text or binary (with `text`), or close (with its code x)
    plug, unplug           a gamepad at the port `device`; `text` names it, `code` is its mapping
    button, axis           its button or axis `code` now reads x
    text                   a file, a paste or a link came in
    notice                 `text` is something to tell the player
    motion                 the system's wish for reduced motion changed
    resize, quit, wake
    """

    kind: str
    time_ms: float
    device: str = ""
    code: str = ""
    text: str = ""
    x: float = 0
    y: float = 0


class Window(NamedTuple):
    width: int
    height: int
    density: float  # Canvas pixels to a CSS pixel.
    insets: tuple[int, int, int, int] = (0, 0, 0, 0)  # Left, top, right, bottom: notches.


class KeyValues(Protocol):
    """Each method raises OSError when storage is blocked or full."""

    def get(self, key: str) -> str | None: ...
    def set(self, key: str, text: str) -> None: ...
    def remove(self, key: str) -> None: ...
    def names(self) -> list[str]: ...


class Exchange(Protocol):
    """Text in and out. Answers come later, as `text` and `notice` signals."""

    def forget_link(self) -> None:
        """Take the fragment off the address, so that a reload does not open it again."""

    def ask_file(self) -> None: ...
    def save_file(self, name: str, text: str) -> None: ...
    def ask_clipboard(self) -> None: ...
    def copy(self, text: str, done: str) -> None: ...


class Network(Protocol):
    """One WebSocket at a time. What happens on it comes as `socket` signals."""

    page: str  # The address that another player should open.

    def relay_for(self, named_by_link: str) -> str:
        """The relay's address, or nothing if there is none."""

    def connect(self, url: str) -> None: ...
    def send(self, text: str, binary: bool) -> None: ...
    def disconnect(self) -> None: ...

    def note(self, name: str, text: str) -> None:
        """Remember something for this tab alone, across a reload."""

    def recall(self, name: str) -> str: ...


class Host(Protocol):
    storage: KeyValues
    exchange: Exchange
    network: Network
    address: str  # The page's own, with its query and fragment.
    font_folder: Path
    by_touch: bool  # Whether a finger is the main pointer.

    @property
    def reduced_motion(self) -> bool: ...

    async def frame(self, sleep_ms: float) -> tuple[float, list[Signal]]:
        """Wait for the first display frame after the sleep, which any signal cuts short."""

    def window(self, sharp: bool) -> Window:
        """Unless `sharp`, a slow device may be given fewer pixels than its screen has."""

    def present(self, frame: Surface, changed: list[Rect]) -> None: ...

    def load_sound(self, name: str, samples: bytes, rate: int) -> None:
        """Keep 16-bit mono samples under a name."""

    def play_sound(self, name: str, volume: float) -> None:
        """Start a loaded sound. With no audio device, do nothing."""

    def point(self, clickable: bool) -> None:
        """Set the mouse cursor."""

    def toggle_fullscreen(self) -> None: ...

    def narrate(self, told: dict[str, Any]) -> None:
        """Pass what is on screen to screen readers and to an embedding page."""

    def refuse(self, message: str) -> None:
        """Tell the embedding page why its command was not carried out."""

    def expose(self, state: Callable[[], dict[str, Any]]) -> None:
        """Offer the game's state to the outside."""

    def close(self) -> None: ...
