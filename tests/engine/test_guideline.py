from itertools import pairwise

import pytest

from game import Button, Handling, new_game
from tests.pictures import bottom, draw, hold, left_edge, play, player, rows, ticks_until

TSD = "####...... ###...#### ####.#####"
QUADS = " ".join(["#########."] * 8) + " .#########"
WELL = ")>>>>!"


def scored(events):
    return [(e.lines, e.spin, e.points) for e in events if e.kind in ("clear", "spin")]


def test_a_piece_spawns_on_row_20_and_falls_one_row_if_it_can():
    assert bottom(new_game("sprint", queue="T")) == 19
    assert bottom(new_game("sprint", queue="T", field=["#########."] * 20)) == 20


@pytest.mark.parametrize(
    ("queue", "field", "keys", "results", "after"),
    [
        ("T", TSD, ")_)!", [(2, "full", 1200)], "####......"),
        ("T", TSD, ")!", [(1, "", 100)], "####T..... ###.TT####"),
        ("T", TSD.replace("###...####", "###...###."), ")_)!", [(1, "full", 800)], None),
        ("T", "####...... .##...#### .###.#####", ")_)!", [(0, "full", 400)], None),
        (
            "T",
            "##........ #......... #.######## #..####### #.########",
            "_<<)!",
            [(3, "full", 1600)],
            "##........ #.........",
        ),
        ("T", ".#########", "<<<_)!", [(1, "mini", 200)], "T......... TT........"),
        ("T", ".########.", "<<<_)!", [(0, "mini", 100)], None),
        ("IOI", "####...... ####......", "<>>!>>>>!>!", [(1, "", 100), (1, "", 950)], ""),
        ("II", QUADS, WELL * 2, [(4, "", 800), (4, "", 1250)], ".#########"),
        ("II", "#########. " * 8, WELL * 2, [(4, "", 800), (4, "", 1200 + 3200 + 50)], ""),
    ],
    ids=[
        "T-spin double",
        "dropped, not spun",
        "T-spin single",
        "T-spin, no lines",
        "T-spin triple",
        "mini single",
        "mini, no lines",
        "combo into a perfect clear",
        "back-to-back",
        "back-to-back perfect clear",
    ],
)
def test_known_set_ups_score_as_the_table_says(queue, field, keys, results, after):
    g = new_game("ultra", queue=queue, field=rows(field))
    assert scored(play(g, keys)) == results
    assert after is None or draw(g, live=False) == rows(after)


def test_only_a_plain_clear_breaks_back_to_back():
    def last_clear(between):
        field = ["#########."] * 4 + ["#########."] * between + [".#########"] * 4 + ["#.########"]
        g = new_game("ultra", queue="IOI" + "I" * between, field=field)
        events = play(g, WELL + "!" + WELL * between + "(<<<<!")
        return [event for event in events if event.kind == "clear"][-1]

    assert (last_clear(0).back_to_back, last_clear(0).combo) == (True, 0)
    assert (last_clear(1).back_to_back, last_clear(1).combo) == (False, 1)


def test_a_half_turn_kicks_up_off_the_floor_and_is_for_guideline_modes_only():
    g = new_game("sprint", queue="T")
    play(g, "_%")
    assert draw(g) == rows("...@@@.... ....@.....")
    assert play(new_game("tetraglow", queue="T"), "%") == []


@pytest.mark.parametrize(("level", "seconds"), [(1, 1), (2, 0.793), (10, 0.064152), (15, 0.007059)])
def test_marathon_gravity(level, seconds):
    gravity = new_game("marathon", level=level).players[0].gravity
    assert 65536 / gravity / 60 == pytest.approx(seconds, 0.001)


def test_lock_delay_is_30_ticks_and_locking_above_the_rim_loses():
    g = new_game("sprint", queue="O", field=["#########."] * 20)
    assert (ticks_until(g, "lock"), g.status) == (30, "lost")


@pytest.mark.parametrize(
    ("mode", "options", "lines", "status", "level"),
    [
        ("sprint", {}, 36, "won", 1),
        ("sprint", {}, 35, "playing", 1),
        ("marathon", {}, 146, "won", 2),
        ("marathon", {"endless": True}, 146, "playing", 2),
    ],
)
def test_line_goals(mode, options, lines, status, level):
    g = new_game(mode, queue="I", field=rows(QUADS), **options)
    g.players[0].lines = lines
    play(g, WELL)
    assert (g.status, player(g)["level"]) == (status, level)


def test_ultra_ends_at_two_minutes():
    g = new_game("ultra")
    assert (ticks_until(g, "end", most=8000), g.status) == (7200, "won")


@pytest.mark.parametrize(("count", "status"), [(10, "won"), (18, "playing")])
def test_dig_refills_to_ten_rows_and_ends_with_the_last(count, status):
    g = new_game("dig", seed=4, rows=count, queue="I" * 11)
    holes = [row.index(".") for row in g.describe()["field"]]
    assert len(holes) == 10
    assert all(upper != lower for upper, lower in pairwise(holes))
    for dug in range(1, 11):
        you = g.players[0]
        top = len(you.field.rows) - 1
        you.piece = g.rules.rotation.piece("I", you.field.kinds[top].index(".") - 2, top, 1)
        play(g, "!")
        for y in reversed(range(len(you.field.rows))):  # Sweep away what is left of the I.
            you.field = you.field if "#" in you.field.kinds[y] else you.field.without_row(y)
        assert len(you.field.rows) == min(10, count - dug)
    assert g.status == status


