"""Adding an outside mode to this process's catalogue, once it has shown that it can be played."""

import os
import re
import sys
from dataclasses import replace
from itertools import count
from pathlib import Path
from types import ModuleType

from game.engine.board.field import GREY
from game.engine.buttons import HARD
from game.modes import CATALOGUE, new_game, rules_for
from game.modes.parts.checks import check_mode
from game.modes.parts.figures import Reading
from game.modes.parts.mode import Mode
from game.own_modes.fingerprint import fingerprint
from game.own_modes.source import source_of

_FOLDERS = ("parts", "rulesets")  # A built site has the mode's file beside these.
_MOST_TICKS = 600

_files: dict[str, tuple[Path, str]] = {}  # The path and the source of each mode from a file.


def _plain(text: str) -> str:
    return re.sub(r"[^a-z0-9]+", "_", text.lower()).strip("_")


def name_of(path: Path) -> str:
    """Return the name of the mode in a file, which is made from the file's own name."""
    return _plain(path.stem)


def add_file(file: str | os.PathLike[str]) -> str:
    """Add the mode in a file, and return its name. A file that has been edited is loaded again.

    Raises OSError if the file is unreadable, and ValueError if it is not a working mode. An error
    in the file's own code is passed on.
    """
    path = Path(file)
    name, source = name_of(path), source_of(path)
    if not name:
        raise ValueError(
            "a mode is named after its file, and links need a name with a letter from a to z or a "
            "digit. Rename the file. Its title can be in any language"
        )
    known_path, known_source = _files.get(name, (None, ""))
    if name in _FOLDERS or (name in CATALOGUE and known_path != path.resolve()):
        raise ValueError(f"a mode is named after its file, and that name is taken: {name}")
    if name in CATALOGUE and known_source == source:
        return name
    module = sys.modules[f"own_mode_{name}"] = ModuleType(f"own_mode_{name}")
    module.__file__ = str(path)
    exec(compile(source, str(path), "exec"), vars(module))
    mode = vars(module).get("MODE")
    if not isinstance(mode, Mode):
        raise ValueError("it does not set MODE to a Mode")
    _add(name, mode if mode.edition is not None else replace(mode, edition=fingerprint(source)))
    _files[name] = path.resolve(), source
    return name


def add_mode(mode: Mode) -> str:
    """Add a mode if it is new, and return its name, which is made from its title."""
    for name, known in CATALOGUE.items():
        if known is mode:
            return name
    stem = _plain(mode.title) or "mode"
    names = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
    name = next(name for name in names if name not in CATALOGUE)
    _add(name, mode)
    return name


def _add(name: str, mode: Mode) -> None:
    """Put a mode in the catalogue, but leave the catalogue as it was if it cannot be played."""
    check_mode(mode)
    earlier = CATALOGUE.get(name)
    CATALOGUE[name] = mode
    try:
        _try_playing(name, mode)
    except BaseException:
        if earlier:
            CATALOGUE[name] = earlier
        else:
            del CATALOGUE[name]
        raise


def _try_playing(name: str, mode: Mode) -> None:
    """Play for a few seconds and read the mode's figures, so that its errors show up early."""
    game = new_game(name, field=[GREY * rules_for(name).width])  # The first lock clears a line.
    for tick in range(_MOST_TICKS):
        game.step(HARD if tick % 30 == 0 else 0)
    for figure in mode.hud_for(game.rules):
        figure.value(Reading(game, [0] * len(game.players)))
    mode.ranking_for(game.rules).progress(game)
