from pathlib import Path

import pytest

from game.host.desktop.folder import FolderStorage
from game.store.saves import Saves
from tests.rig import Memory, Rig

FIXTURES = Path(__file__).parents[1] / "fixtures"
KEY = "tetraglow.records"


def score(points):
    return {"by": "score", "score": points, "ticks": 1, "lines": 0, "pieces": 1}


def test_version_1_records_open():
    storage = Memory({KEY: (FIXTURES / "records-v1.json").read_text()})
    assert Rig(storage).item("TetraGlow")["value"] == "Best 12 480"


def test_only_a_better_score_replaces_the_best(tmp_path):
    records = Saves(FolderStorage(tmp_path)).records
    assert [records.offer("classic", score(n)) for n in (0, 300, 100)] == [False, True, False]
    assert Saves(FolderStorage(tmp_path)).records.best("classic")["score"] == 300


def test_two_tabs_keep_each_others_records():
    storage = Memory()
    first, second = Saves(storage).records, Saves(storage).records
    first.offer("classic", score(500))
    second.offer("tetraglow", score(70))
    assert not second.offer("classic", score(100))
    assert {k: v["score"] for k, v in Saves(storage).records.values.items()} == {
        "classic": 500,
        "tetraglow": 70,
    }


@pytest.mark.parametrize(
    ("stored", "fault", "said"),
    [
        ('{"version": 1, "records": {}}', {"blocked": True}, "blocked"),
        ('{"version": 1, "records": {}}', {"room": 30}, "full"),
        ('{"version": 1, "rec', {}, "could not be read"),
        ('{"version": 1, "rec', {"room": 20}, "full"),
        ("[" * 100_000, {}, "could not be read"),
        ('{"version": 99, "best": []}', {}, "newer version"),
    ],
    ids=["blocked", "full", "cut", "cut and full", "nested", "newer"],
)
def test_bad_storage_plays_on_says_so_and_destroys_nothing(stored, fault, said):
    storage = Memory({KEY: stored})
    vars(storage).update(fault)
    rig = Rig(storage, mode="tetraglow")
    rig.tap("Space Escape")
    rig.choose("Main menu")
    assert rig.item("TetraGlow")["value"] == "Best 40"
    assert said in rig.state["message"]
    assert stored in storage.values()


def test_version_1_settings_open():
    rig = Rig(Memory({"tetraglow.settings": (FIXTURES / "settings-v1.json").read_text()}))
    rig.choose("Settings")
    shown = [rig.item(label)["value"] for label in ("Volume", "Sound", "Effects")]
    assert (shown, rig.state["message"]) == (["40%", "Muted", "Calm"], "")
