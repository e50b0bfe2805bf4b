"""`tetraglow verify`: play a replay with no display, and say how it ends."""

import codecs
from pathlib import Path

from game.match.match import Match
from game.match.replay import format as replay


def verify(path: Path) -> str:
    """Raises ValueError or OSError with the cause."""
    with path.open("rb") as file:
        data = file.read(4 * replay.MOST_CHARACTERS + 4)
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    game = Match.from_replay(
        replay.read(data.decode("utf-16" if wide else "utf-8", "replace"))
    ).game
    lines = [
        f"mode {game.rules.mode}",
        f"status {game.status}",
        f"time {replay.clock(game.tick)} ({game.tick} ticks)",
    ]
    if game.winner is not None:
        lines.append(f"winner player {game.winner + 1}")
    lines += [
        f"player {p.seat + 1}: score {p.score}, level {p.level}, lines {p.lines}, pieces {p.pieces}"
        for p in game.players
    ]
    return "\n".join([*lines, f"checksum {game.checksum()}"])
