"""Shapes, and how a piece turns among obstacles."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from game.engine.field import ORIGIN, STRIDE, Cell, bit

Kicks = tuple[Cell, ...]


class Shape(NamedTuple):
    """One state of a piece. Cells count from its box's lower left corner, in reading order."""

    cells: tuple[Cell, ...]
    mask: int
    box: int


def shapes(pictures: str) -> tuple[Shape, ...]:
    """Read states such as `.#./###/...`, a clockwise turn apart. One or two of them repeat."""
    states = []
    for picture in pictures.split():
        rows = picture.split("/")
        cells = tuple(
            (x, len(rows) - 1 - down)
            for down, row in enumerate(rows)
            for x, cell in enumerate(row)
            if cell == "#"
        )
        states.append(Shape(cells, sum(1 << (y * STRIDE + x) for x, y in cells), len(rows)))
    return tuple(states * (4 // len(states)))


class Piece(NamedTuple):
    """A piece in play: its state (clockwise quarter turns) and its box's lower left corner."""

    kind: str
    state: int
    x: int
    y: int
    shape: Shape

    def cells(self) -> tuple[Cell, ...]:
        return tuple([(self.x + x, self.y + y) for x, y in self.shape.cells])

    def mask(self) -> int:
        """The piece's bits, laid out as `Field.solid` is."""
        return self.shape.mask << (ORIGIN + self.y * STRIDE + self.x)

    def moved(self, dx: int, dy: int) -> "Piece":
        return Piece(self.kind, self.state, self.x + dx, self.y + dy, self.shape)

    def room_below(self, solid: int, most: int = 99) -> int:
        """How many rows it can fall, up to `most`."""
        mask = self.mask() >> STRIDE
        rows = 0
        while rows < most and not mask & solid:
            mask >>= STRIDE
            rows += 1
        return rows

    def room_beside(self, solid: int, direction: int, most: int = 99) -> int:
        """How many columns it can slide left (-1) or right (1), up to `most`."""
        mask = self.mask()
        for columns in range(most):
            mask = mask << 1 if direction > 0 else mask >> 1
            if mask & solid:
                return columns
        return most


@dataclass(frozen=True)
class RotationSystem:
    shapes: Mapping[str, tuple[Shape, ...]]
    # (kind, state before, state after) -> the offsets to try when the plain turn is blocked.
    kicks: Callable[[str, int, int], Kicks]
    centre_column_rule: bool = False

    def piece(self, kind: str, x: int, y: int, state: int = 0) -> Piece:
        return Piece(kind, state, x, y, self.shapes[kind][state])

    def turn(self, piece: Piece, quarters: int, solid: int) -> tuple[Piece, int] | None:
        """The turned piece and the number of the kick it took (0 for none), or None if blocked."""
        turned = self.piece(piece.kind, piece.x, piece.y, (piece.state + quarters) % 4)
        if not turned.mask() & solid:
            return turned, 0
        if self.centre_column_rule:
            first_hit = next(x for x, y in turned.cells() if bit(x, y) & solid)
            if first_hit == piece.x + 1:
                return None
        for number, (dx, dy) in enumerate(self.kicks(piece.kind, piece.state, turned.state), 1):
            kicked = turned.moved(dx, dy)
            if not kicked.mask() & solid:
                return kicked, number
        return None
