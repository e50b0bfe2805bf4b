"""Turning a language's `.po` file into the `.mo` file that the game reads.

The build and the desktop use this module. The page does not have it.
"""

import re
from io import BytesIO
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.dates import match_skeleton
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po
from babel.numbers import get_decimal_symbol, get_group_symbol

from game.language import LOCALE

FOLDER = Path(__file__).parent / "catalogues"
_UNSPACED_SCRIPTS = ("ja", "zh")
_DATES = {
    "short date": "MMMd",
    "date with year": "yMMMd",
    "month and year": "yMMMM",
}
_DATE_FIELDS = {
    "y": "year",
    "d": "day",
    "M": "month_number",
    "MMM": "short_month",
    "MMMM": "month",
    "LLLL": "month_alone",
}


def tags(folder: Path = FOLDER) -> list[str]:
    """Return the BCP 47 tag of each catalogue in a folder. Each file is named by its tag."""
    return sorted(path.stem for path in folder.glob("*.po"))


def read(tag: str, folder: Path = FOLDER) -> Catalog:
    """Return a language's catalogue."""
    with (folder / f"{tag}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def compiled(catalogue: Catalog, tag: str) -> bytes:
    """Return a catalogue as a `.mo` file, with the language's number and date formats added."""
    for name, value in _conventions(Locale.parse(tag, sep="-")).items():
        catalogue.add(name, value, context=LOCALE)
    file = BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()


def compiled_file(tag: str, folder: Path = FOLDER) -> bytes:
    """Return the `.mo` file of a language in a folder, or raise ValueError with the fault."""
    try:
        return compiled(read(tag, folder), tag)
    except (PoFileError, UnknownLocaleError, ValueError) as error:
        raise ValueError(f"{tag}.po cannot be used: {error}") from error


def _conventions(locale: Locale) -> dict[str, str]:
    """Return what `game.language.convention` asks for, from the Unicode CLDR."""
    months, days = locale.months, locale.days["stand-alone"]
    names = {
        "months": months["format"]["wide"],
        "months alone": months["stand-alone"]["wide"],
        "short months": months["format"]["abbreviated"],
        "weekdays": days["wide"],
        "short weekdays": days["abbreviated"],
    }
    is_unspaced = locale.language in _UNSPACED_SCRIPTS
    return {
        # The game's typeface has no narrow space.
        "thousands separator": get_group_symbol(locale).replace("\u202f", "\u00a0"),
        "decimal separator": get_decimal_symbol(locale),
        "list separator": "、" if is_unspaced else ", ",
        "sentence separator": "∅" if is_unspaced else " ",  # An empty entry would mean none.
        **{name: "|".join(each[key] for key in sorted(each)) for name, each in names.items()},
        **{name: _date_format(locale, skeleton) for name, skeleton in _DATES.items()},
    }


def _date_format(locale: Locale, skeleton: str) -> str:
    """Return a CLDR date pattern, such as `d 'de' MMM`, as a Python format string."""
    patterns = locale.datetime_skeletons
    pattern = patterns[match_skeleton(skeleton, patterns) or skeleton].pattern

    def field(found: re.Match[str]) -> str:
        literal, letters = found.groups()
        if literal is not None:
            return literal
        return f"{{{_DATE_FIELDS.get(letters) or _DATE_FIELDS[letters[0]]}}}"

    return re.sub(r"'([^']*)'|([A-Za-z]+)", field, pattern).replace("\u202f", "\u00a0")
