"""A copy of the working tree, for tests that would otherwise change the real one."""

import shutil
from pathlib import Path

from web import layout

MADE_HERE = (".git", ".venv", ".*_cache", ".hypothesis", "__pycache__", "dist")


def copy_checkout(target: Path) -> Path:
    """As a new clone would be: no runtime has been prepared in it."""
    anywhere = shutil.ignore_patterns(*MADE_HERE, layout.MARKER, f"{layout.RUNTIME_PREFIX}*")

    def ignore(folder, names):
        return anywhere(folder, names) | ({"build"} if Path(folder) == layout.ROOT else set())

    shutil.copytree(layout.ROOT, target, ignore=ignore)
    return target
