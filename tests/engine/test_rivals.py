"""Three to eight rivals: whom an attack hits, who places where, and that no row goes astray."""

import random
from collections import Counter
from dataclasses import replace

import pytest

import game
from game import Button
from game.engine.rivals import next_target, places
from game.engine.rule_checks import check_rules
from tests.pictures import play, rows

# An I clears one line here, which sends a row only as part of a combo.
LINES = ["###....###"] * 8 + ["#########."]
FOUR = (0, 1, 2, 3)


def of_all(g, key):
    return [player[key] for player in g.describe()["players"]]


def knock_out(g, *seats):
    """Hard-drop for these seats together until they top out, and return the events."""
    events = []
    while g.is_in(seats[0]) and not g.outcome:
        events += g.step(*[Button.HARD * (seat in seats) for seat in range(len(g.players))])
        events += g.step()
    return events


def targets_of(g, seat, drops):
    """Return, for each drop, the seat whose waiting garbage it adds to."""
    hit = []
    for _ in range(drops):
        before = of_all(g, "incoming")
        play(g, "!", seat)
        hit += [other for other, rows in enumerate(of_all(g, "incoming")) if rows > before[other]]
    return hit


def attacking(**options):
    return game.new_game("versus", field=LINES, queue="I" * 40, combo=2, **options)


@pytest.mark.parametrize(
    ("seat", "last", "teams", "is_in", "target"),
    [
        (0, None, FOUR, "1111", 1),
        (3, None, FOUR, "1111", 0),
        (1, 0, FOUR, "1111", 2),
        (0, 1, FOUR, "1001", 3),
        (0, 3, FOUR, "1001", 3),
        (0, None, (0, 0, 1, 1), "1111", 2),
        (0, 3, (0, 0, 1, 1), "1111", 2),
        (0, 2, (0, 0, 1, 1), "1100", None),
        (0, None, (0,), "1", None),
    ],
)
def test_the_next_target(seat, last, teams, is_in, target):
    assert next_target(seat, last, teams, [flag == "1" for flag in is_in]) == target


@pytest.mark.parametrize(
    ("fallen", "teams", "expected"),
    [
        ([], FOUR, [None] * 4),
        ([[1]], FOUR, [None, 4, None, None]),
        ([[1], [3], [0]], FOUR, [2, 4, 1, 3]),
        ([[1, 2]], FOUR, [None, 3, 3, None]),
        ([[1], [2], [0, 3]], FOUR, [1, 4, 3, 1]),
        ([[1], [3], [0], [2]], FOUR, [2, 4, 1, 3]),
        ([[0], [2], [3]], (0, 0, 1, 1), [1, 1, 2, 2]),
        ([[0], [2, 3], [4]], (0, 0, 1, 1, 2, 2), [None, None, 3, 3, None, None]),
        ([], (0,), [None]),
    ],
)
def test_the_places(fallen, teams, expected):
    assert places(fallen, teams) == expected


@pytest.mark.parametrize(
    ("teams", "seats", "expected"),
    [
        ("none", 3, (0, 1, 2)),
        ("halves", 5, (0, 0, 0, 1, 1)),
        ("alternate", 4, (0, 1, 0, 1)),
        ("pairs", 5, (0, 0, 1, 1, 2)),
        ("one_against_all", 4, (0, 1, 1, 1)),
        ("pairs", 2, (0, 1)),
    ],
)
def test_the_teams(teams, seats, expected):
    assert game.new_game("versus", seats=seats, teams=teams).rules.teams == expected


@pytest.mark.parametrize("seats", [1, 9, "4", True])
def test_a_bad_number_of_seats_is_refused(seats):
    with pytest.raises(ValueError, match="seats must be one of 2, 3, 4, 5, 6, 7, 8"):
        game.new_game("versus", seats=seats)


@pytest.mark.parametrize("numbers", [(0, 1), (0, 0, 0), (0, 1, 8)])
def test_bad_teams_in_a_modes_rules_are_refused(numbers):
    with pytest.raises(ValueError, match="team_numbers"):
        check_rules(replace(game.new_game("versus", seats=3).rules, team_numbers=numbers), 1)


def test_three_players_cannot_share_one_well():
    with pytest.raises(ValueError, match="at most two seats"):
        check_rules(replace(game.new_game("marathon").rules, seats=3), 1)


