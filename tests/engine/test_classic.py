import pytest

from game import Button, new_game
from tests.pictures import bottom, draw, hold, play, player, rows, ticks_until


def test_pieces_spawn_in_the_top_two_rows():
    assert draw(new_game("classic", queue="T")) == rows("....@..... ...@@@....") + ["." * 10] * 18


def test_a_blocked_turn_or_move_changes_nothing():
    g = new_game("classic", queue="T")
    play(g, ")<<<<")
    before = draw(g)
    assert play(g, ")<") == []
    assert draw(g) == before


@pytest.mark.parametrize(("level", "row_ticks"), [(1, 60), (2, 30), (4, 15), (10, 6), (25, 6)])
def test_a_piece_locks_on_the_step_after_it_lands(level, row_ticks):
    assert ticks_until(new_game("classic", queue="O", level=level), "lock") == pytest.approx(
        19 * row_ticks, abs=1
    )


def test_soft_drop_locks_and_then_needs_a_fresh_press():
    g = new_game("classic", queue="OO")
    assert ticks_until(g, "lock", Button.SOFT) == 37
    hold(g, Button.SOFT, 30)
    assert bottom(g) == 18
    play(g, "<v")
    assert bottom(g) == 17


def test_only_clears_score():
    g = new_game("classic", queue="OI", field=["#####..###", "#########."], level=2)
    play(g, "vvv<<<<!")
    assert player(g)["score"] == 0
    g = new_game("classic", queue="I", field=["###....###"], level=2)
    play(g, "vvv!")
    assert player(g)["score"] == 200


def test_a_blocked_spawn_ends_the_game():
    g = new_game("classic", queue="OO", field=["#########."] * 18)
    play(g, "!")
    assert g.describe()["status"] == "lost"
