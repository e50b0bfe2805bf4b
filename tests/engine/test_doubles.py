import pytest

from game import Button, new_game
from tests.pictures import bottom, draw, hold, left_edge, play, player, rows, ticks_until

ALMOST_FULL = "##....########"


def doubles(first="O", second="O", field="", **options):
    return new_game("doubles", queue=[first, second], field=rows(field), **options)


def place(g, seat, x, y, state=0):
    """Put a piece's box somewhere that would take many moves to reach."""
    piece = g.players[seat].piece
    g.players[seat].piece = g.rules.rotation.piece(piece.kind, x, y, state)
    g.players[seat].lowest_y = y


def test_the_pieces_spawn_at_the_top_each_on_its_own_side():
    assert draw(doubles("T", "I"))[:2] == rows("..@@@....&&&&. ...@..........")
    assert bottom(doubles("T", "I"), 1) == 19


def test_each_player_has_a_bag_of_their_own_and_no_hold():
    g = new_game("doubles", seed=3)
    assert player(g, 0)["next"] != player(g, 1)["next"]
    assert play(g, "h%") == []


def test_the_pieces_are_solid_to_each_other_and_player_1_wins_a_contested_cell():
    g = doubles()
    play(g, ">>>>")
    g.step(Button.RIGHT, Button.LEFT)
    hold(g, Button.RIGHT, 30)
    assert draw(g)[0] == "........@@&&.."


def test_a_piece_never_locks_on_the_partners_piece():
    g = doubles()
    place(g, 0, 4, 10)
    place(g, 1, 4, 8)
    for _ in range(100):
        g.step(Button.SOFT | Button.HARD, 0)
    assert (player(g)["pieces"], bottom(g)) == (0, bottom(g, 1) + 2)


def test_both_dropping_into_one_column_on_one_tick_stack_up():
    g = doubles("O", "T")
    place(g, 0, 4, 12)
    place(g, 1, 5, 8)
    g.step(Button.HARD, Button.HARD)
    assert (bottom(g, 0), bottom(g, 1)) == (10, 0)
    for _ in range(12):
        g.step(Button.SOFT, Button.SOFT)
    assert draw(g, live=False) == rows(
        ".....OO....... .....OO....... .....TTT...... ......T......."
    )


def test_a_spawn_waits_for_the_partner_to_move_away():
    g = doubles("OO")
    play(g, "!v")
    place(g, 1, 2, 17)
    hold(g, 0, 40)
    assert (player(g)["piece"], g.status) == (None, "playing")
    g.step(0, Button.HARD)
    assert ticks_until(g, "spawn") == 1


def test_a_spawn_blocked_by_the_stack_loses_for_both():
    g = doubles("OO", field="...##......... " * 18)
    play(g, "v")
    assert (ticks_until(g, "end"), g.status) == (26, "lost")


def test_a_live_piece_does_not_fill_a_row():
    g = doubles("O", "O", "###..#####..##")
    g.step(Button.HARD | Button.SOFT, Button.HARD)
    assert (player(g)["pieces"], player(g)["lines"], bottom(g, 1)) == (1, 0, 0)


@pytest.mark.parametrize(
    ("roof", "after"),
    [
        ("", "..........&&.. ..........&&.. .............."),
        (
            "..........##.. " + "." * 14 + " " + "." * 14,
            "..........##.. ..........&&.. ..........&&..",
        ),
    ],
    ids=["left in the air", "pushed down by an overhang"],
)
def test_a_clear_under_the_partners_piece(roof, after):
    g = doubles("I", "O", f"{roof} {ALMOST_FULL}")
    place(g, 1, 9, 0)
    g.step(Button.HARD | Button.SOFT, 0)
    assert draw(g) == rows(after)


@pytest.mark.parametrize(("field", "delay"), [("", 27), (ALMOST_FULL, 28)])
def test_the_entry_delay(field, delay):
    g = doubles("I", field=field)
    g.step(Button.HARD | Button.SOFT)
    assert ticks_until(g, "spawn") == delay


def test_a_sonic_drop_does_not_lock_and_moves_do_not_restart_the_lock_delay():
    g = doubles("T")
    play(g, "!><)(")
    assert (bottom(g), ticks_until(g, "lock")) == (0, 20)


def test_soft_drop_falls_a_row_a_tick_and_locks_on_landing():
    assert ticks_until(doubles(), "lock", Button.SOFT) == 18


def test_auto_shift_moves_on_ticks_1_and_16_then_every_tick():
    events = hold(doubles(), Button.RIGHT, 18)
    assert [event.tick for event in events if event.kind == "move"] == [1, 16, 17, 18]


def test_auto_shift_charges_before_the_spawn():
    g = doubles("OO")
    g.step(Button.HARD | Button.SOFT)
    hold(g, Button.LEFT, 29)
    assert left_edge(g) == 0


