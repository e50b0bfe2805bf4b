"""Pyodide's package on npm, which has the release's core files but no pygame."""

import shutil
import tarfile
import tempfile
from collections.abc import Iterable
from pathlib import Path

from web.errors import SetupError
from web.runtime import recipe
from web.steps import require, run


def pack(folder: Path) -> Path:
    """Have the npm client put the package's tarball into `folder`."""
    require({"npm": "install Node.js and npm"})
    # On Windows it is npm.cmd, which only `which` finds.
    run([str(shutil.which("npm")), "pack", f"pyodide@{recipe.PYODIDE}"], cwd=folder)
    return folder / recipe.ARCHIVES["pyodide"].file


def extract(names: Iterable[str], folder: Path) -> None:
    """Put these files of the package into `folder`. The caller checks their hashes."""
    with tempfile.TemporaryDirectory() as work:
        tarball = pack(Path(work))
        try:
            with tarfile.open(tarball) as archive:
                for name in names:
                    file = archive.extractfile(f"package/{name}")
                    (folder / name).write_bytes(file.read() if file else b"")
        except (OSError, EOFError, KeyError, tarfile.TarError) as error:
            raise SetupError(f"npm's {tarball.name} cannot be read: {error}") from error
