import pytest

from web.build.interpreter import blanked
from web.errors import SetupError


def test_rows_are_blanked_where_memory_has_them_and_nothing_moves():
    assert (
        blanked(b"ab..abcdefg..ab", {100: b"abcdef", 109: b"ab"})
        == b"ab..\xff\xff\xff\xff\xff\xffg..\xff\xff"
    )


def test_a_row_that_is_not_there_stops_the_build():
    with pytest.raises(SetupError, match="not where"):
        blanked(b"ab..abcdefg..ab", {100: b"abcdef", 108: b"ab"})
