"""Pyodide's public release, as pinned in static/release.json, which the page reads too."""

import http.client
import json
import os
import urllib.request
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from web import cache, layout
from web.errors import SetupError
from web.steps import Progress, step

# A runtime folder, by the role that each file has in the page. Both routes end in this.
CORE = {
    "api": "pyodide.js",
    "glue": "pyodide.asm.js",
    "wasm": "pyodide.asm.wasm",
    "stdlib": "python_stdlib.zip",
}
FILES = {**CORE, "pygame": "pygame.zip"}

TIMEOUT_S = 15
CHUNK_BYTES = 1 << 16


@dataclass(frozen=True)
class Pin:
    name: str
    sha256: str


@dataclass(frozen=True)
class Release:
    base: str
    pins: dict[str, Pin]
    lock: dict[str, Any]

    @classmethod
    def pinned(cls) -> Self:
        data = json.loads((layout.STATIC / "release.json").read_bytes())
        base = os.environ.get("TETRAGLOW_MIRROR") or data["base"]
        pins = {role: Pin(file["name"], file["sha256"]) for role, file in data["files"].items()}
        return cls(base.rstrip("/") + "/", pins, data["lock"])


def download(release: Release, folder: Path) -> None:
    for role, pin in release.pins.items():
        with step(f"Downloading {pin.name}") as progress:
            _fetch(release.base + pin.name, folder / FILES[role], progress)
            cache.verify(folder / FILES[role], pin.sha256)


def _fetch(url: str, path: Path, progress: Progress) -> None:
    try:
        with urllib.request.urlopen(url, timeout=TIMEOUT_S) as response, path.open("wb") as file:
            total = int(response.headers.get("Content-Length", 0))
            while chunk := response.read(CHUNK_BYTES):
                file.write(chunk)
                if total:
                    progress(file.tell(), total)
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise SetupError(f"Could not download {url}: {error}") from error