@pytest.mark.parametrize(
    ("button", "field", "after", "sounds"),
    [
        (Button.CW, "", "...@.......... ..@@.......... ...@..........", 1),
        (Button.CCW, "", "...@.......... ...@@......... ...@..........", 1),
        (Button.CW, "....#......... " * 19, "..@@@@........ ....#.........", 0),
    ],
    ids=["clockwise", "anticlockwise", "no room"],
)
def test_pre_rotation(button, field, after, sounds):
    g = doubles("II" if field else "IT", field=field)
    if field:
        place(g, 0, 5, 17)
    place(g, 1, 9, 5)
    g.step(Button.HARD | Button.SOFT)
    events = hold(g, button, 28)
    expected = rows(after)
    assert draw(g)[: len(expected)] == expected
    assert [event.kind for event in events].count("prerotate") == sounds


@pytest.mark.parametrize(
    ("kind", "state", "field", "after"),
    [
        ("L", 0, ".#. ... ...", ".#.. @@@. @..."),
        ("L", 0, "... ... .#.", "@@@. @#.."),
        ("T", 0, ".#. ... ...", ".#.. @@@. .@.."),
        ("L", 0, "#.. ... .#.", "#@@. ..@. .#@."),
        ("J", 0, "... ... #..", "..@. ..@. #@@."),
        ("T", 1, "... ... ..#", ".@.. @@.. .@#."),
    ],
    ids=["L top", "L bottom", "T top", "L, side first", "J, side", "T, no room either side"],
)
def test_the_centre_column_rule(kind, state, field, after):
    g = doubles(kind, field=" ".join(row + "." * 11 for row in rows(field)))
    place(g, 0, 0, 0, state)
    g.players[1].piece, g.players[1].entry_ticks = None, 99
    g.step(Button.CW)
    assert [row[:4] for row in draw(g)] == rows(after)


def test_a_wall_kicks_all_but_the_i():
    g = doubles("T", "I")
    play(g, "vv(<<<<)")
    play(g, "vv)>>>>)", seat=1)
    assert draw(g)[:4] == rows(".............& @@@..........& .@...........& .............&")


@pytest.mark.parametrize(("quick", "goal"), [(False, 300), (True, 150)])
def test_only_a_clear_passes_the_stop_and_both_must(quick, goal):
    field = "#########....# " + ALMOST_FULL
    g = doubles("OI", "OI", quick=quick, level=[goal - 2, goal - 1])
    for _ in range(2):
        g.step(*[Button.HARD | Button.SOFT] * 2)
        hold(g, 0, 28)
    assert [player(g, seat)["level"] for seat in (0, 1)] == [goal - 1] * 2

    g = doubles("I", "I", field, quick=quick, level=[goal - 1, goal - 1])
    play(g, "!v", seat=1)
    assert ([player(g, seat)["level"] for seat in (0, 1)], g.status) == (
        [goal - 1, goal],
        "playing",
    )
    play(g, "!v")
    assert g.status == "won"


def test_a_piece_and_each_line_earn_a_level_for_their_player():
    g = doubles("O", field="###..######### " * 2, level=[10, 20])
    play(g, "!v")
    assert [player(g, seat)["level"] for seat in (0, 1)] == [13, 20]


@pytest.mark.parametrize(
    ("options", "rows_a_second"),
    [
        ({"difficulty": "grandmaster", "level": 0}, 4 * 60 / 256),
        ({"difficulty": "grandmaster", "level": 99}, 15),
        ({"difficulty": "grandmaster", "level": 100}, 4 * 60 / 256),
        ({"difficulty": "grandmaster", "level": 50, "quick": True}, 4 * 60 / 256),
        ({"difficulty": "grandmaster", "level": 300}, 1200),
        ({"difficulty": "master", "level": 0}, 3 * 60 / 256),
        ({"difficulty": "master", "level": 299}, 3),
        ({"difficulty": "novice", "level": 0}, 2 * 60 / 256),
        ({"difficulty": "novice", "level": 299}, 1),
    ],
)
def test_speed(options, rows_a_second):
    assert doubles(**options).players[0].gravity * 60 / 65536 == pytest.approx(rows_a_second, 0.001)


def test_each_player_falls_at_their_own_levels_speed():
    g = doubles(difficulty="grandmaster", level=[0, 267])
    hold(g, 0, 12)
    assert (bottom(g, 0), bottom(g, 1)) == (18, 9)


@pytest.mark.parametrize(
    ("rules_version", "speeds"),
    [
        (2, [144, 144, 144, 176, 192, 208, 224, 240, 5120]),
        (1, [144, 160, 384, 384, 512, 768, 1024, 1280, 5120]),
    ],
)
def test_grandmaster_from_level_200_now_and_in_rules_1(rules_version, speeds):
    gravity = doubles(difficulty="grandmaster", rules_version=rules_version).rules.gravity
    assert [gravity(n) // 256 for n in (199, 200, 255, 256, 267, 277, 287, 295, 300)] == speeds
