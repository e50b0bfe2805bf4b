"""Where a line of text may end, in scripts with spaces between words and in those without."""

from collections.abc import Callable, Iterator

# Han, kana and their punctuation. Hangul is not here, since Korean breaks at its spaces.
_UNSPACED = (
    (0x2E80, 0x30FF),
    (0x31F0, 0x9FFF),
    (0xF900, 0xFAFF),
    (0xFF00, 0xFF9F),
    (0x20000, 0x3FFFF),
)
_STARTS_NO_LINE = (
    " !%),.:;?]}»’”…‥、。，．：；！？％）］｝〉》」』】〕〗〙・ー〜～々ゝゞヽヾ゛゜｡｣､･ｰﾞﾟ"
    "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶｧｨｩｪｫｬｭｮｯ"
)
_ENDS_NO_LINE = "([{«‘“（［｛〈《「『【〔〖〘｢"


def lines_of(words: str, between: str, fits: Callable[[str], bool]) -> tuple[str, ...]:
    """Break a text at `between` into lines that each fit.

    If that is a space, lines also end between the letters of Chinese and Japanese, and inside a
    word that is too long for a line of its own.
    """
    lines: list[str] = []
    for joint, piece in _pieces(words, between):
        if lines and fits(lines[-1] + joint + piece):
            lines[-1] += joint + piece
        elif between != " " or fits(piece):
            lines.append(piece)
        else:
            lines += _broken(piece, fits)
    return tuple(lines)


def words_of(text: str) -> list[str]:
    """Return the parts of a text between which a line may end."""
    return [piece for _, piece in _pieces(text, " ")]


def _pieces(words: str, between: str) -> Iterator[tuple[str, str]]:
    """Yield each piece that stays whole, after what joins it to the one before."""
    for word in _split(words, between):
        joint, start = between, 0
        for end in range(1, len(word)) if between == " " and not word.isascii() else ():
            if (_is_unspaced(word[end - 1]) or _is_unspaced(word[end])) and _may_end(word, end):
                yield joint, word[start:end]
                joint, start = "", end
        yield joint, word[start:]


def _split(words: str, between: str) -> list[str]:
    """Split a text at `between`. A regular expression would take several frames to compile."""
    parts: list[str] = []
    for part in words.split(between):
        if parts and between == " " and _stay_together(parts[-1], part):
            parts[-1] += between + part
        else:
            parts.append(part)
    return parts


def _stay_together(before: str, after: str) -> bool:
    """A number such as 2 000 stays whole, and French keeps its spaced punctuation with the word.

    A bullet also stays with the word before it.
    """
    is_thousands = len(after) >= 3 and after[:3].isdigit() and not after[3:4].isalnum()
    is_punctuation = after.startswith(tuple("!?:;%»•")) and not after[1:2].isalnum()
    return is_punctuation or before.endswith("«") or (is_thousands and before[-1:].isdigit())


def _is_unspaced(letter: str) -> bool:
    return any(low <= ord(letter) <= high for low, high in _UNSPACED)


def _may_end(word: str, end: int) -> bool:
    return word[end] not in _STARTS_NO_LINE and word[end - 1] not in _ENDS_NO_LINE


def _broken(word: str, fits: Callable[[str], bool]) -> Iterator[str]:
    """Cut a word into the longest parts that fit. Each has at least one letter.

    A cut is made after a hyphen, if the part has one.
    """
    start = 0
    while start < len(word):
        end = start + 1
        while end < len(word) and fits(word[start : end + 1]):
            end += 1
        if end < len(word):
            end = word.rfind("-", start + 1, end) + 1 or end
            end = next((at for at in range(end, start, -1) if _may_end(word, at)), end)
        yield word[start:end]
        start = end
