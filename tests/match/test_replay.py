import json
import random
import zlib
from base64 import urlsafe_b64encode
from collections import deque
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import game
from game import Button
from game.match.finesse import fewest_presses
from game.match.match import Match
from game.match.replay import formats
from game.match.replay.playback import Playback
from game.match.replay.tape import Tape, unpack
from game.match.setup import Setup
from tests.pictures import KEYS
from tests.rig import Memory, import_backup, saves_of
from web.cli import main

FIXTURES = Path(__file__).parents[1] / "fixtures"
GOLDEN = FIXTURES / "replays"
TEXT = (GOLDEN / "sprint-v1.json").read_text()
BACKUP = (FIXTURES / "backup-v1.json").read_text()

anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3)
    ),
    max_leaves=5,
)


@pytest.mark.parametrize("mode", game.MODES)
def test_golden_replays_end_as_they_did(mode):
    text = min(GOLDEN.glob(f"{mode}-v*.json")).read_text()
    match = Match.from_replay(formats.read(text))
    assert match.game.checksum() == json.loads(text)["checksum"]
    assert match.game.players[0].lines > 0
    written = json.loads(match.replay().to_text())
    assert written == json.loads(text) | {"version": formats.VERSION, "crc": written["crc"]}


@given(st.lists(st.tuples(st.integers(0, 511), st.integers(1, 700)), max_size=12))
def test_buttons_survive_packing_whether_at_once_or_as_they_come(runs):
    tape = Tape()
    for mask, ticks in runs:
        tape.masks += [mask] * ticks
        tape.packed()
    assert tape.packed() == Tape(tape.masks).packed()
    assert unpack(tape.packed(), len(tape.masks)) == tape.masks


def test_forty_lines_at_a_beginners_pace_fit_in_2000_characters():
    """110 pieces of six presses each, with a person's uneven timing."""
    dice, tape = random.Random(1), Tape()
    for _ in range(110):
        for button in [*dice.choices([1, 1, 2, 2, 4, 16, 16, 32, 128], k=5), 8]:
            tape.masks += bytes(dice.randint(2, 28)) + bytes([button]) * dice.randint(3, 12)
    setup = Setup("sprint", 2**32 - 1, handling=(game.Handling(),))
    made = formats.Replay(setup, len(tape.masks), 2**32 - 1, (tape.packed(),))
    link = made.to_link("https://someone.example/games/tetraglow/?mode=sprint")
    assert len(link) <= 2000
    assert formats.read(link) == made


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_verify_prints_the_result_however_the_file_was_saved(tmp_path, capsys, encoding):
    pretty = json.dumps(json.loads(TEXT), indent=2, sort_keys=True).replace("\n", "\r\n")
    (tmp_path / "game.json").write_bytes(pretty.encode(encoding))
    assert main(["verify", str(tmp_path / "game.json")]) == 0
    printed = capsys.readouterr().out
    assert "status won" in printed
    assert f"checksum {json.loads(TEXT)['checksum']}" in printed


def test_verify_fails_with_the_cause(tmp_path, capsys):
    (tmp_path / "game.json").write_text(formats.read(TEXT)._replace(checksum=5).to_text())
    assert main(["verify", str(tmp_path / "game.json")]) == 1
    assert "do not lead to its checksum" in capsys.readouterr().err


def test_a_link_that_inflates_to_too_much_is_refused():
    token = urlsafe_b64encode(zlib.compress(b" " * 50_000_000)).decode()
    with pytest.raises(ValueError, match="too large"):
        formats.read(f"#replay={token.rstrip('=')}")


@given(st.sampled_from([TEXT, formats.read(TEXT).to_link("")]), st.data())
def test_a_damaged_replay_is_refused_or_is_still_the_same_game(text, data):
    start = data.draw(st.integers(0, len(text)))
    damaged = (
        text[:start] + data.draw(st.text(max_size=3)) + text[start + data.draw(st.integers(0, 9)) :]
    )
    with suppress(ValueError):
        assert formats.read(damaged) == formats.read(TEXT)


