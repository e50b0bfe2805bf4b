"""A copy of the working tree, for tests that would otherwise change the real one."""

import shutil
from pathlib import Path

from web import layout

MADE_HERE = (".git", ".venv", ".*_cache", ".hypothesis", "__pycache__", "build", "dist")


def copy_checkout(target: Path) -> Path:
    """As a new clone would be: no runtime has been prepared in it."""
    prepared = (layout.MARKER, f"{layout.RUNTIME_PREFIX}*")
    shutil.copytree(layout.ROOT, target, ignore=shutil.ignore_patterns(*MADE_HERE, *prepared))
    return target
