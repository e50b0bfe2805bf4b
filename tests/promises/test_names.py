"""A program written against a release keeps working: every documented name, flag and value."""

import inspect
import re
from pathlib import Path
from pkgutil import resolve_name

import pytest

import game
import web.relay
from web.cli import main

ROOT = Path(__file__).parents[2]

# Released names are only ever added to. A callable's leading parameters follow its name.
RELEASED = """
game.MODES
game.Bot game seat ticks_per_piece effort choose strength
game.Bot.buttons
game.Button
game.Button.HARD
game.Event tick seat kind piece cells distance rows row_kinds lines points spin back_to_back
game.FumenPage field piece cells comment hold queue
game.Game.checksum
game.Game.copy
game.Game.describe
game.Game.play self move
game.Game.position self seat
game.Game.step self buttons
game.Move piece cells hold spin lines attack
game.Position
game.Handling das_centiticks arr_centiticks soft_centiticks das_cut_centiticks recharge
game.bot.STRENGTHS
game.bot.suggest game seat
game.daily date
game.from_fumen text
game.gym
game.new_game mode seed queue field level handling
game.new_match mode
game.placements mode field kind
game.read_fumen text
game.review replay_text seat
game.solve field queue hold
game.to_fumen fields
game.write_fumen pages
web.relay.Limits
web.relay.running host port limits
"""
LIMITS = (
    "message_bytes messages_per_s burst_messages bytes_per_s burst_bytes backlog_bytes rooms "
    "unseated hello_s guest_wait_s idle_s ping_s silence_s close_s"
)


@pytest.mark.parametrize("line", RELEASED.strip().splitlines())
def test_a_released_name_is_there_with_its_parameters(line):
    name, *parameters = line.split()
    found = resolve_name(name)
    if parameters:
        assert list(inspect.signature(found).parameters)[: len(parameters)] == parameters


def test_every_name_in_the_manual_is_among_them():
    pages = "".join(page.read_text() for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")))
    named = set(re.findall(r"(?<![\w/.])(?:game|web)(?:\.[A-Za-z_]+)+", pages)) - {"web.zip"}
    assert len(named) > 10
    assert named - set(RELEASED.split()) == set()


def test_released_values_keep_their_order_and_meaning():
    modes = "tetraglow classic doubles marathon sprint ultra dig versus practice"
    assert [mode for mode in game.MODES if mode in modes.split()] == modes.split()
    assert (
        " ".join(button.name for button in game.Button) == "LEFT RIGHT SOFT HARD CW CCW FLIP HOLD"
    )
    assert [int(button) for button in game.Button] == [1 << bit for bit in range(8)]
    paces = {"beginner": 240, "easy": 120, "medium": 60, "hard": 36, "expert": 22}
    assert list(game.bot.STRENGTHS.items())[:5] == list(paces.items())
    assert set(LIMITS.split()) <= set(inspect.signature(web.relay.Limits).parameters)
    assert game.Event._fields[12:] == ("combo", "perfect", "level", "status")


def test_a_bot_can_be_pointed_at_another_game_and_asked_for_advice():
    g = game.new_game("sprint", queue="I", field=["###....###"])
    piece, hold = game.bot.suggest(g, seat=0)
    assert (sorted(piece.cells()), hold) == ([(3, 0), (4, 0), (5, 0), (6, 0)], False)
    bot = game.Bot(game.new_game("sprint"), seat=0, ticks_per_piece=0)
    bot.game = g
    while not g.describe()["players"][0]["pieces"]:
        g.step(bot.buttons())
    assert g.describe()["field"] == []


@pytest.mark.parametrize(
    ("command", "flags"),
    [
        ("", "--port --host --no-open build desktop relay verify"),
        ("build", "--out --single-file --zip --relay"),
        ("desktop", "--join --relay"),
        ("relay", "--port --host"),
        ("verify", "FILE"),
        ("review", "FILE --player --mode"),
        ("watch", "PLAYER --game --speed --seed --timeout --think --mode"),
        ("arena", "PLAYER --games --json --seed --jobs --replays --timeout --think"),
        ("tbp", "--strength"),
    ],
)
def test_released_commands_keep_their_flags(command, flags, capsys):
    with pytest.raises(SystemExit):
        main([*command.split(), "--help"])
    assert set(flags.split()) <= set(capsys.readouterr().out.split())