def test_versus_deals_both_the_same_pieces_and_the_last_standing_wins():
    g = new_game("versus", seed=9)
    assert player(g, 0)["next"] == player(g, 1)["next"]
    assert g.describe()["winner"] is None
    play(g, "!" * 20)
    assert (g.status, g.describe()["winner"], player(g, 1)["field"]) == ("won", 1, [])


def test_topping_out_together_is_a_draw():
    g = new_game("versus")
    for tick in range(60):
        g.step(*[Button.HARD * (tick % 2)] * 2)
    assert (g.status, g.describe()["winner"]) == ("lost", None)


def test_garbage_waits_cancels_and_enters_with_one_hole():
    g = new_game("versus", queue=["II", "OIO"], field=rows(QUADS))
    play(g, WELL * 2)
    assert player(g, 1)["incoming"] == 4 + 5
    play(g, "h" + WELL, seat=1)
    assert [player(g, seat)["incoming"] for seat in (0, 1)] == [0, 5]
    play(g, "!", seat=1)
    field = player(g, 1)["field"]
    assert (player(g, 1)["incoming"], len(field)) == (0, 2 + 5 + 5)
    assert len(set(field[-5:])) == field[-1].count(".") == 1


def test_at_most_ten_rows_enter_on_one_lock():
    g = new_game("versus", queue="II", field=["#########."] * 8)
    play(g, WELL * 2)
    assert player(g, 1)["incoming"] == 4 + 11
    play(g, "!", seat=1)
    assert player(g, 1)["incoming"] == 5


@pytest.mark.parametrize(("field", "keys", "sent"), [(TSD, ")_)!", 4), (".#########", "<<<_)!", 0)])
def test_spins_send_their_rows(field, keys, sent):
    g = new_game("versus", queue="T", field=rows(field))
    play(g, keys)
    assert (player(g)["lines"] > 0, player(g, 1)["incoming"]) == (True, sent)


def test_practice_has_no_gravity():
    g = new_game("practice")
    hold(g, 0, 600)
    assert bottom(g) == 19


def handled(**handling):
    return new_game("practice", queue="OOT", handling=Handling(**handling))


def move_ticks(events):
    return [event.tick for event in events if event.kind == "move"]


def test_repeat_rate_0_goes_wall_to_wall_in_a_tick():
    g = handled(das_centiticks=500, arr_centiticks=0)
    hold(g, Button.LEFT, 6)
    events = hold(g, Button.RIGHT, 6)
    assert [event.distance for event in events] == [1, 7]


@pytest.mark.parametrize(
    ("das", "arr", "ticks"),
    [(1000, 1200, [1, 11, 23, 35]), (650, 150, [1, 8, 9, 11]), (300, 50, [1, 4, 5])],
)
def test_slow_and_fractional_rates_are_honoured(das, arr, ticks):
    g = handled(das_centiticks=das, arr_centiticks=arr)
    assert move_ticks(hold(g, Button.LEFT, 50)) == ticks


def test_a_tap_against_a_held_direction_steps_once_and_goes_back():
    g = handled()
    hold(g, Button.RIGHT, 30)
    hold(g, Button.RIGHT | Button.LEFT, 3)
    assert left_edge(g) == 7
    g.step(Button.RIGHT)
    assert left_edge(g) == 8


@pytest.mark.parametrize(("recharge", "wait"), [(False, 1), (True, 11)])
def test_a_setting_decides_whether_the_first_direction_charges_again(recharge, wait):
    g = handled(recharge=recharge)
    hold(g, Button.LEFT, 12)
    hold(g, Button.LEFT | Button.RIGHT, 3)
    assert ticks_until(g, "move", Button.LEFT) == wait


@pytest.mark.parametrize(("cut", "wait"), [(0, 1), (400, 5)])
def test_das_cut_holds_auto_shift_back_after_a_spawn(cut, wait):
    g = handled(arr_centiticks=0, das_cut_centiticks=cut)
    hold(g, Button.LEFT, 20)
    g.step(Button.LEFT | Button.HARD)
    assert ticks_until(g, "move", Button.LEFT) == wait


def test_instant_soft_drop_reaches_the_floor_without_locking():
    g = handled(soft_centiticks=0)
    g.step(Button.SOFT)
    assert (bottom(g), player(g)["pieces"], player(g)["score"]) == (0, 0, 19)


def test_doubles_keeps_its_arcade_timing():
    g = new_game("doubles", handling=Handling(das_centiticks=100))
    assert move_ticks(hold(g, Button.RIGHT, 16)) == [1, 16]


@pytest.mark.parametrize("victim", [0, 1])
def test_an_attack_on_the_tick_of_a_lock_waits_whichever_seat_it_hits(victim):
    queue = ["OO", "IO"] if victim == 0 else ["IO", "OO"]
    g = new_game("versus", queue=queue, field=["###....###"])
    g.step(Button.HARD, Button.HARD)
    assert (player(g, victim)["incoming"], len(player(g, victim)["field"])) == (10, 2)
