"""A stack as NumPy arrays, and the measures of it that observations and rewards use."""

from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.engine.board.field import EMPTY, GREY, KINDS, Field
from game.engine.rules import Rules

Array = NDArray[Any]


@lru_cache(maxsize=16)
def letters_of(rules: Rules) -> str:
    """Return every letter that a cell can hold, in the order in which they are numbered."""
    own = "".join(kind for kind in rules.kinds if kind not in KINDS)
    return EMPTY + KINDS + own + GREY


@cache
def _numbering(letters: str) -> bytes:
    return bytes.maketrans(letters.encode(), bytes(range(len(letters))))


def numbered(text: str, letters: str) -> Array:
    """Return the index in `letters` of each character of `text`."""
    return np.frombuffer(text.encode().translate(_numbering(letters)), np.int8).copy()


def board(stack: Field, letters: str) -> Array:
    """Return each cell's index in `letters`, with row 0 at the floor."""
    text = "".join(stack.kinds).ljust(stack.height * stack.width, EMPTY)
    return numbered(text, letters).reshape(stack.height, stack.width)


def heights(filled: Array) -> Array:
    """Return each column's height. `filled` has the rows from the floor up."""
    numbers = np.arange(1, len(filled) + 1, dtype=np.int8)[:, None]
    result: Array = (filled * numbers).max(axis=0)
    return result


def holes_and_bumpiness(filled: Array) -> tuple[int, int]:
    """Return the covered empty cells, and the sum of the steps between neighbouring columns."""
    tops = heights(filled)
    return int(tops.sum() - filled.sum()), int(np.abs(np.diff(tops)).sum())


def features(filled: Array, columns: Array, rows: Array, mask: Array) -> Array:
    """Return for each action the rows cleared, and then total height, holes and bumpiness.

    `columns` and `rows` give the cells that each action fills. A forbidden action gets zeros.
    """
    legal = np.flatnonzero(mask)
    result = np.zeros((len(mask), 4), np.float32)
    if not len(legal):
        return result
    top = max(int(rows[legal].max()) + 1, int(heights(filled).max()))
    after = np.repeat(filled[None, :top], len(legal), axis=0)
    after[np.arange(len(legal))[:, None], rows[legal], columns[legal]] = True
    stays: Array = np.logical_not(after.all(axis=2))
    after &= stays[:, :, None]
    tops = (after * stays.cumsum(axis=1, dtype=np.int8)[:, :, None]).max(axis=1)
    total = tops.sum(axis=1)
    result[legal] = np.transpose(
        [
            top - stays.sum(axis=1),
            total,
            total - after.sum(axis=(1, 2)),
            np.abs(np.diff(tops)).sum(axis=1),
        ]
    )
    return result
