import json
from pathlib import Path

import pytest

from game.host import signals
from game.match.match import Match
from game.match.replay import formats
from tests.rig import Memory, Rig

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture(scope="module")
def sprint():
    rig = Rig(mode="sprint", seed=5, view="flat")
    rig.play_out()
    note = rig.state["menu"]["headline"], rig.state["menu"]["note"]
    rig.choose("Results", "Save file")
    text = rig.host.exchange.saved
    rig.choose("Copy link")
    return rig, note, text, rig.host.exchange.copied


def test_result_record_and_replay_show_the_same_time(sprint):
    rig, note, _, _ = sprint
    time = rig.state["results"]["Time"]
    assert note == (time, "New best! • Gold medal!")
    later = Rig(Memory(rig.storage))
    later.choose("Records")
    assert later.item("Sprint")["value"] == f"Best {time}"
    later.choose("Sprint", "Watch it")
    later.tap("ArrowRight " * 25)
    assert dict(later.state["hud"]["rows"])["Time"] == time


def test_watching_twice_seeking_and_8x_all_end_alike_and_export_the_same_bytes(sprint):
    _, _, text, link = sprint
    rig = Rig(fragment=link[link.index("#") :])
    rig.tap("KeyV ArrowUp ArrowUp ArrowUp")
    assert (rig.state["screen"], rig.state["speed"]) == ("replay", 8)
    for seeks in ("", "Space ArrowRight ArrowRight ArrowLeft Comma Period Period Space"):
        rig.tap(seeks)
        while not rig.state["paused"]:
            rig.frame(after_ms=90)
        assert rig.state["checksum"] == json.loads(text)["checksum"]
    rig.tap("Enter")
    rig.choose("Save file")
    assert rig.host.exchange.saved == text


def test_single_steps_and_the_seek_bar(sprint):
    rig = Rig(size=(1280, 720))
    rig.paste(sprint[2])
    rig.tap("Space KeyR Period Period Period Comma")
    assert rig.state["tick"] == 2
    rig.click(rig.state["boxes"]["seek"])
    rig.run(200)
    assert rig.state["tick"] == pytest.approx(rig.state["length"] / 2, rel=0.02)


def test_playing_on_from_a_replay_sets_no_record(sprint):
    rig = Rig()
    rig.paste(sprint[2])
    rig.tap("KeyV" + " ArrowRight" * 10 + " Enter")
    seen = rig.state["checksum"]
    rig.choose("Play on from here")
    assert (rig.state["screen"], rig.state["checksum"]) == ("play", seen)
    rig.tap("KeyP")
    rig.play_out()
    assert (rig.state["status"], rig.saves.records.values) == ("won", {})


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text, link: text[:-40], "cut short"),
        (lambda text, link: link[:-40], "cut short"),
        (lambda text, link: text.replace('"seed":5', '"seed":6'), "altered"),
        (lambda text, link: link[:300] + link[301:] + "A", "link"),
        (lambda text, link: text.replace('"version":2', '"version":99'), "newer version"),
        (lambda text, link: text.replace('"rules":2', '"rules":3'), "newer version"),
        (lambda text, link: text + " " * 1_000_000, "too large"),
        (lambda text, link: "v115@vh", "fumen"),
        (lambda text, link: "hello", "not a backup, replay or fumen"),
    ],
)
def test_bad_text_gets_a_message_and_changes_nothing(sprint, spoil, cause):
    rig = Rig(mode="classic")
    rig.paste(spoil(*sprint[2:]))
    assert cause in rig.state["message"]
    assert (rig.state["screen"], rig.state["paused"], rig.storage) == ("play", False, {})


def test_a_replay_whose_buttons_miss_its_checksum_is_refused(sprint):
    rig = Rig()
    rig.paste(formats.read(sprint[2])._replace(checksum=1).to_text())
    rig.run(1000)
    assert (rig.state["screen"], "checksum" in rig.state["message"]) == ("menu", True)


def test_undoing_a_top_out_leaves_no_key_held_and_is_saved():
    rig = Rig(mode="practice", queue="O" * 12)
    rig.down("ArrowLeft")
    while rig.state["status"] == "playing":
        rig.tap("Space")
    rig.up("ArrowLeft")
    rig.run(700)
    rig.tap("Backspace")
    assert (rig.state["status"], rig.game.players[0].held) == ("playing", 0)
    rig.tap("KeyU " * 40)
    assert rig.saves.unfinished.names() == []


def test_version_1_stored_games_and_backups_open():
    stored = json.loads((FIXTURES / "storage-v1.json").read_text())
    rig = Rig(Memory(stored))
    rig.choose("Continue Classic")
    assert (rig.state["mode"], rig.state["paused"], rig.player["pieces"]) == ("classic", True, 2)
    rig = Rig()
    rig.paste("\ufeff" + (FIXTURES / "backup-v1.json").read_text().replace("\n", "\r\n"))
    rig.choose("Import")
    assert rig.saves.settings["volume"] == 60
    rig.choose("Records", "Sprint", "Watch it")
    assert rig.state["screen"] == "replay"


def test_a_backup_carries_everything_over_and_a_bad_one_nothing(sprint):
    rig = Rig(Memory(sprint[0].storage))
    rig.choose("Settings", "Sight and motion", "Patterns")
    rig.tap("Escape")
    rig.choose("Backup", "Export")
    text = rig.host.exchange.saved
    new = Rig()
    spoilt = {
        "cut short": text[:-20],
        "altered": text.replace('"ticks": ', '"ticks": 1'),
        "newer version": text.replace('"version": 2', '"version": 7', 1),
    }
    for cause, bad in spoilt.items():
        new.paste(bad)
        assert (cause in new.state["message"], new.storage) == (True, {})
    new.paste(text)
    new.choose("Import")
    for document in rig.saves.documents:
        assert document.values == getattr(new.saves, document.name).values
    assert new.replays == rig.replays


def test_undoing_everything_restores_queue_hold_and_bag_and_redo_returns():
    rig = Rig(mode="practice", seed=2)
    rig.tap("KeyR")
    start = rig.game.players[0].copy()
    rig.tap("KeyC Space ArrowLeft Space KeyX Space")
    end = rig.state["field"], rig.player["next"], rig.player["hold"]
    rig.tap("KeyU KeyU KeyU KeyU")
    assert rig.game.players[0].fingerprint() == start.fingerprint()
    rig.tap("KeyY KeyY KeyY")
    assert (rig.state["field"], rig.player["next"], rig.player["hold"]) == end
    rig.tap("KeyU ArrowRight Space KeyY")
    assert rig.player["pieces"] == 3
    assert Match.from_replay(rig.session.match.replay()).game.describe() == rig.game.describe()


def test_a_screen_reader_can_seek_in_a_replay():
    rig = Rig(mode="tetraglow")
    rig.run(6000)
    rig.top_out()
    rig.choose("Results", "Watch replay")
    rig.tell(signals.Picked(rig.host.told["items"].index("On 5 seconds")))
    rig.run(100)
    assert rig.state["tick"] >= 300


def test_a_screen_reader_can_step_through_a_replay_and_change_its_speed():
    rig = Rig(mode="tetraglow")
    rig.run(6000)
    rig.top_out()
    rig.choose("Results", "Watch replay")

    def pick(label):
        rig.tell(signals.Picked(rig.host.told["items"].index(label)))
        rig.run(100)
        return rig.state["tick"]

    tick = pick("Step")
    assert (pick("Step"), pick("Step back")) == (tick + 1, tick)
    pick("Speed: 1×")
    assert rig.state["speed"] == 2
    assert "Speed: 2×" in rig.host.told["items"]
