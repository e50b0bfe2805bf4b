"""Servers that tests start on loopback: a plain static one, and a program that prints its URL."""

import re
import subprocess
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from typing import Any

from web.serve import HOST, Server


class PlainHandler(SimpleHTTPRequestHandler):
    """Python's stock file server, which sends no special headers."""

    def log_message(self, format: str, *args: Any) -> None:
        """Keep requests out of the tests' output."""


@contextmanager
def running(server: Server) -> Iterator[str]:
    with server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server.url
        finally:
            server.shutdown()


@contextmanager
def static_server(folder: Path, handler: type[PlainHandler] = PlainHandler) -> Iterator[str]:
    """Yield the folder's URL, which ends in a slash."""
    with running(Server((HOST, 0), partial(handler, directory=str(folder)))) as url:
        yield url


@contextmanager
def serving_program(
    command: Sequence[str | Path], cwd: Path, env: Mapping[str, str], announcement: str
) -> Iterator[str]:
    """Run a program until the block ends. Yield its URL, once it prints `announcement`.

    The pattern's first group is the port.
    """
    with subprocess.Popen(
        command,
        cwd=cwd,
        env={**env, "PYTHONUNBUFFERED": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        assert process.stdout
        # A program that never announces itself must fail the test, not hang it.
        deadline = threading.Timer(120, process.kill)
        deadline.start()
        try:
            lines, match = [], None
            for line in process.stdout:
                lines.append(line)
                if match := re.search(announcement, line):
                    break
            deadline.cancel()
            assert match, "".join(lines)
            # A full pipe would block the program.
            threading.Thread(target=process.stdout.read, daemon=True).start()
            yield f"http://{HOST}:{match[1]}/"
        finally:
            deadline.cancel()
            process.terminate()
