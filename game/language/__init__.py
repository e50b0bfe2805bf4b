"""The player's language. All text for players goes through this module, written in English.

Translate text at the moment that it is shown, never when a module is imported or something is
stored: the language can change at any time. Until `use` is called, everything stays in English, as
it does on the command line.

>>> tr("Continue {title}", title="Sprint")
'Continue Sprint'
>>> tr_count("{count} line", "{count} lines", 1200)
'1 200 lines'
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gettext import NullTranslations

ENGLISH = "en"
# The build adds a language's number and date formats to its catalogue, under this context.
LOCALE = "locale"
_SENTENCE_ENDS = (".", "!", "?", "…", "。", "！", "？")

_tag = ENGLISH
_catalogue: "NullTranslations | None" = None


def use(tag: str, compiled_catalogue: bytes | None = None) -> None:
    """Change to the language with this BCP 47 tag and this `.mo` file. English needs no file."""
    global _tag, _catalogue
    if compiled_catalogue is None:
        _tag, _catalogue = tag, None
        return
    from gettext import GNUTranslations  # An English page never loads it.

    _tag, _catalogue = tag, GNUTranslations(BytesIO(compiled_catalogue))


@contextmanager
def in_english() -> Iterator[None]:
    """Word a result that programs read in English, whatever the player's language is."""
    global _tag, _catalogue
    before, _tag, _catalogue = (_tag, _catalogue), ENGLISH, None
    try:
        yield
    finally:
        _tag, _catalogue = before


def current() -> str:
    """Return the BCP 47 tag of the language in use."""
    return _tag


def phrase(text: str) -> str:
    """Mark text that is kept in a table or a constant. Pass it to `tr` where it is shown."""
    return text


class _PhraseInContext(str):
    """English text that remembers which of its meanings it has."""

    context: str


def phrase_in(context: str, text: str) -> str:
    """Do as `phrase` does, for a word that has another meaning elsewhere, such as "Clear"."""
    marked = _PhraseInContext(text)
    marked.context = context
    return marked


class _PhraseFromFunction(str):
    """English text that remembers the function which words it."""

    words: Callable[[], str]


def phrase_from(words: Callable[[], str]) -> str:
    """Do as `phrase` does, for text with values in it. `tr` calls `words` again for each language.

    >>> phrase_from(lambda: tr_count("{count} row", "{count} rows", 18))
    '18 rows'
    """
    with in_english():
        marked = _PhraseFromFunction(words())
    marked.words = words
    return marked


def tr(text: str, /, **values: object) -> str:
    """Return text in the player's language, with `values` in its `{named}` places.

    Text that no catalogue has, such as the title of somebody's own mode, comes back as it is.
    """
    if _catalogue and isinstance(text, _PhraseFromFunction):
        text = text.words()
    elif _catalogue and isinstance(text, _PhraseInContext):
        text = _catalogue.pgettext(text.context, str(text))
    elif _catalogue and text:  # A catalogue keeps its header under the empty text.
        text = _catalogue.gettext(text)
    return _filled(text, values) if values else text


def _filled(text: str, values: dict[str, object]) -> str:
    """Fill the places. A value that ends in a full stop, as "31. Dez." does, gets no second one."""
    for name, value in values.items():
        if isinstance(value, str) and value.endswith("."):
            text = text.replace(f"{{{name}}}.", f"{{{name}}}")
    return text.format(**values)


def tr_in(context: str, text: str, /, **values: object) -> str:
    """Do as `tr` does, for a word that has another meaning elsewhere."""
    if _catalogue:
        text = _catalogue.pgettext(context, text)
    return _filled(text, values) if values else text


def tr_count(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Return the form of a text that suits `count`, which fills its `{count}` place."""
    if _catalogue:
        text = _catalogue.ngettext(singular, plural, count)
    else:
        text = singular if count == 1 else plural
    return _filled(text, {"count": number(count), **values})


def convention(name: str, english: str) -> str:
    """Return one of the language's number or date formats, or `english` if it has none."""
    found = _catalogue.pgettext(LOCALE, name) if _catalogue else name
    return english if found == name else found


def number(value: float, decimals: int = 0) -> str:
    """Return a number with the language's separators, such as `12 500` or `1.25`."""
    if _catalogue is None:  # The figures of play come this way ten times a second.
        return f"{value:,.{decimals}f}".replace(",", " ")
    whole, _, part = f"{value:,.{decimals}f}".partition(".")
    whole = whole.replace(",", convention("thousands separator", " "))
    return f"{whole}{convention('decimal separator', '.')}{part}" if part else whole


def short_number(value: float) -> str:
    """Return a small number with only the decimals that it needs, such as `0.25` or `2`."""
    return f"{value:g}".replace(".", convention("decimal separator", "."))


def in_prose(value: int) -> str:
    """Do as `number` does, for a sentence that has commas in English, such as `2,000`."""
    return f"{value:,}".replace(",", convention("thousands separator", ","))


def listed(items: list[str]) -> str:
    """Return names as a plain list, such as `Ann, Bo, Cy`."""
    return convention("list separator", ", ").join(items)


def as_sentences(*parts: str) -> str:
    """Do as `sentences` does, first adding a full stop where one is missing, for reading aloud."""
    return sentences(*(it if it.endswith(_SENTENCE_ENDS) else f"{it}." for it in parts if it))


def sentences(*parts: str) -> str:
    """Join whole sentences, leaving out any that are empty. Some scripts put no space between."""
    return convention("sentence separator", " ").replace("∅", "").join(filter(None, parts))
