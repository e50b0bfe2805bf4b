import json
import subprocess
import sys

import pytest

import game
from tests.pictures import play, player


def test_importing_the_game_does_not_import_pygame():
    code = "import sys, game; game.new_game('classic').step(0); sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_describe_is_the_documented_plain_data():
    g = game.new_game("tetraglow", seed=7, queue="IOT", field=["....##....", "#########."], level=3)
    state = g.describe()
    assert json.loads(json.dumps(state)) == state
    upcoming = state["players"][0].pop("next")
    assert upcoming.startswith("OT")
    assert len(set(upcoming[2:])) == 5
    assert state == {
        "mode": "tetraglow",
        "tick": 0,
        "status": "playing",
        "width": 10,
        "field": ["....##....", "#########."],
        "players": [
            {
                "piece": {"kind": "I", "cells": [[3, 20], [4, 20], [5, 20], [6, 20]]},
                "hold": None,
                "score": 0,
                "level": 3,
                "lines": 0,
                "pieces": 0,
            }
        ],
    }


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("mode", "chess"),
        ("mode", []),
        ("seed", -1),
        ("seed", "7"),
        ("seed", True),
        ("queue", "IXO"),
        ("queue", 5),
        ("queue", ["I", "O"]),
        ("field", ["###"]),
        ("field", "##########"),
        ("field", ["#...?....#"]),
        ("field", ["#........."] * 25),
        ("level", 0),
        ("level", 1.5),
        ("handling", "fast"),
        ("handling", game.Handling(das_centiticks=-1)),
        ("difficulty", "master"),
    ],
)
def test_a_bad_argument_is_named(name, value):
    with pytest.raises(ValueError, match=name):
        game.new_game(**{"mode": "tetraglow", name: value})


@pytest.mark.parametrize("buttons", [(0, 0), (256,), (-1,), ("left",)])
def test_bad_buttons_are_refused_and_change_nothing(buttons):
    g = game.new_game("classic")
    with pytest.raises(ValueError, match="buttons"):
        g.step(*buttons)
    assert g.checksum() == game.new_game("classic").checksum()


def test_events_tell_the_story_of_a_tick():
    g = game.new_game("tetraglow", queue="IO", field=["###....###"])
    events = g.step(game.Button.HARD)
    assert [(e.tick, e.seat, e.kind) for e in events] == [
        (1, 0, kind) for kind in ("drop", "lock", "clear", "spawn")
    ]
    assert (events[2].lines, events[2].points, events[2].row_kinds) == (1, 100, ("###IIII###",))


def test_a_finished_game_ignores_steps():
    g = game.new_game("classic")
    assert "end" in [event.kind for event in play(g, "!" * 20)]
    before = g.checksum()
    assert g.step(game.Button.HARD) == []
    assert (g.checksum(), g.describe()["status"]) == (before, "lost")


def test_pieces_come_in_shuffled_bags_after_the_given_queue():
    orders = set()
    for seed in range(20):
        g = game.new_game("tetraglow", seed=seed, queue="I")
        orders.add(player(g)["next"])
        assert sorted(player(g)["next"]) == sorted("IOTSZJL")
        play(g, "<<<! >>>! ! <<<! >>>! ! <<<!")
        assert sorted(player(g)["next"]) == sorted("IOTSZJL")
    assert len(orders) >= 19
