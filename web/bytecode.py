"""Compile Python to bytecode ahead of time, which the page would otherwise do at every visit."""

import json
import os
import shutil
from collections.abc import Mapping
from pathlib import Path

from web import cache, layout
from web.archives import read_zip, write_zip
from web.errors import SetupError
from web.runtime.release import FILES, Release
from web.steps import run, say, step

SCRIPTS = (layout.PACKAGE / "precompile.cjs", layout.PACKAGE / "precompile.py")
LIBRARIES = (FILES["stdlib"], FILES["pygame"])
OLDEST_NODE = 18


def available() -> bool:
    if shutil.which("node"):
        try:
            if int(run(["node", "--version"]).lstrip("v").split(".")[0]) >= OLDEST_NODE:
                return True
        except (SetupError, ValueError):
            pass
    say(f"Skipping bytecode: with Node.js {OLDEST_NODE} or later, the page would start sooner.")
    return False


def libraries(runtime: Path) -> Path:
    """A cached folder with compiled copies of the runtime's `LIBRARIES`."""

    def fill(folder: Path) -> None:
        with step("Compiling the standard library and pygame to bytecode"):
            jobs = {runtime / name: folder / name for name in LIBRARIES}
            _convert(runtime, runtime / FILES["stdlib"], "library", jobs)

    key = cache.fingerprint(runtime / cache.SEAL, *SCRIPTS)
    return cache.ensure(f"bytecode-{key}", fill)


def compile_game(runtime: Path, apk: Path, target: Path) -> None:
    """Write the __pycache__ folders that belong over the unpacked `apk`."""
    with step("Compiling the game to bytecode"):
        _convert(runtime, libraries(runtime) / FILES["stdlib"], "game", {apk: target})


def _convert(runtime: Path, stdlib: Path, kind: str, jobs: Mapping[Path, Path]) -> None:
    paths = [path for job in jobs.items() for path in job]
    env = {**os.environ, "PYODIDE_LOCK": json.dumps(Release.pinned().lock)}
    run(["node", SCRIPTS[0], runtime, stdlib, kind, *paths], env=env)
    for target in jobs.values():
        write_zip(target, read_zip(target))
