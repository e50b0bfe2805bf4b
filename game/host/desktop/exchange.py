"""The desktop's way of passing text in and out: files and the clipboard."""

import codecs
from itertools import count
from pathlib import Path

import pygame

from game.host.base import Signal

MOST_BYTES = 16 * 1024 * 1024


class DesktopExchange:
    def __init__(self, waiting: list[Signal]) -> None:
        self._waiting = waiting

    def _send(self, kind: str, text: str) -> None:
        self._waiting.append(Signal(kind, 0, text=text))

    def forget_link(self) -> None:
        """A window has no address."""

    def ask_file(self) -> None:
        self._send("notice", "Drop the file on this window.")

    def read_file(self, path: Path) -> None:
        try:
            with path.open("rb") as file:
                data = file.read(MOST_BYTES + 1)
        except OSError as error:
            return self._send("notice", f"That file could not be read: {error.strerror}.")
        if len(data) > MOST_BYTES:
            return self._send("notice", "That file is too large: the limit is 16 MB.")
        wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return self._send("text", data.decode("utf-16" if wide else "utf-8", "replace"))

    def save_file(self, name: str, text: str) -> None:
        downloads = Path.home() / "Downloads"
        wanted = (downloads if downloads.is_dir() else Path.home()) / name
        paths = (wanted.with_stem(f"{wanted.stem}-{n}") if n > 1 else wanted for n in count(1))
        path = next(path for path in paths if not path.exists())
        try:
            path.write_text(text, "utf-8")
            self._send("notice", f"Saved as {path}")
        except OSError as error:
            self._send("notice", f"{path} could not be written: {error.strerror}.")

    def ask_clipboard(self) -> None:
        self._send("text", pygame.scrap.get_text())

    def copy(self, text: str, done: str) -> None:
        try:
            pygame.scrap.put_text(text)
            self._send("notice", done)
        except pygame.error as error:
            self._send("notice", f"The clipboard refused: {error}.")
