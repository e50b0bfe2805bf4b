"""Fumen, the community's text form of a run of fields: `v115@...`.

The reference is npm's `tetris-fumen` 1.1.3. After the version come little-endian numbers in
base 64. A page is its field, as runs of equal differences from what the page before left behind,
then one action (a piece and five flags), then perhaps a comment.

The ports on PyPI are several times this size, which every visitor would download, and they let
damaged text through.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from game.text import links

# An opener's diagram has a few pages, and a whole 40-line game about 100 in 400 characters.
MAX_PAGES = 4_000
MAX_CHARACTERS = 100_000

WIDTH = 10
HEIGHT = 23

_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_VALUES = {digit: value for value, digit in enumerate(_DIGITS)}
_KINDS = ".ILOZTJS#"
_GREY = _KINDS.index("#")
_TO_LETTERS = bytes.maketrans(bytes(range(len(_KINDS))), _KINDS.encode())
_TO_NUMBERS = bytes.maketrans(_KINDS.encode(), bytes(range(len(_KINDS))))

# A board is a byte a cell from the top left: the field, then a row of garbage waiting to rise.
_FLOOR = HEIGHT * WIDTH
_CELLS = _FLOOR + WIDTH
_CELLS_BY_VERSION = {"115": _CELLS, "110": _CELLS - 2 * WIDTH}

# Differences are stored with this added, so that none is negative.
_SAME = 8
_RISE, _MIRROR, _COLOUR, _COMMENT, _NO_LOCK = 1, 2, 4, 8, 16

# Each piece in a 4 by 4 box, as 4 * row + column, with the position that a page gives at 5.
# The turns come in fumen's order: upside down, right, spawn, left.
_SHAPES = {
    "I": ((4, 5, 6, 7), (1, 5, 9, 13), (4, 5, 6, 7), (1, 5, 9, 13)),
    "L": ((4, 5, 6, 8), (1, 5, 9, 10), (2, 4, 5, 6), (0, 1, 5, 9)),
    "O": ((5, 6, 9, 10), (5, 6, 9, 10), (5, 6, 9, 10), (5, 6, 9, 10)),
    "Z": ((4, 5, 9, 10), (2, 5, 6, 9), (4, 5, 9, 10), (2, 5, 6, 9)),
    "T": ((4, 5, 6, 9), (1, 5, 6, 9), (1, 4, 5, 6), (1, 4, 5, 9)),
    "J": ((4, 5, 6, 10), (1, 2, 5, 9), (0, 4, 5, 6), (1, 5, 8, 9)),
    "S": ((5, 6, 8, 9), (0, 4, 5, 9), (5, 6, 8, 9), (0, 4, 5, 9)),
}

# Editors break the digits with "?" so that lines of 47 can wrap; the version opens the first.
_LINE = 47
_FIRST_LINE = _LINE - len("v115@")

# Spaces can be part of a fumen, so it ends only at one followed by something unlike its digits.
_WORD = re.compile(
    r"\s(?=(?:[A-Za-z][a-z]*|[0-9]+|[A-Z]{2,4})?(?:[^A-Za-z0-9+/?\s]|(?<=\S)\??(?:\s|$)))"
)
_MOST_ENDS = 3

_CUT_SHORT = "the fumen is cut short"
_TOO_LONG = f"the fumen is too large: over {MAX_CHARACTERS:,} characters"
_TOO_MANY_PAGES = f"the fumen is too large: over {MAX_PAGES:,} pages"


def from_fumen(text: str) -> list[list[str]]:
    """Each page's field before its piece locks, as rows from the top of the stack down.

    `text` may be a link or a paste that holds a fumen. `ValueError` says what is wrong with it.
    The format has no checksum, so damage that leaves another valid fumen goes unnoticed.
    """
    version, body = _find(text)
    errors = []
    for digits in dict.fromkeys(each for part in _lengths(body) for each in _readings(part)):
        try:
            return [_rows(board) for board in _pages(digits, _CELLS_BY_VERSION[version])]
        except ValueError as error:
            errors.append(error)
    raise errors[0]


def to_fumen(fields: Sequence[Sequence[str]]) -> str:
    """A version 115 fumen with a page for each field. `ValueError` says why one does not fit."""
    if not isinstance(fields, list | tuple) or not fields:
        raise ValueError("a fumen needs a list of one or more fields")
    if len(fields) > MAX_PAGES:
        raise ValueError(_TOO_MANY_PAGES)
    values: list[int] = []
    before = bytes(_CELLS)
    repeats_at = None
    for page, field in enumerate(fields):
        board = _board(field)
        if board != before:
            values += _runs(before, board)
            repeats_at = None
        elif repeats_at is None or values[repeats_at] == len(_DIGITS) - 1:
            values += [*_runs(before, board), 0]
            repeats_at = len(values) - 1
        else:
            values[repeats_at] += 1
        # Editors take the choice of guideline colours from the first page alone.
        values += _split((0 if page else _COLOUR) * _CELLS * 32, 3)
        before = _settle(board, 0)
        if len(values) > MAX_CHARACTERS:
            raise ValueError(_TOO_LONG)
    whole = "v115@" + "".join(_DIGITS[value] for value in values)
    text = "?".join(whole[at : at + _LINE] for at in range(0, len(whole), _LINE))
    if len(text) > MAX_CHARACTERS:
        raise ValueError(_TOO_LONG)
    return text


def _find(text: str) -> tuple[str, str]:
    """The version, and what follows it up to the end of the fumen."""
    if not isinstance(text, str):
        raise ValueError(f"a fumen must be text, not {type(text).__name__}")
    if len(text) > MAX_CHARACTERS:
        raise ValueError(_TOO_LONG)
    found = links.fumen(text)
    if found is None:
        raise ValueError("the text holds no fumen, which would start with v115@")
    if found[0] not in _CELLS_BY_VERSION:
        age = "a newer" if int(found[0]) > 115 else "an unknown"
        raise ValueError(f"the fumen is from {age} version, {found[0]}")
    return found


def _lengths(body: str) -> list[str]:
    """All of it, and then what comes before each of the first few things that read as words."""
    ends = [len(body), *(word.start() for word in islice(_WORD.finditer(body), _MOST_ENDS))]
    return [body[:end].rstrip().rstrip(links.PUNCTUATION + "_").rstrip() for end in ends]


def _readings(body: str) -> list[str]:
    """The digits that `body` may stand for, likeliest first.

    A space is either layout or a "+" that went through a query parser.
    """
    as_layout = re.sub(r"[\s?]", "", body)
    as_plus = re.sub(r"[\s?]", "", body.replace(" ", "+"))
    if as_plus == as_layout:
        return [as_layout]
    lines = rf"[^ ?]{{{_FIRST_LINE}}}(\?? [^ ?]{{{_LINE}}})*\?? [^ ?]{{1,{_LINE}}}"
    wrapped = re.search(r"[^\S ]", body) or re.fullmatch(lines, body)
    return [as_layout, as_plus] if wrapped else [as_plus, as_layout]


class _Reader:
    def __init__(self, digits: str) -> None:
        try:
            self.left = [_VALUES[digit] for digit in reversed(digits)]
        except KeyError:
            raise _altered("it holds a character that no fumen uses") from None

    def take(self, digits: int) -> int:
        if len(self.left) < digits:
            raise ValueError(_CUT_SHORT)
        number = 0
        for place in range(digits):
            number |= self.left.pop() << 6 * place
        return number

    def skip_comment(self) -> None:
        # Four characters go in five digits. A quiz is a comment too, and changes no field.
        digits = (self.take(2) + 3) // 4 * 5
        if len(self.left) < digits:
            raise ValueError(_CUT_SHORT)
        del self.left[len(self.left) - digits :]


def _altered(sign: str) -> ValueError:
    return ValueError(f"the fumen is altered: {sign}")


def _pages(digits: str, cells: int) -> Iterator[bytes]:
    reader = _Reader(digits)
    board = bytearray(_CELLS)
    repeats = 0
    for _ in range(MAX_PAGES):
        if repeats:
            repeats -= 1
        elif not _read_changes(reader, board, cells):
            repeats = reader.take(1)
        yield bytes(board)
        rest, piece = divmod(reader.take(3), 32)
        flags, position = divmod(rest, cells)
        if flags >= 2 * _NO_LOCK:
            raise _altered("a page has unknown flags")
        if flags & _COMMENT:
            reader.skip_comment()
        if not flags & _NO_LOCK:
            _place(board, piece, position + _CELLS - cells)
            board[:] = _settle(bytes(board), flags)
        if not reader.left and not repeats:
            return
    raise ValueError(_TOO_MANY_PAGES)


def _read_changes(reader: _Reader, board: bytearray, cells: int) -> bool:
    """Apply a page's runs to `board`. False for the lone run that says nothing changed."""
    start = _CELLS - cells
    while start < _CELLS:
        change, extra = divmod(reader.take(2), cells)
        end = start + extra + 1
        if end > _CELLS:
            raise _altered("a page has too many cells")
        if change != _SAME:
            for at in range(start, end):
                kind = board[at] + change - _SAME
                if not 0 <= kind <= _GREY:
                    raise _altered("a cell has an unknown colour")
                board[at] = kind
        elif end - start == cells:
            return False
        start = end
    return True


