"""The locked cells. A field never changes: a lock makes a new one."""

from collections.abc import Iterable, Sequence
from functools import cache

from game.language import phrase, tr, tr_count

Cell = tuple[int, int]  # (x, y), counted from 0 at the lower left.

KINDS = "IOTSZJL"
EMPTY = "."
GREY = "#"

# `Field.solid` packs the stack, walls, floor and ceiling into one int, STRIDE bits a row, so a
# collision test is a single AND. The margins are wider than any kick can jump.
STRIDE = 20
_MARGIN_COLUMNS = 4
_MARGIN_ROWS = 6
ORIGIN = _MARGIN_ROWS * STRIDE + _MARGIN_COLUMNS
MAX_WIDTH = STRIDE - _MARGIN_COLUMNS


def bit(x: int, y: int) -> int:
    """Return the bitboard of the single cell (x, y), in the layout of `Field.solid`."""
    return 1 << (ORIGIN + y * STRIDE + x)


@cache
def _walls(width: int, height: int) -> int:
    everything = (1 << (height + 2 * _MARGIN_ROWS) * STRIDE) - 1
    row = (1 << width) - 1
    return everything - sum(row * bit(0, y) for y in range(height))


class Field:
    """An immutable grid of locked cells.

    Attributes:
        rows: One bitmask for each row, from the floor up to the highest filled row. Bit x is column
            x.
        kinds: The same rows as text: a piece's letter, "#" for garbage and "." for empty.
        solid: The stack, walls, floor and ceiling as one bitboard, for collision tests.
    """

    __slots__ = ("height", "kinds", "rows", "solid", "width")

    def __init__(
        self, width: int, height: int, rows: Sequence[int] = (), kinds: Sequence[str] = ()
    ) -> None:
        top = len(rows)
        while top and not rows[top - 1]:
            top -= 1
        self.width = width
        self.height = height
        self.rows = tuple(rows[:top])
        self.kinds = tuple(kinds[:top])
        stack = 0
        for row in reversed(self.rows):
            stack = stack << STRIDE | row
        self.solid = _walls(width, height) | stack << ORIGIN

    @classmethod
    def from_picture(
        cls, picture: Sequence[str], width: int, height: int, letters: str = KINDS
    ) -> "Field":
        """Build a field from rows of text, given from top to bottom and resting on the floor.

        `letters` are those of the pieces. Raises ValueError if the rows do not fit the size or hold
        an unknown character.
        """
        if not isinstance(picture, list | tuple):
            raise ValueError("field must be a list of rows, top to bottom")
        if len(picture) > height:
            raise ValueError(
                tr_count(
                    "field has {count} row; at most {most} fit",
                    "field has {count} rows; at most {most} fit",
                    len(picture),
                    most=height,
                )
            )
        for number, text in enumerate(picture, 1):
            if not isinstance(text, str) or len(text) != width:
                raise ValueError(
                    tr_count(
                        "field row {row} must be a string of {count} cell",
                        "field row {row} must be a string of {count} cells",
                        width,
                        row=number,
                    )
                )
            if strange := text.strip(letters + EMPTY + GREY):
                cause = phrase("field row {row} holds {cell}; use '.', '#' or one of {pieces}")
                raise ValueError(tr(cause, row=number, cell=repr(strange[0]), pieces=letters))
        kinds = picture[::-1]
        rows = [sum(1 << x for x, cell in enumerate(text) if cell != EMPTY) for text in kinds]
        return cls(width, height, rows, kinds)

    def picture(self) -> list[str]:
        """Return the rows as text from top to bottom, without the empty ones above the stack."""
        return list(reversed(self.kinds))

    def with_cells(self, cells: Iterable[Cell], kind: str) -> "Field":
        """Return a copy with these cells filled by the letter `kind`. No rows are cleared."""
        rows, kinds = list(self.rows), list(self.kinds)
        for x, y in cells:
            while y >= len(rows):
                rows.append(0)
                kinds.append(EMPTY * self.width)
            rows[y] |= 1 << x
            kinds[y] = kinds[y][:x] + kind + kinds[y][x + 1 :]
        return Field(self.width, self.height, rows, kinds)

    def full_rows(self) -> tuple[int, ...]:
        """Return the y of every full row, lowest first."""
        full = (1 << self.width) - 1
        if full not in self.rows:
            return ()
        return tuple(y for y, row in enumerate(self.rows) if row == full)

    def without_row(self, y: int) -> "Field":
        """Return a copy in which row `y` is gone and the rows above it have moved down."""
        rows = self.rows[:y] + self.rows[y + 1 :]
        return Field(self.width, self.height, rows, self.kinds[:y] + self.kinds[y + 1 :])

    def cleared(self) -> "Field":
        """Return the field without its full rows."""
        field = self
        for y in reversed(self.full_rows()):
            field = field.without_row(y)
        return field

    def raised(self, holes: Sequence[int]) -> "Field":
        """Return a copy with garbage rows pushed in from below.

        `holes` gives each new row's empty column, from the floor up. Rows that are pushed through
        the ceiling are lost.
        """
        full = (1 << self.width) - 1
        rows = [full ^ 1 << hole for hole in holes] + list(self.rows)
        kinds = [GREY * hole + EMPTY + GREY * (self.width - hole - 1) for hole in holes]
        kinds += self.kinds
        return Field(self.width, self.height, rows[: self.height], kinds[: self.height])
