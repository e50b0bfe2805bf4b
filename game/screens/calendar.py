"""The player's own date."""

from time import localtime, time

_DAY_S = 86_400


def today() -> int:
    """In days from 1970."""
    now = time()
    return int(now + localtime(now).tm_gmtoff) // _DAY_S