def _place(board: bytearray, piece: int, position: int) -> None:
    turn, kind = divmod(piece, 8)
    if not kind:
        return
    for cell in _SHAPES[_KINDS[kind]][turn]:
        row = position // WIDTH + cell // 4 - 1
        column = position % WIDTH + cell % 4 - 1
        if not (0 <= row < HEIGHT and 0 <= column < WIDTH):
            raise _altered("a piece lies outside the field")
        board[row * WIDTH + column] = kind


def _settle(board: bytes, flags: int) -> bytes:
    """What a page that locks leaves behind: lines clear, then garbage rises, then the mirror."""
    rows = [row for at in range(0, _FLOOR, WIDTH) if 0 in (row := board[at : at + WIDTH])]
    garbage = board[_FLOOR:]
    if flags & _RISE:
        rows.append(garbage)
        garbage = bytes(WIDTH)
    if flags & _MIRROR:
        rows = [row[::-1] for row in rows]
    return b"".join(rows[-HEIGHT:]).rjust(_FLOOR, b"\0") + garbage


def _rows(board: bytes) -> list[str]:
    letters = board[:_FLOOR].translate(_TO_LETTERS).decode()
    top = (_FLOOR - len(letters.lstrip("."))) // WIDTH * WIDTH
    return [letters[at : at + WIDTH] for at in range(top, _FLOOR, WIDTH)]


def _board(field: Sequence[str]) -> bytes:
    if not isinstance(field, list | tuple) or not all(isinstance(row, str) for row in field):
        raise ValueError("a field must be a list of rows of text")
    if any(len(row) != WIDTH for row in field):
        raise ValueError(f"a fumen holds only fields {WIDTH} cells wide")
    letters = "".join(field).lstrip(".")
    if len(letters) > _FLOOR:
        raise ValueError(f"a fumen holds only fields up to {HEIGHT} rows high")
    if not set(letters) <= set(_KINDS):
        raise ValueError("a field's cells must each be '.', '#' or a piece's letter")
    return letters.encode().translate(_TO_NUMBERS).rjust(_FLOOR, b"\0") + bytes(WIDTH)


def _runs(before: bytes, after: bytes) -> Iterator[int]:
    changes = [new - old + _SAME for old, new in zip(before, after, strict=True)]
    for change, run in groupby(changes):
        yield from _split(change * _CELLS + len(list(run)) - 1, 2)


def _split(number: int, digits: int) -> list[int]:
    return [number >> 6 * place & 63 for place in range(digits)]
