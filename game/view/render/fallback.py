"""Finding a font for a letter that the game's own typeface lacks, and fetching it if need be."""

from collections.abc import Callable
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from game import language
from game.language import scripts

# Asks for a pack. The function that it returns gives the pack's folder, or None until it has come.
Fetch = Callable[[str], Callable[[], Path | None]]


class Face(NamedTuple):
    """The files of a font. Indexing it with whether text is bold gives the one to use."""

    regular: Path
    bold: Path


class Lack(Enum):
    """Why a letter has no font."""

    ON_ITS_WAY = auto()
    NO_GLYPH = auto()


def _faces_in(folder: Path) -> dict[str, Face]:
    """Return the font of each letter in a pack."""
    faces: dict[str, Face] = {}
    for listing in folder.glob("*.txt"):
        regular, bold = listing.with_suffix(".ttf"), folder / f"{listing.stem}-bold.ttf"
        face = Face(regular, bold if bold.exists() else regular)
        faces |= dict.fromkeys(listing.read_text("utf-8"), face)
    return faces


class Fallback:
    """The fonts of the language in use, and the slices that other text has called for."""

    def __init__(self) -> None:
        self.fetch: Fetch | None = None
        self.waiting: dict[str, Callable[[], Path | None]] = {}  # By the pack's name.
        self.has_lost_letters = False  # Whether a box is drawn only because a fetch failed.
        self._failed: set[str] = set()
        self._folders: dict[str, Path] = {}
        self._index: dict[str, bytes] = {}
        self._faces: dict[str, Face] = {}

    def use_language(self, pack: Path | None) -> None:
        """Draw with the fonts of this language's pack first, and choose all others afresh."""
        self._faces = _faces_in(pack) if pack else {}
        self.try_again()

    def try_again(self) -> bool:
        """Forget the fetches that have failed, and return whether there were any."""
        failed, self._failed, self.has_lost_letters = self._failed, set(), False
        return bool(failed)

    def face_for(self, letter: str) -> Face | Lack:
        """Return the font that draws a letter. If it has to be fetched, that begins."""
        if face := self._faces.get(letter):
            return face
        if isinstance(index := self._folder_of(scripts.INDEX), Lack):
            self.has_lost_letters |= index is Lack.NO_GLYPH and bool(self.fetch)
            return index
        self._index = self._index or {it: (index / it).read_bytes() for it in scripts.TYPEFACES}
        slices = self._slices_with(ord(letter))
        for name in slices:
            if isinstance(folder := self._folder_of(name), Path):
                self._faces[letter] = face = _faces_in(folder)[letter]
                return face
            if folder is Lack.ON_ITS_WAY:
                return folder
        self.has_lost_letters |= bool(slices)
        return Lack.NO_GLYPH

    def collect(self) -> bool:
        """Take the packs that have come or failed. Return True when the last of them has."""
        was_waiting = bool(self.waiting)
        for name, answer in list(self.waiting.items()):
            del self.waiting[name]
            self._receive(name, answer)
        return was_waiting and not self.waiting

    def _slices_with(self, code: int) -> list[str]:
        """Name the slices that have a letter: the language's own, and then those in daily use."""
        preferred = scripts.preferred_typefaces(language.current())
        numbers = {name: it[code] for name, it in self._index.items() if code < len(it)}
        names = sorted(
            (name for name, number in numbers.items() if number),
            key=lambda name: 0 if name in preferred else 1 + _is_rare(numbers[name]),
        )
        return [f"{name}-{numbers[name]}" for name in names]

    def _folder_of(self, pack: str) -> Path | Lack:
        if pack in self._folders:
            return self._folders[pack]
        if pack in self.waiting:  # Only `collect` takes it, so that blank lines are drawn again.
            return Lack.ON_ITS_WAY
        if pack in self._failed or not self.fetch:
            return Lack.NO_GLYPH
        return self._receive(pack, self.fetch(pack))

    def _receive(self, pack: str, answer: Callable[[], Path | None]) -> Path | Lack:
        try:
            folder = answer()
        except OSError:
            self._failed.add(pack)
            return Lack.NO_GLYPH
        if folder is None:
            self.waiting[pack] = answer
            return Lack.ON_ITS_WAY
        self._folders[pack] = folder
        return folder


def _is_rare(slice_number: int) -> bool:
    return slice_number >= scripts.FIRST_RARE_SLICE