def test_attacks_go_round_the_rivals_and_pass_over_team_mates_and_the_fallen():
    assert targets_of(attacking(seats=4), 1, 5) == [2, 3, 0, 2, 3]
    assert targets_of(attacking(seats=4, teams="alternate"), 1, 3) == [2, 0, 2]
    g = game.new_game("versus", seats=4, field=LINES, queue=["I" * 9, "", "O" * 20, ""], combo=2)
    knock_out(g, 2)
    assert of_all(g, "target") == [1, 3, None, 0]
    assert targets_of(g, 0, 3) == [1, 3, 1]


def test_an_attack_rises_in_its_targets_well_alone_scaled_by_that_seats_handicap():
    g = game.new_game(
        "versus", seats=3, field=["###....###", "#########."], queue="IO", combo=2, handicap_2=200
    )
    play(g, "!")
    assert of_all(g, "incoming") == [0, 2, 0]
    play(g, "<<<!", seat=1)
    hole = of_all(g, "field")[1][-1].index(".")
    garbage = "#" * hole + "." + "#" * (9 - hole)
    assert of_all(g, "field") == [
        rows("#########."),
        rows(f"IIII...... ###....### #########. {garbage} {garbage}"),
        rows("###....### #########."),
    ]


def test_a_player_who_tops_out_stops_and_the_others_play_on_for_their_places():
    g = game.new_game("versus", seats=4)
    events = knock_out(g, 2)
    assert (g.status, of_all(g, "place")) == ("playing", [None, None, 4, None])
    assert [event.seat for event in events if event.kind == "out"] == [2]
    before = g.describe()["players"][2]
    play(g, "<h)!", seat=2)
    assert (g.describe()["players"][2], g.position(2).moves()) == (before, [])
    assert game.Bot(g, 2).buttons() == 0
    knock_out(g, 0, 3)
    assert (g.status, g.winner, of_all(g, "place")) == ("won", 1, [2, 1, 4, 2])


def test_a_team_wins_together_even_with_a_member_out():
    g = game.new_game("versus", seats=4, teams="halves")
    for seat in (0, 2):
        knock_out(g, seat)
    assert of_all(g, "place") == [None] * 4
    knock_out(g, 3)
    assert (g.winner, g.winners, of_all(g, "place")) == (1, (0, 1), [1, 1, 2, 2])


def test_the_last_players_draw_if_they_fall_together():
    g = game.new_game("versus", seats=3)
    knock_out(g, 1)
    knock_out(g, 0, 2)
    assert (g.status, g.winner, g.winners, g.places) == ("lost", None, (), [1, 3, 1])


def test_quiet_ticks_are_skipped_alike_with_a_player_out():
    stepped = game.new_game("versus", seats=3)
    knock_out(stepped, 1)
    skipped, end, steps = stepped.copy(), stepped.tick + 500, 0
    while stepped.tick < end:
        stepped.step()
    while skipped.tick < end:
        skipped.pass_quietly(end - skipped.tick - 1)
        skipped.step()
        steps += 1
    assert (skipped.checksum(), steps < 50) == (stepped.checksum(), True)


@pytest.mark.parametrize("seed", range(24))
def test_every_row_sent_is_cancelled_taken_in_waiting_or_lost_with_a_player(seed):
    dice = random.Random(seed)
    seats = 3 + seed % 6
    g = attacking(
        seed=seed,
        seats=seats,
        teams=dice.choice(["none", "halves", "alternate", "pairs", "one_against_all"]),
        garbage_delay=dice.choice([0, 10]),
        messiness=dice.choice([0, 50]),
        garbage_cap=dice.choice([2, 10]),
    )
    aimed_at, settled, lost = Counter(), Counter(), {}
    while not g.outcome:
        shown = of_all(g, "target")
        for event in g.step(*dice.choices([0, Button.HARD, Button.LEFT], [30, 15, 1], k=seats)):
            if event.kind == "attack":
                target = shown[event.seat]
                assert target not in lost
                assert g.rules.teams[target] != g.rules.teams[event.seat]
                aimed_at[target] += event.lines
            elif event.kind in ("cancel", "garbage"):
                settled[event.seat] += event.lines
        for seat, waiting in enumerate(of_all(g, "incoming")):
            if not g.is_in(seat):
                assert lost.setdefault(seat, waiting) == waiting
            assert aimed_at[seat] == settled[seat] + waiting
    assert aimed_at.total() > 0
    assert (None in g.places, 1 in g.places) == (False, True)
