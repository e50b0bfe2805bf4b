"""What the game asks of the place it runs in."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol

from pygame import Rect, Surface

from game.host.signals import Signal

FONT_FILES = ("ChakraPetch-Medium.ttf", "ChakraPetch-Bold.ttf")


class Window(NamedTuple):
    """The size of the canvas, in its own pixels."""

    width: int
    height: int
    density: float  # Canvas pixels to a CSS pixel.
    insets: tuple[int, int, int, int] = (0, 0, 0, 0)  # Left, top, right, bottom: notches.
    font_scale: float = 1  # The browser's own font size, as a share of the usual 16 pixels.
    wants_contrast: bool = False  # Whether the system asks for more contrast, or forces colours.


class Sound(Protocol):
    """A sound effect, as game/audio/synth.py makes it: a tuple of its peak and its notes."""

    def samples(self) -> tuple[bytes, int]:
        """Return the sound's samples and their rate."""


class KeyValues(Protocol):
    """Text by key. Each method raises OSError: ENOSPC if it is full, any other if it is blocked."""

    def get(self, key: str) -> str | None:
        """Return a key's text, or None if it has none."""

    def set(self, key: str, text: str) -> None:
        """Store text under a key."""

    def remove(self, key: str) -> None:
        """Delete a key, if it is there."""

    def names(self) -> list[str]:
        """Return every key, those of other programs included."""


class Database(Protocol):
    """Bytes by shelf and name.

    Each request returns a function that gives None until the answer has come. That function raises
    OSError if the request has failed: with ENOSPC if the device is full.
    """

    def write(self, changes: Sequence[tuple[str, str, bytes | None]]) -> Callable[[], bool | None]:
        """Store each value under its shelf and name, in order. None deletes."""

    def read(self, shelf: str, names: Sequence[str]) -> Callable[[], list[bytes | None] | None]:
        """Fetch these values. One that is not there is None."""

    def names(self, shelf: str, before: str, most: int) -> Callable[[], list[str] | None]:
        """List the names that sort before this one, the last first. With `most` 0, all of them."""


class Download(Protocol):
    """A file that is being made a part at a time. Nothing is saved unless it is closed."""

    def write(self, text: str) -> None:
        """Add a part."""

    def close(self) -> None:
        """Offer the whole file to the player."""


class Exchange(Protocol):
    """Text in and out. Answers come later, as `Text` and `Notice` signals."""

    page: str  # The address at which somebody else can open the game, if it has one.
    has_lab: bool

    def ask_file(self) -> None:
        """Let the player pick a file."""

    def save_file(self, name: str, text: str) -> None:
        """Offer text as a download."""

    def start_file(self, name: str) -> Download:
        """Begin a download that is too large to be made at once."""

    def read_part(self, offset: int, length: int) -> Callable[[], str | None]:
        """Read some bytes of the file that `BackupFile` announced, as a `Database` request does."""

    def fetch_archive(self, name: str) -> Callable[[], bool | None]:
        """Add files that the page starts without to the game's, as a `Database` request does."""

    def ask_clipboard(self) -> None:
        """Read the clipboard."""

    def copy(self, text: str, done: str) -> None:
        """Put text on the clipboard, and then show the message `done`."""

    def share(self, text: str, done: str) -> None:
        """Offer text by a phone's share sheet. Elsewhere, copy it."""

    def open_lab(self) -> None:
        """Go to the Lab's page."""

    def ask_lab(self, question: dict[str, object]) -> None:
        """Tell the Lab's page, which holds this one, that its bot is to move."""


class Network(Protocol):
    """One WebSocket or data channel at a time. What happens on it comes as signals."""

    @property
    def reach(self) -> Literal["", "local", "far"]:
        """How far a data channel can go: nowhere, on this network, or by the site's ICE servers."""

    def invite(self) -> None:
        """Begin a direct connection. A `Described` signal follows."""

    def meet(self, sdp: str, candidates: list[str], is_invite: bool) -> None:
        """Take the other side's description: an invite to answer, or the reply to ours."""

    def relay_for(self, named_by_link: str) -> str:
        """Return the address of the relay to use, or nothing if there is none."""

    def public_servers(self) -> list[str]:
        """Return the hosts that would see the player's address in a `meet:` room.

        The list is empty if the site has turned such rooms off, or they cannot work here. Asking
        contacts nobody and loads nothing.
        """

    def connect(self, url: str) -> None:
        """Open a WebSocket, or for `meet:SECRET` a mesh of browsers that acts like a relay."""

    def send(self, text: str, binary: bool) -> None:
        """Send one message on the open line."""

    def disconnect(self) -> None:
        """Close the line."""


