import json
import shlex
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

import game
from game.host import signals
from game.match.match import Match
from game.match.replay import formats
from game.match.replay.verify import verify
from game.match.request import Request
from game.screens import routes
from tests.rig import Rig
from web.kit import contest, league, watch
from web.kit.players import Terms

EXAMPLES = Path(__file__).parents[2] / "examples"
QUADS = str(EXAMPLES / "bots/quads.py")
OURS = f"tbp:{shlex.quote(sys.executable)} -m web tbp --strength expert"

# An engine that is well behaved until it is asked for a move.
ENGINE = """
import json, subprocess, sys, time
def say(**message): print(json.dumps(message), flush=True)
say(type="info", name="x", version="1", author="x", features=[])
for line in sys.stdin:
    kind = json.loads(line)["type"]
    if kind == "rules": say(type="ready")
    if kind == "suggest": {}
"""
FLOATING = 'dict(location=dict(type="T", orientation="north", x=4, y=9), spin="none")'


def test_an_arena_is_seeded_whatever_the_cores_and_saves_replays_that_verify(command):
    reports = [
        command("arena", "beginner", QUADS, "--games", 4, "--json", "--jobs", n) for n in (1, 2)
    ]
    assert reports[0][:2] == reports[1][:2]
    report = json.loads(reports[0][1])
    assert (report["wins"], report["intervals"]) == ([0, 4], [[0, 0.4899], [0.5101, 1]])
    winners = [verify(Path(f"arena-replays/seed-{n}.json")).splitlines()[3] for n in range(4)]
    assert winners == ["winner player 2", "winner player 1"] * 2


def test_an_arena_keeps_the_replays_of_earlier_runs(command):
    folders, replays = [], []
    for bot in ("def choose(p): return p.moves()[0]", "def choose(p): return p.moves()[-1]"):
        Path("bot.py").write_text(bot)
        _, report, _ = command("arena", "bot.py", "beginner", "--games", 1, "--json")
        folders.append(Path(json.loads(report)["replays"]))
        replays.append((folders[-1] / "seed-0.json").read_text())
    assert folders == [Path("arena-replays"), Path("arena-replays/run-2")]
    assert (folders[0] / "seed-0.json").read_text() == replays[0] != replays[1]


def test_our_engine_plays_through_the_protocol_under_garbage(command):
    status, table, progress = command("arena", OURS, "hard", "--games", 2, "--think", 0)
    assert (status, "forfeited" in table, "/2" in progress) == (0, False, True)
    assert float(table.splitlines()[1].split()[-1]) > 0.3


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (
            "subprocess.run([sys.executable, '-c', 'import time; time.sleep(600) # orphan'])",
            "no answer within 1 s",
        ),
        (
            "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600) # orphan'], "
            "stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL); sys.exit(4)",
            "it ended with status 4",
        ),
        ("sys.exit('out of cheese')", "it ended with status 1: out of cheese"),
        (f"say(type='suggestion', moves=[{FLOATING}])", "only illegal moves"),
        ("say(type='suggestion', moves=[])", "no move within 1 s"),
        ("print('thinking...', flush=True)", "no JSON object: 'thinking...'"),
        ("[say(type='chatter') for _ in iter(int, 1)]", "no answer within 1 s"),
    ],
)
def test_an_engine_forfeits_with_the_cause_and_leaves_nothing_running(tmp_path, act, cause):
    (tmp_path / "engine.py").write_text(ENGINE.replace("{}", act.replace("orphan", str(tmp_path))))
    player = f"tbp:{shlex.join([sys.executable, str(tmp_path / 'engine.py')])}"
    result = contest.play([player, "easy"], Terms(timeout_s=1), 1)
    assert (result.winner, cause in result.forfeit) == (1, True), result.forfeit
    left = [
        it
        for it in psutil.process_iter(["cmdline"])
        if str(tmp_path) in "".join(it.info["cmdline"] or ())
    ]
    assert psutil.wait_procs(left, 5)[1] == []


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def choose(p):\n  while True: pass", "it gave no answer within 1 s"),
        ("def choose(p):\n  return input()", "line 2: EOFError"),
        ("import os\ndef choose(p):\n  os._exit(3)", "it ended with status 3"),
    ],
)
def test_a_file_forfeits_with_the_cause(command, source, cause):
    Path("my bot.py").write_text(source)
    _, table, _ = command("arena", "easy", "my bot.py", "--games", 2, "--timeout", 1)
    assert f"my bot.py forfeited 2: {cause}" in table


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_notepad_saves_it_may_print_and_import_its_neighbours(tmp_path, encoding):
    (tmp_path / "helper.py").write_text(Path(QUADS).read_text())
    source = "import os, helper\r\ndef choose(p):\r\n\tprint('é'); os.write(1, b'x')\r\n"
    source += "\treturn helper.choose(p)"
    (tmp_path / "bot.py").write_text(source, encoding, newline="")
    played, plain = (
        contest.play([bot, "beginner"], Terms(), 0) for bot in (str(tmp_path / "bot.py"), QUADS)
    )
    assert played == plain


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        ("grandmaster", "give one of beginner"),
        ("absent.py", "No such file"),
        ("tbp:", "command is missing"),
        ("tbp:./nothing", "no program ./nothing"),
        (str(EXAMPLES / "narrow.py"), "no function choose"),
    ],
)
def test_what_is_no_player_is_named_before_any_game(command, player, cause):
    status, _, said = command("arena", "easy", player)
    assert (status, cause in said, list(Path().iterdir())) == (1, True, [])


