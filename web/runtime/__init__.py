"""Get Pyodide and pygame-ce for WebAssembly: download them, or else build from source."""

import os
from functools import partial
from pathlib import Path

from web import cache
from web.errors import SetupError
from web.runtime import recipe
from web.runtime.compiler import build
from web.runtime.release import Release, download
from web.steps import say

ROUTES = ("auto", "download", "build")


def obtain(release: Release | None = None) -> Path:
    """The cached folder holding the files of `release.FILES`."""
    route = os.environ.get("TETRAGLOW_RUNTIME") or "auto"
    if route not in ROUTES:
        raise SetupError(f"TETRAGLOW_RUNTIME is {route!r}; use one of {', '.join(ROUTES)}.")
    release = release or Release.pinned()
    downloaded = f"downloaded-{cache.fingerprint(*(pin.sha256 for pin in release.pins.values()))}"
    built = f"built-{cache.fingerprint(Path(recipe.__file__))}"

    # Without this, an offline machine would wait for the download to fail at every start.
    if route == "auto" and (found := cache.find(downloaded) or cache.find(built)):
        return found
    if route != "build":
        try:
            return cache.ensure(downloaded, partial(download, release))
        except SetupError as error:
            if route == "download":
                raise
            say(f"{error}\nBuilding the runtime from source instead.")
    return cache.ensure(built, build)
