"""The Super Rotation System's shapes and spawn columns."""

from collections.abc import Callable

from game.engine.field import Cell
from game.engine.rotation import shapes

SHAPES = {
    "T": shapes(".#./###/... .#./.##/.#. .../###/.#. .#./##./.#."),
    "J": shapes("#../###/... .##/.#./.#. .../###/..# .#./.#./##."),
    "L": shapes("..#/###/... .#./.#./.## .../###/#.. ##./.#./.#."),
    "S": shapes(".##/##./... .#./.##/..# .../.##/##. #../##./.#."),
    "Z": shapes("##./.##/... ..#/.##/.#. .../##./.## .#./##./#.."),
    "I": shapes("..../####/..../.... ..#./..#./..#./..#. ..../..../####/.... .#../.#../.#../.#.."),
    "O": shapes(".##/.##/..."),
}


def spawn_on_row(row: int) -> Callable[[int, str], Cell]:
    """Spawn centred, with the piece's lowest cells in this row."""
    return lambda seat, kind: (3, row - 2 if kind == "I" else row - 1)
