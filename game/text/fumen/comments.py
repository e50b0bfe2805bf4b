"""A page's comment, and the quiz that one may hold: `#Q=[hold](piece)queue`."""

import re

from game.text.fumen.digits import Reader, split

_LONGEST = 4095  # Once escaped.
_BASE = 96  # Printable ASCII from the space up, four characters to five digits.
_QUIZ = re.compile(r"#Q=\[([IOTSZJL]?)]\(([IOTSZJL]?)\)([IOTSZJL]*)(?:;(.*))?", re.IGNORECASE)


def read(reader: Reader) -> str:
    """Comments are stored as JavaScript's `escape` leaves them, in UTF-16 units."""
    length = reader.take(2)
    groups = [reader.take(5) for _ in range(0, length, 4)]
    text = "".join(chr(32 + each // _BASE**at % _BASE) for each in groups for at in range(4))
    units = re.sub(
        "%u([0-9a-fA-F]{4})|%([0-9a-fA-F]{2})",
        lambda code: chr(int(code[1] or code[2], 16)),
        text[:length],
    )
    return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def digits_of(comment: str) -> list[int]:
    def escaped(found: re.Match[str]) -> str:
        units = found[0].encode("utf-16-be", "replace").hex(" ", 2).upper().split()
        return "".join(f"%{unit[2:]}" if unit < "0100" else f"%u{unit}" for unit in units)

    text = re.sub(r"[^A-Za-z0-9@*_+./-]", escaped, comment)
    if len(text) > _LONGEST:
        raise ValueError(f"a fumen's comment is too long: over {_LONGEST:,} characters, escaped")
    digits = split(len(text), 2)
    for start in range(0, len(text), 4):
        group = enumerate(text[start : start + 4])
        digits += split(sum((ord(letter) - 32) * _BASE**at for at, letter in group), 5)
    return digits


def quiz(hold: str, queue: str, rest: str = "") -> str:
    if not queue:  # The held piece is all that is left to play.
        hold, queue = "", hold
    return f"#Q=[{hold}]({queue[:1]}){queue[1:]}{rest and ';'}{rest}" if queue else rest


def _parts(comment: str) -> tuple[str, str, str] | None:
    found = _QUIZ.match(re.sub(r"\s", "", comment)) if comment.startswith("#Q=") else None
    return (found[1].upper(), (found[2] + found[3]).upper(), found[4] or "") if found else None


def pieces_of(comment: str) -> tuple[str, str]:
    """The held piece and the queue. Both are empty unless it is a quiz."""
    hold, queue, _ = _parts(comment) or ("", "", "")
    return (hold, queue) if queue else ("", hold)


def after(comment: str, piece: str | None) -> str:
    """What the next page says unless it says otherwise: a quiz uses up the piece that locked."""
    if not (parts := _parts(comment)):
        return comment
    hold, queue, rest = parts
    if piece == queue[:1]:
        queue = queue[1:]
    elif piece == hold:
        hold, queue = queue[:1], queue[1:]
    elif not hold and piece == queue[1:2]:
        hold, queue = queue[:1], queue[2:]
    return quiz(hold, queue, rest)
