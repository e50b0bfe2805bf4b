import pytest

from game import Button, new_game
from tests.pictures import bottom, draw, hold, left_edge, play, player, rows, ticks_until


@pytest.mark.parametrize(
    ("kind", "picture"),
    [
        ("I", "...@@@@..."),
        ("O", "....@@.... ....@@...."),
        ("T", "....@..... ...@@@...."),
        ("S", "....@@.... ...@@....."),
        ("Z", "...@@..... ....@@...."),
        ("J", "...@...... ...@@@...."),
        ("L", ".....@.... ...@@@...."),
    ],
)
def test_pieces_spawn_centred_just_above_the_rim(kind, picture):
    assert draw(new_game("tetraglow", queue=kind)) == rows(picture) + ["." * 10] * 20


@pytest.mark.parametrize(
    ("kind", "field", "keys", "after"),
    [
        ("T", "", ")<<<<_ )", "@@@....... .@........"),
        ("T", "", "(>>>>>_ (", ".......@@@ ........@."),
        ("I", "", ")<<<<<_ )", "@@@@...... .........."),
        ("I", "", "(>>>>>_ )", "......@@@@ .......... .........."),
        ("T", "", "_ )", "....@..... ....@@.... ....@....."),
        ("T", "....#.....", "_ )", "...@...... ...@@..... ...@#....."),
        ("I", "", "_ )", "...@@@@..."),
        ("O", "", "_ )((", "....@@.... ....@@...."),
    ],
    ids=["right 1", "left 1", "right 2", "left 2", "up", "left first", "no room", "O"],
)
def test_kicks(kind, field, keys, after):
    g = new_game("tetraglow", queue=kind, field=rows(field))
    play(g, keys)
    assert draw(g) == rows(after)


def test_cleared_rows_vanish_and_the_rest_drop():
    g = new_game("tetraglow", queue="I", field=rows("S########. ###.#####. #########."))
    play(g, ")>>>>!")
    assert draw(g, live=False) == rows(".........I ###.#####I")


@pytest.mark.parametrize(("lines", "points"), [(1, 100), (2, 300), (3, 500), (4, 800)])
def test_a_clear_scores_by_level(lines, points):
    g = new_game("tetraglow", queue="I", field=["#########."] * lines, level=3)
    play(g, ")>>>>")
    rows_dropped = bottom(g)
    play(g, "!")
    assert (player(g)["score"], player(g)["lines"]) == (3 * points + 2 * rows_dropped, lines)


def test_the_tenth_line_raises_the_level_and_scores_at_the_old_one():
    g = new_game("tetraglow", queue="III", field=["#########."] * 12, level=2)
    events = play(g, ")>>>>!" * 3)
    assert [event.points for event in events if event.kind == "clear"] == [1600] * 3
    assert [event.level for event in events if event.kind == "level"] == [3]


@pytest.mark.parametrize(("level", "row_ms"), [(1, 800), (2, 680), (5, 417.6), (17, 60), (90, 60)])
def test_gravity(level, row_ms):
    g = new_game("tetraglow", queue="O", level=level)
    while bottom(g) > 5:
        g.step(0)
    assert g.tick == pytest.approx(15 * row_ms * 60 / 1000, abs=1)


def test_soft_drop_moves_at_once_then_every_two_ticks_and_does_not_lock():
    g = new_game("tetraglow", queue="O")
    heights = []
    for _ in range(5):
        g.step(Button.SOFT)
        heights.append(bottom(g))
    assert heights == [19, 19, 18, 18, 17]
    hold(g, Button.SOFT, 50)
    assert (bottom(g), player(g)["score"], player(g)["pieces"]) == (0, 20, 0)


def resting():
    return new_game("tetraglow", queue="T", field=["#########."] * 20)


def test_a_resting_piece_locks_after_27_ticks():
    assert ticks_until(resting(), "lock") == 27


def test_only_fifteen_moves_restart_the_lock_delay():
    g = resting()
    for move in range(15):
        hold(g, 0, 20)
        g.step(Button.LEFT if move % 2 else Button.RIGHT)
    hold(g, 0, 20)
    g.step(Button.LEFT)
    assert ticks_until(g, "lock") == 5


def test_turning_for_ever_cannot_stall():
    g = new_game("tetraglow", queue="T", level=10)
    play(g, "_" + ")" * 200)
    assert player(g)["pieces"] >= 1


def test_hold_works_once_a_piece():
    g = new_game("tetraglow", queue="TIO")
    play(g, "hh")
    assert (player(g)["hold"], player(g)["piece"]["kind"]) == ("T", "I")
    play(g, "!h")
    assert (player(g)["hold"], player(g)["piece"]["kind"], bottom(g)) == ("O", "T", 20)


def test_hold_and_turn_on_one_tick_turn_once():
    g = new_game("tetraglow", queue="IT")
    hold(g, Button.HOLD | Button.CW, 3)
    assert draw(g)[:3] == rows("....@..... ....@@.... ....@.....")


def test_auto_shift_waits_ten_ticks_then_repeats_every_two():
    g = new_game("tetraglow", queue="O")
    assert [e.tick for e in hold(g, Button.LEFT, 40) if e.kind == "move"] == [1, 11, 13, 15]
    assert left_edge(g) == 0


def test_the_game_ends_when_a_piece_cannot_spawn():
    g = resting()
    events = play(g, "!")
    assert (events[-1].kind, g.describe()["status"], player(g)["piece"]) == ("end", "lost", None)