def test_watch_shows_a_file_playing():
    with ExitStack() as stack:
        rig = Rig()
        request, advisers = watch.seat_players([QUADS], Request("sprint", seed=1), Terms(), stack)
        rig.app.services.advisers = advisers
        rig.app.ui.replace(routes.Scripted(request, 64))
        rig.tell(signals.Shown())
        while not rig.screen.menu:
            rig.frame()
    assert (rig.state["status"], rig.storage) == ("won", {})


def test_a_terminated_arena_leaves_no_player_running(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        call = f"socket.create_connection({listener.getsockname()})"
        source = f"import socket\ndef choose(p):\n  s = {call}"
        (tmp_path / "bot.py").write_text(f"{source}\n  while True: pass")
        flags = ["--games", "2", "--jobs", "1", "--timeout", "600", "--replays", tmp_path]
        command = [sys.executable, "-m", "web", "arena", tmp_path / "bot.py", "easy", *flags]
        with subprocess.Popen(command, stderr=subprocess.PIPE) as arena:
            listener.settimeout(120)
            with listener.accept()[0] as to_bot:  # It is now in its endless loop.
                arena.terminate()
                to_bot.settimeout(60)
                assert to_bot.recv(1) == b""
            assert b"Traceback" not in arena.communicate(timeout=60)[1]


def test_a_folder_of_bots_is_played_as_a_league(command):
    Path("bots").mkdir()
    sources = {
        "left": "def choose(p): return min(p.moves(), key=lambda move: move.cells)",
        "low": (EXAMPLES / "bots/simple.py").read_text(),
        "faulty": "def choose(p): return 1 / 0",
        "helper": "WEIGHT = 3",
    }
    for name, source in sources.items():
        Path(f"bots/{name}.py").write_text(source)
    status, said, _ = command("arena", "bots", "--games", 1, "--json")
    report = json.loads(said)
    rows = [(it["place"], Path(it["player"]).stem, it["points"]) for it in report["standings"]]
    assert (status, rows) == (0, [(1, "low", 2), (2, "left", 1), (3, "faulty", 0)])
    assert "winner player 2" in verify(Path("arena-replays/left-low/seed-0.json"))
    lines = league.table(report).splitlines()
    assert lines[2].split()[2:] == ["1", "1", "0", "1", "9%", "to", "91%", "0", "-", "1"]
    assert "helper.py is no player: it has no function choose" in lines[4]
    assert "faulty.py forfeited 2: line 1: ZeroDivisionError" in lines[5]


def test_the_arena_compares_games_of_your_own_mode_with_its_options(command):
    Path("left.py").write_text("def choose(p): return p.moves()[0]")
    flags = ["--mode", EXAMPLES / "narrow.py", "--option", "lines=4", "--games", 1, "--json"]
    assert json.loads(command("arena", "left.py", "expert", *flags)[1])["wins"] == [0, 1]
    replay = json.loads(Path("arena-replays/seed-0-player-2.json").read_text())
    assert (replay["mode"], replay["options"]) == ("narrow", {"lines": 4})


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("easy", "a league needs at least two players"),
        ("easy hard --game doubles", "one player or two rivals"),
        ("easy hard --game sprint --option rows=3", "sprint has lines, not 'rows'"),
        ("easy hard --game sprint --option lines=3", "lines must be one of"),
    ],
)
def test_an_arena_that_cannot_be_played_says_why(command, arguments, cause):
    status, _, said = command("arena", *arguments.split())
    assert (status, cause in said, list(Path().iterdir())) == (1, True, []), said


def test_a_missing_player_and_a_queue_of_numbers_are_refused_in_the_users_terms(command):
    Path("solo.json").write_text(game.new_match().replay())
    said = command("review", "solo.json", "--player", 2)[2]
    assert "there is no player 2: this game has only one player" in said
    with pytest.raises(ValueError, match="queue must be the pieces' letters"):
        game.solve([], [1, 2])


def test_the_arena_ranks_a_marathon_by_its_score_and_not_by_its_lines(monkeypatch):
    monkeypatch.setattr(contest, "MOST_MINUTES", 0.025)  # Too short for a line.
    result = contest.play(["beginner", "expert"], Terms(), 0, contest.Contest("marathon"))
    matches = [Match.from_replay(formats.read(text)) for text in result.replays.values()]
    first, second = (match.game.players[0] for match in matches)
    assert first.lines == second.lines
    assert first.score != second.score
    assert result.winner == int(second.score > first.score)
