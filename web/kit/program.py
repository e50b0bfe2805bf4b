"""Another program that speaks in lines of JSON, and may hang, die or talk nonsense."""

import json
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from queue import Empty, Queue
from typing import Any

import psutil

_LONGEST_LINE = 1_000_000
_MOST_WAITING = 100

Message = dict[str, Any]


class ForfeitError(ValueError):
    """A player cannot go on. The message is the cause."""


class Program:
    """Threads do all the reading and writing, so no pipe can hold the caller past its deadline."""

    def __init__(self, command: Sequence[str] | str, echoes: bool = False) -> None:
        """With `echoes`, its error stream is passed on. Otherwise only the last line is kept."""
        try:
            pipe = subprocess.PIPE
            self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe)
        except (OSError, ValueError, IndexError) as error:
            raise ForfeitError(f"it cannot be started: {error}") from None
        self._echoes = echoes
        self._heard: Queue[bytes] = Queue(_MOST_WAITING)
        self._to_say: Queue[bytes] = Queue()
        self._complaints: deque[str] = deque([""], 1)
        self._threads = [
            threading.Thread(target=job, daemon=True)
            for job in (self._note, self._read, self._write)
        ]
        for thread in self._threads:
            thread.start()

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as stream:
            while line := stream.readline(_LONGEST_LINE):
                self._heard.put(line)
        self._heard.put(b"")

    def _note(self) -> None:
        assert self._process.stderr
        with self._process.stderr as stream:
            while line := stream.readline(_LONGEST_LINE).decode(errors="replace"):
                self._complaints.extend(filter(None, [line.strip()[:200]]))
                print(line * self._echoes, end="", file=sys.stderr)

    def _write(self) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as stream:
            while line := self._to_say.get():
                stream.write(line)
                stream.flush()

    def send(self, message: Message) -> None:
        self._to_say.put(json.dumps(message).encode() + b"\n")

    def messages(self, seconds: float) -> Iterator[Message]:
        """Those that come within the time. After it, or if it fails, raises ForfeitError."""
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            try:
                line = self._heard.get(timeout=left)
            except Empty:
                break
            if not line:
                raise ForfeitError(self._last_words())
            try:
                message = json.loads(line) if line.strip() else {}
            except (ValueError, RecursionError):
                message = None
            if not isinstance(message, dict):
                said = line.decode(errors="replace").strip()
                raise ForfeitError(f"it sent a line that is no JSON object: {said[:60]!r}")
            yield message
        raise ForfeitError(f"it gave no answer within {seconds:g} s")

    def _last_words(self) -> str:
        self._threads[0].join(1)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        status = self._process.returncode
        ending = "it closed its output" if status is None else f"it ended with status {status}"
        return ": ".join(filter(None, (ending, self._complaints[0])))

    def close(self) -> None:
        """With any programs that it started, as a launcher does."""
        family = []
        with suppress(psutil.Error):
            family = psutil.Process(self._process.pid).children(recursive=True)
        self._to_say.put(b"")
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(0.2)
        self._process.kill()
        for child in family:
            with suppress(psutil.Error):
                child.kill()
        self._process.wait()
        while not self._heard.empty():
            self._heard.get()
