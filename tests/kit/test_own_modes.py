"""A mode from outside the game: loading it, using it from Python, and changing its rules."""

import runpy
from dataclasses import replace
from pathlib import Path

import gymnasium
import pytest

import game
from game.match.request import Request, title_of
from game.modes import CATALOGUE
from game.own_modes.fingerprint import fingerprint
from tests.rig import Rig
from web.kit import own_modes

EXAMPLES = Path(__file__).parents[2] / "examples"
NARROW = (EXAMPLES / "narrow.py").read_text()


def write(source, name="narrow.py", encoding="utf-8"):
    Path(name).write_text(source, encoding)
    return Path(name)


def test_a_replay_of_your_own_mode_says_which_it_needs(command):
    own_modes.add(EXAMPLES / "narrow.py")
    rig = Rig(mode="narrow", lines=2)
    rig.play_out()
    Path("game.json").write_text(text := rig.session.match.replay().to_text())
    del CATALOGUE["narrow"]
    rig = Rig(rig.storage)
    rig.paste(text)
    assert "it needs the mode 'narrow'" in rig.state["message"]
    rig.choose("Records", "History")
    assert "it needs the mode 'narrow'" in command("verify", "game.json")[2]
    assert "status won" in command("verify", "--mode", EXAMPLES / "narrow.py", "game.json")[1]


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("sprint.py", "", "", "that name is taken"),
        ("узкий.py", "", "", "a letter from a to z"),
        ("narrow.py", "MODE =", "MOOD =", "is no mode: it does not set MODE"),
        ("narrow.py", "now.player.field", "now.field", "line 21: AttributeError"),
        ("narrow.py", "width=6", "width=20", "width must be a whole number from 2 to 16"),
        ("narrow.py", '"flat"', '"3d"', "look must be one of neon, flat, not '3d'"),
        ("narrow.py", "hold=False", "gravity=lambda level: 1 // 0", "line 15: gravity fails"),
        ("other.py", "width=6", "wide=6", "line 14: TypeError"),
    ],
)
def test_a_faulty_mode_is_refused_before_the_build(command, name, old, new, cause):
    write(NARROW.replace(old, new), name)
    status, _, said = command("build", "--out", "site", "--mode", name)
    assert (status, cause in said, Path("site").exists()) == (1, True, False), said


@pytest.mark.parametrize(
    ("heading", "encoding"),
    [
        ("# -*- coding: cp1252 -*-\n", "cp1252"),
        ("#!/usr/bin/env python\n# coding=latin-1\n", "latin-1"),
        ("", "utf-8-sig"),
        ("", "utf-16"),
    ],
)
def test_a_file_is_read_in_its_coding_here_and_in_a_built_site(command, heading, encoding):
    path = write(heading + NARROW.replace('"Narrow"', '"Étroit"'), encoding=encoding)
    here = CATALOGUE[own_modes.add(path)]
    built = runpy.run_path(write(own_modes.source_for_site(path), "built.py"))["MODE"]
    assert (here.title, built.title, built.edition) == (
        "Étroit",
        "Étroit",
        fingerprint(path.read_text(encoding)),
    )


def test_a_file_that_is_not_in_its_coding_is_refused(command):
    write(NARROW.replace('"Narrow"', '"Étroit"'), encoding="cp1252")
    assert "its text is not in UTF-8" in command("build", "--mode", "narrow.py")[2]


def test_python_takes_a_mode_or_its_file_wherever_it_takes_a_name():
    mode = runpy.run_path(EXAMPLES / "narrow.py")["MODE"]
    for given in (EXAMPLES / "narrow.py", str(EXAMPLES / "narrow.py"), mode):
        assert game.new_game(given, lines=3).rules.goal_lines == 3
        assert game.review(game.new_match(given).replay()).complete
        assert len(game.placements(given, [], "O")) == 5
        env = gymnasium.make("game.gym:TetraGlow-v1", mode=given)
        assert env.reset()[0]["field"].shape == (40, 6)
    others = (mode, replace(mode, title="Sprint"))
    assert [game.new_game(each).rules.mode for each in others] == ["narrow_2", "sprint_2"]


def test_a_replay_or_a_link_cannot_name_a_file_to_run(command):
    write("open('ran', 'w')", "trap.py")
    Rig(mode="trap.py")
    replay = game.new_match("sprint")._match.replay()
    forged = replay._replace(setup=replace(replay.setup, mode="trap.py"))
    with pytest.raises(ValueError, match="needs the mode"):
        game.review(forged.to_text())
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("old", "new", "changes"),
    [
        ("hold=False", "hold=True", True),
        ("BY_TIME", "BY_SCORE", True),
        ("LENGTH = 10", "LENGTH = 12", True),
        ("guideline import GUIDELINE", "other import GUIDELINE", True),
        ('"Narrow"', '"Thin"  # A comment.\n', False),
        ("A race in", "A dash in", False),
        ("return 1", "return 2", False),
        ('look="flat"', 'look="flat", theme="console"', False),
        ('look="flat"', 'camera="straight", panel_in_corner=True', False),
        ("import figures,", "import week, figures,", False),
    ],
)
def test_only_an_edit_that_can_change_a_result_changes_the_fingerprint(old, new, changes):
    source = NARROW.replace("MODE =", "LENGTH = 10\ndef shown(now): return 1\nMODE =")
    source = source.replace("default=10", "default=LENGTH").replace("figures.TIME", "shown")
    assert (fingerprint(source) != fingerprint(source.replace(old, new))) == changes


@pytest.mark.parametrize(("old", "new"), [("20, 6", "20, 4"), ("range(2, 41)", "range(5, 41)")])
def test_a_change_of_rules_is_named_by_old_replays_and_keeps_the_records_apart(command, old, new):
    own_modes.add(write(NARROW))
    rig = Rig(mode="narrow", lines=2, seed=1)
    rig.play_out()
    (category,) = rig.saves.records.values
    write(text := rig.session.match.replay().to_text(), "game.json")
    assert title_of(category) == "Narrow · 2 lines"

    write(NARROW.replace(old, new).replace("hold=False", "hold=False, soft_drop_points=5"))
    changed = "the rules of Narrow have changed since it was played"
    for verb in ("verify", "review"):
        assert changed in command(verb, "--mode", "narrow.py", "game.json")[2]
    assert Request("narrow").category.split("/")[-1] != category.split("/")[-1]
    rig = Rig(rig.storage)
    rig.paste(text)
    for _ in range(60):  # A replay is read ahead over several frames.
        rig.frame()
    assert changed in rig.state["message"]
    rig.choose("Records", title_of(category))
    assert title_of(category).startswith("Narrow · 2 lines · Earlier rules")


def test_a_replay_from_before_editions_still_opens_and_an_empty_edition_keeps_its_records(command):
    path = write(NARROW.replace('look="flat"', 'edition=""'))
    match = game.new_match(path)
    match.play(match.game.position().moves()[0])
    assert ("edition" in match.replay(), Request("narrow").category) == (False, "narrow/10 lines")
    own_modes.add(write(NARROW))
    assert len(game.review(match.replay()).moves) == 1


def test_a_faulty_edit_leaves_the_mode_as_it_last_worked(command):
    working = CATALOGUE[own_modes.add(path := write(NARROW))]
    write(NARROW.replace("now.player.field", "now.field"))
    with pytest.raises(AttributeError):
        game.new_game(path)
    assert CATALOGUE["narrow"] is working
