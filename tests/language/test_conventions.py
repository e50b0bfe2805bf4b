"""Numbers, dates and plurals in each language, against Babel's own formatting."""

from datetime import date

import pytest
from babel import dates, numbers
from babel.messages.catalog import Catalog

from game import language
from game.language import calendar, phrase_in, tr, tr_count
from game.language.compiling import compiled

TAGS = ["es", "pt-BR", "fr", "de", "ru", "ja", "ko", "zh-Hans"]


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    language.use(language.ENGLISH)


@pytest.mark.parametrize("tag", TAGS)
def test_numbers_and_dates_are_as_the_language_writes_them(tag):
    locale, day = tag.replace("-", "_"), date(2027, 3, 9)
    language.use(tag, compiled(Catalog(locale, fuzzy=False), tag))
    written = [language.number(1234567.25, 2), calendar.short_date(day)]
    written += [calendar.date_with_year(day), calendar.month_and_year(day), calendar.weekday(1)]
    expected = [numbers.format_decimal(1234567.25, locale=locale)]
    expected += [dates.format_skeleton(it, day, locale=locale) for it in ("MMMd", "yMMMd")]
    expected += [dates.format_skeleton("yMMMM", day, locale=locale)]
    expected += [dates.format_date(day, "cccc", locale=locale)]
    assert written == [text.replace("\u202f", "\u00a0") for text in expected]


def test_russian_has_three_plurals_and_a_word_can_have_two_meanings():
    catalogue = Catalog("ru", fuzzy=False)
    catalogue.add(("{count} line", "{count} lines"), ("{count} a", "{count} b", "{count} c"))
    catalogue.add("Clear", "verb")
    catalogue.add("Clear", "noun", context="of lines")
    language.use("ru", compiled(catalogue, "ru"))
    counts = [tr_count("{count} line", "{count} lines", count) for count in (21, 3, 11)]
    assert counts == ["21 a", "3 b", "11 c"]
    assert (tr("Clear"), tr(phrase_in("of lines", "Clear")), tr(""), tr("{x")) == (
        "verb",
        "noun",
        "",
        "{x",
    )


def test_a_value_that_ends_in_a_full_stop_gets_no_second_one():
    assert [tr("It is {day}. Play {day}!", day=day) for day in ("31. Dez.", "31 Dec")] == [
        "It is 31. Dez. Play 31. Dez.!",
        "It is 31 Dec. Play 31 Dec!",
    ]
