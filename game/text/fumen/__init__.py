"""Fumen, the community's text form of a run of fields: `v115@...`.

The reference is npm's `tetris-fumen` 1.1.3. After the version come little-endian numbers in
base 64. A page is its field, as runs of equal differences from what the page before left behind,
then one action (a piece and five flags), then perhaps a comment.

The ports on PyPI are several times this size, which every visitor would download, and they let
damaged text through.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.text.fumen import boards, comments, digits
from game.text.fumen.boards import CELLS, KINDS, WIDTH
from game.text.fumen.digits import MAX_CHARACTERS

# An opener's diagram has a few pages, and a whole 40-line game about 100 in 400 characters.
MAX_PAGES = 4_000

_CELLS_BY_VERSION = {"115": CELLS, "110": CELLS - 2 * WIDTH}
_RISE, _MIRROR, _COLOUR, _COMMENT, _NO_LOCK = 1, 2, 4, 8, 16
_MOST_REPEATS = 63
_TOO_MANY_PAGES = f"the fumen is too large: over {MAX_PAGES:,} pages"


class FumenPage(NamedTuple):
    field: list[str]  # Before the piece locks, as rows from the top of the stack down.
    piece: str | None = None
    cells: boards.Cells = ()
    comment: str = ""
    hold: str = ""  # This and the queue, which starts with the piece in play, are the quiz.
    queue: str = ""


def read_fumen(text: str) -> list[FumenPage]:
    """`text` may be a link or a paste that holds a fumen. `ValueError` says what is wrong with it.

    The format has no checksum, so damage that leaves another valid fumen goes unnoticed.
    """
    version, readings = digits.find(text)
    errors = []
    for reading in readings:
        try:
            return list(_pages(digits.Reader(reading), _CELLS_BY_VERSION[version]))
        except ValueError as error:
            errors.append(error)
    raise errors[0]


def from_fumen(text: str) -> list[list[str]]:
    """Each page's field alone."""
    return [page.field for page in read_fumen(text)]


def _pages(reader: digits.Reader, size: int) -> Iterator[FumenPage]:
    board, repeats, comment = bytearray(CELLS), 0, ""
    for _ in range(MAX_PAGES):
        if repeats:
            repeats -= 1
        elif not boards.read_changes(reader, board, size):
            repeats = reader.take(1)
        rest, number = divmod(reader.take(3), 32)
        flags, position = divmod(rest, size)
        if flags >= 2 * _NO_LOCK:
            raise digits.altered("a page has unknown flags")
        comment = comments.read(reader) if flags & _COMMENT else comment
        try:
            cells = boards.piece_cells(number, position + CELLS - size)
        except ValueError:
            if not flags & _NO_LOCK:
                raise
            cells = ()  # It never locks, so the fields are sound without it.
        piece = KINDS[number % 8] if cells else None
        rows = boards.to_rows(bytes(board))
        yield FumenPage(rows, piece, cells, comment, *comments.pieces_of(comment))
        comment = comments.after(comment, None if flags & _NO_LOCK else piece)
        if not flags & _NO_LOCK:
            boards.place(board, piece, cells)
            board[:] = boards.settled(bytes(board), bool(flags & _RISE), bool(flags & _MIRROR))
        if not reader.left and not repeats:
            return
    raise ValueError(_TOO_MANY_PAGES)


def to_fumen(fields: Sequence[Sequence[str]]) -> str:
    """A page for each field."""
    if not isinstance(fields, list | tuple) or not fields:
        raise ValueError("a fumen needs a list of one or more fields")
    return write_fumen([FumenPage(field) for field in fields])


def write_fumen(pages: Sequence[FumenPage]) -> str:
    """A version 115 fumen. `ValueError` says why the pages do not fit one."""
    is_a_list = isinstance(pages, list | tuple)
    if not (is_a_list and pages and all(isinstance(page, FumenPage) for page in pages)):
        raise ValueError("a fumen needs a list of one or more FumenPage")
    if len(pages) > MAX_PAGES:
        raise ValueError(_TOO_MANY_PAGES)
    values: list[int] = []
    before, implied, repeats_at = bytes(CELLS), "", None
    for number, page in enumerate(pages):
        board = bytearray(boards.from_rows(page.field))
        if board != before:
            values += boards.runs(before, bytes(board))
            repeats_at = None
        elif repeats_at is None or values[repeats_at] == _MOST_REPEATS:
            values += [*boards.runs(before, before), 0]
            repeats_at = len(values) - 1
        else:
            values[repeats_at] += 1
        comment = _comment(page)
        # Editors take the choice of guideline colours from the first page alone.
        flags = _COLOUR * (not number) | _COMMENT * (comment != implied)
        piece = boards.piece_number(page.piece, page.cells) if page.piece else 0
        values += digits.split(flags * CELLS * 32 + piece, 3)
        values += comments.digits_of(comment) if flags & _COMMENT else []
        boards.place(board, page.piece, page.cells)
        before, implied = boards.settled(bytes(board)), comments.after(comment, page.piece)
        if len(values) > MAX_CHARACTERS:
            raise ValueError(digits.TOO_LONG)
    return digits.to_text(values)


def _comment(page: FumenPage) -> str:
    """A quiz is a comment, so any other words go after it."""
    pieces = page.hold or "", page.queue
    if not all(isinstance(text, str) for text in (*pieces, page.comment)):
        raise ValueError("a page's comment, hold and queue must be text")
    if len(pieces[0]) > 1 or "".join(pieces).strip(KINDS[1:-1]):
        raise ValueError(f"a page's hold and queue must be letters from {KINDS[1:-1]}")
    if not any(pieces) or pieces == comments.pieces_of(page.comment):
        return page.comment
    return comments.quiz(*pieces, "" if page.comment.startswith("#Q=") else page.comment)
