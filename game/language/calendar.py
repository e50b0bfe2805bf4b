"""Dates as the player's language writes them."""

from datetime import date, datetime

from game.language import convention

_MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
_SHORT_MONTHS = "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec"
_WEEKDAYS = "Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|Sunday"
_SHORT_WEEKDAYS = "Mon|Tue|Wed|Thu|Fri|Sat|Sun"


def _written(name: str, english: str, when: date) -> str:
    return convention(name, english).format(
        year=when.year,
        day=when.day,
        month_number=when.month,
        month=convention("months", _MONTHS).split("|")[when.month - 1],
        month_alone=convention("months alone", _MONTHS).split("|")[when.month - 1],
        short_month=convention("short months", _SHORT_MONTHS).split("|")[when.month - 1],
    )


def short_date(when: date) -> str:
    """Return a date such as `31 Jan`."""
    return _written("short date", "{day} {short_month}", when)


def date_with_year(when: date) -> str:
    """Return a date such as `31 Jan 2027`."""
    return _written("date with year", "{day} {short_month} {year}", when)


def month_and_year(when: date) -> str:
    """Return a month such as `January 2027`."""
    return _written("month and year", "{month_alone} {year}", when)


def time_of_day(when: datetime) -> str:
    """Return a time on the 24-hour clock, such as `18:05`."""
    return f"{when:%H:%M}"


def weekday(number: int) -> str:
    """Return a weekday's name. Monday is 0."""
    return convention("weekdays", _WEEKDAYS).split("|")[number]


def short_weekday(number: int) -> str:
    """Return a weekday's name as a calendar's heading has it. Monday is 0."""
    return convention("short weekdays", _SHORT_WEEKDAYS).split("|")[number]