def resealed(text, path, value):
    """The same file with one value changed, and a check number that matches again."""
    data = inner = json.loads(text)
    del data["crc"]
    *steps, last = path.split(" ")
    for step in steps:
        inner = inner[step]
    inner[last] = value
    return json.dumps(data | {"crc": zlib.crc32(json.dumps(data, sort_keys=True).encode())})


@pytest.mark.parametrize(
    "path",
    ["mode", "seed", "options", "position", "position field", "handling", "ticks", "buttons"],
)
@given(value=anything)
def test_any_header_either_plays_or_gives_a_value_error(path, value):
    try:
        opened = formats.read(resealed(TEXT, path, value))
    except ValueError:
        return
    assert len(opened.masks()) == len(opened.setup.start().players)


def test_a_placing_is_read_and_one_that_cannot_be_is_refused():
    placing = {"place": 2, "of": 5, "is_draw": False}
    replay = formats.read(resealed(TEXT, "placing", placing))
    assert replay.placing == Match.from_replay(replay).replay().placing == (2, 5, False)
    for wrong in ({"place": 0}, {"place": 6}, {"of": 9}, {"of": "5"}, {"is_draw": None}):
        with pytest.raises(ValueError, match="header is damaged"):
            formats.read(resealed(TEXT, "placing", placing | wrong))


@pytest.mark.parametrize(
    "path",
    [
        "settings",
        "settings settings keys.keyboard",
        "settings settings das.1",
        "records records sprint",
        "records records sprint pace",
        "replays",
        "replays 1-a",
    ],
)
@given(value=anything)
def test_a_refused_backup_changes_nothing(path, value):
    storage = Memory()
    saves = saves_of(storage)
    try:
        import_backup(resealed(BACKUP, path, value), saves)
    except ValueError:
        assert storage == {}
    else:
        again = saves_of(storage)
        assert (again.settings.values["volume"], again.storage.notices) == (60, [])


@pytest.mark.parametrize("kind", "IOTSZJL")
def test_the_finesse_table_is_what_a_search_finds(kind):
    g = game.new_game("practice", queue=kind)
    solid, rotation = g.field.solid, g.rules.rotation
    fewest, seen, waiting = {}, set(), deque([(g.players[0].piece, 0)])
    while waiting:
        piece, presses = waiting.popleft()
        if piece not in seen:
            seen.add(piece)
            landed = piece.moved(0, -piece.room_below(solid))
            assert fewest.setdefault(landed.mask(), presses) == fewest_presses(landed)
            moves = [rotation.turn(piece, quarters, solid)[0] for quarters in (1, 3)]
            for way in (-1, 1):
                moves += [
                    piece.moved(way * piece.room_beside(solid, way, most), 0) for most in (1, 9)
                ]
            waiting += [(moved, presses + 1) for moved in moves]


def test_keys_faults_and_clears_are_counted():
    match = Match(Setup("sprint", position={"queue": "OOTI", "field": ["###....###"]}))
    for key in "<<<<!" + ">>>>>" + "h" + "h" + ">>>v>!" + "!":
        match.step([KEYS[key]])
        match.step([Button(0)])
    counts = match.statistics[0]
    assert (counts.keys, counts.faults, counts.clears) == (19, 1, {"Single": 1})


def test_a_replay_in_a_chats_code_fence_reads_as_the_plain_one():
    text = game.new_match("sprint").replay()
    assert formats.read(f"```json\r\n{text}```\r\n") == formats.read(text)


@pytest.mark.parametrize("name", ["dig-v1", "versus-v1"])
def test_a_watched_replay_has_the_figures_that_its_game_had(name):
    def figures(seats):
        return [(it.sent, it.attack, it.garbage_cleared, it.back_to_back) for it in seats]

    replay = formats.read((GOLDEN / f"{name}.json").read_text())
    played, watched = Match(replay.setup), Playback(replay)
    for masks in zip(*replay.masks(), strict=True):
        played.step(masks)
        watched.step()
        assert figures(watched.statistics) == figures(played.statistics)
    assert any(map(any, figures(played.statistics)))