class Worker(Protocol):
    """A second interpreter, which runs game/bot_worker.py."""

    def start(self) -> None:
        """Start the interpreter, which takes a second or more the first time."""

    def ask(self, text: str, wanted: str) -> None:
        """Send a question. From now on only the answers with the `wanted` keys are kept."""

    def heard(self, key: str) -> str:
        """Return the answer with this key, or nothing if it has not come."""


class Tab(Protocol):
    """The address, the history, and notes that this tab alone keeps across a reload."""

    address: str  # At the start, with its query and fragment.
    depth: int  # How many of the game's history entries lie behind this page. -1 on a new visit.

    def show_trail(self, endings: list[str]) -> None:
        """Have one history entry for each: a query or a fragment. The last is the present one."""

    def note(self, name: str, text: str) -> None:
        """Keep text under a name, for this tab alone."""

    def recall(self, name: str) -> str:
        """Return what `note` kept under a name, or nothing."""


class Languages(Protocol):
    """The translations, and the letters of other scripts, as game/language/scripts.py has them."""

    @property
    def preferred(self) -> Sequence[str]:
        """The tags of the languages that the browser or system asks for, the favourite first."""

    @property
    def offered(self) -> Sequence[str]:
        """The tags of the translations."""

    def name_of(self, tag: str) -> str:
        """Return a language's name for itself."""

    def fetch(self, pack: str) -> Callable[[], Path | None]:
        """Get the folder of a pack, as a `Database` request does."""

    def announce(self, tag: str) -> None:
        """Note the language in use, for the host's own text."""


class Display(Protocol):
    """The window that the game is drawn in."""

    has_music: bool
    is_embedded: bool
    can_vibrate: bool
    worker: Worker | None

    @property
    def reduced_motion(self) -> bool:
        """Whether the system asks for less motion."""

    def window(self, sharp: bool) -> Window:
        """Measure the window. Unless `sharp`, a slow device may get fewer pixels than it has."""

    def point(self, clickable: bool) -> None:
        """Show a hand or an arrow as the mouse cursor."""

    def toggle_fullscreen(self) -> None:
        """Enter or leave fullscreen."""

    def vibrate(self, pattern_ms: Sequence[int]) -> None:
        """Vibrate and rest by turns for these times, in place of any pattern still running."""


class Host(Display, Protocol):
    """Everything that the game needs from the browser or the desktop."""

    storage: KeyValues
    database: Database
    exchange: Exchange
    network: Network
    tab: Tab
    languages: Languages
    font_folder: Path
    by_touch: bool  # Whether a finger is the main pointer.

    async def frame(self, sleep_ms: float) -> tuple[float, list[Signal]]:
        """Wait for the first display frame after the sleep, which any signal cuts short."""

    def present(self, frame: Surface, changed: list[Rect]) -> None:
        """Show the changed parts of a frame."""

    def load_sound(self, name: str, sound: Sound) -> None:
        """Keep a sound under a name. It is synthesized in the background, or when first played."""

    def play_sound(self, name: str, volume: float) -> None:
        """Start a loaded sound. With no audio device, do nothing."""

    def load_music(self, score: str) -> None:
        """Keep a score, as game/audio/music.py writes it."""

    def play_music(self, layers: Sequence[int], volume: float) -> None:
        """Have just these layers sound, until told otherwise. At volume 0 it stops."""

    def narrate(self, told: dict[str, Any]) -> None:
        """Pass what is on screen to screen readers and to an embedding page.

        It also says what input is wanted that would otherwise be the browser's: the pointer while
        `playing`, the ways that a menu `scrolls` (`up`, `down`), and the `keys` to take with Ctrl,
        or `*` for every key. A `field` asks for text to be typed: see `TextEntry.narration`.
        """

    def refuse(self, message: str) -> None:
        """Tell the embedding page why its command was not carried out."""

    def expose(self, state: Callable[[], dict[str, Any]]) -> None:
        """Offer the game's state to the outside."""

    def close(self) -> None:
        """Release the window and the devices."""
