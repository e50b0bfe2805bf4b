import json
import random
import subprocess
import sys

import pytest

import game
from web.kit import tbp
from web.kit.tbp_engine import Engine


def move(kind, facing, x, y, spin="none"):
    return {"location": {"type": kind, "orientation": facing, "x": x, "y": y}, "spin": spin}


# The centre is `*`. These follow the words of the specification.
CENTRES = {
    "O": ("##/*#", "*#/##", "#*/##", "##/#*"),
    "I": ("#*##", "#/*/#/#", "##*#", "#/#/*/#"),
    "T": (".#./#*#", "#./*#/#.", "#*#/.#.", ".#/#*/.#"),
    "S": (".##/#*.", "#./*#/.#", ".*#/##.", "#./#*/.#"),
    "Z": ("##./.*#", ".#/*#/#.", "#*./.##", ".#/#*/#."),
    "L": ("..#/#*#", "#./*./##", "#*#/#..", "##/.*/.#"),
    "J": ("#../#*#", "##/*./#.", "#*#/..#", ".#/.*/##"),
}


@pytest.mark.parametrize("kind", CENTRES)
def test_piece_centres(kind):
    for facing, picture in zip(tbp.ORIENTATIONS, CENTRES[kind], strict=True):
        rows = picture.split("/")[::-1]
        cells = {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row) if c != "."}
        centre = next(cell for cell, c in cells.items() if c == "*")
        assert tbp.placement_of(move(kind, facing, *centre)) == (kind, tuple(sorted(cells)), "")


def test_every_move_comes_back_with_its_hold_and_its_spin():
    field = ["####..####", "###...####", "####.#####"]
    moves = game.new_game("practice", field=field, queue="TI").position().moves()
    assert [tbp.move_among(moves, tbp.from_move(each)) for each in moves] == moves
    assert "full" in {each.spin for each in moves}


@pytest.mark.parametrize(
    "bad",
    [
        None,
        [],
        {},
        move("Q", "north", 4, 0),
        move("T", "up", 4, 0),
        move("T", "north", "4", 0),
        move("T", "north", 4, 5),
        move("T", "north", 4, 0, []),
    ],
)
def test_what_is_no_legal_move_is_none(bad):
    assert tbp.move_among(game.new_game("practice", queue="T").position().moves(), bad) is None


def test_a_position_is_forty_rows_from_the_floor():
    g = game.new_game(
        "practice", field=["T.........", "#########."], queue="SZOIJL", hold="T", combo=2
    )
    start = tbp.from_position(g.position())
    assert start["board"] == [["G"] * 9 + [None], ["T"] + [None] * 9] + [[None] * 10] * 38
    assert (start["queue"], start["hold"], start["combo"]) == (list("SZOIJL"), "T", 2)


@pytest.mark.parametrize("previews", [0, 1, 5])
def test_the_engine_follows_a_game_by_play_and_new_piece_alone(previews):
    dice, engine = random.Random(previews), Engine("expert")
    pieces = "".join("".join(dice.sample("IOTSZJL", 7)) for _ in range(12))
    g, told = game.new_game("practice", queue=pieces), previews + 1
    engine.take(tbp.from_position(g.position()) | {"queue": list(pieces[:told])})
    for _ in range(40):
        best = engine.take({"type": "suggest"})["moves"][0]
        g.play(tbp.move_among(g.position().moves(), best))
        engine.take({"type": "play", "move": best})
        player = g.players[0]
        while told <= player.pieces + bool(player.hold) + previews:
            engine.take({"type": "new_piece", "piece": pieces[told]})
            told += 1
    assert (player.lines > 8, bool(player.hold)) == (True, previews > 0)


def test_the_command_speaks_first_ignores_what_it_does_not_know_and_quits():
    start = tbp.from_position(
        game.new_game("practice", field=["#########."] * 4, queue="IOOOOO").position()
    )
    said = [
        {"type": "rules", "more": 1},
        {"type": "novel"},
        start,
        {"type": "suggest"},
        {"type": "stop"},
    ]
    said += [{"type": "start"}, {"type": "suggest"}, {"type": "quit"}, {"type": "rules"}]
    text = "nonsense\n\n" + "".join(json.dumps(each) + "\r\n" for each in said)
    done = subprocess.run(
        [sys.executable, "-m", "web", "tbp"], input=text, text=True, capture_output=True, check=True
    )
    info, ready, first, second = map(json.loads, done.stdout.splitlines())
    assert info.keys() == {"type", "name", "version", "author", "features"}
    assert (ready, second["moves"]) == ({"type": "ready"}, [])
    assert tbp.placement_of(first["moves"][0])[1] == ((9, 0), (9, 1), (9, 2), (9, 3))
