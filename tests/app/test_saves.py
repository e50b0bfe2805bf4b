import json
from pathlib import Path

import pytest

from game.host import signals
from game.host.desktop.folder import FolderStorage
from game.store.saves import Saves
from tests.rig import Memory, Rig, backup_text, import_backup, saves_of

FIXTURES = Path(__file__).parents[1] / "fixtures"
KEY = "tetraglow.records"


def score(points):
    return {"by": "score", "score": points, "ticks": 1, "lines": 0, "pieces": 1}


def test_version_1_records_open():
    storage = Memory({KEY: (FIXTURES / "records-v1.json").read_text()})
    assert Rig(storage).item("TetraGlow")["value"] == "Best 12 480"


def test_only_a_better_score_replaces_the_best(tmp_path):
    records = Saves(FolderStorage(tmp_path), None).records
    assert [records.offer("classic", score(n)) for n in (0, 300, 100)] == [False, True, False]
    assert Saves(FolderStorage(tmp_path), None).records.best("classic")["score"] == 300


def test_two_tabs_keep_each_others_records():
    storage = Memory()
    first, second = saves_of(storage).records, saves_of(storage).records
    first.offer("classic", score(500))
    second.offer("tetraglow", score(70))
    assert not second.offer("classic", score(100))
    assert {k: v["score"] for k, v in saves_of(storage).records.values.items()} == {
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
    assert [rig.item(label)["value"] for label in ("Sound", "Music")] == ["Muted", "Muted"]
    rig.saves.settings["muted"] = False
    assert rig.item("Sound")["value"] == "40%"
    rig.choose("Sight and motion")
    assert (rig.item("Effects")["value"], rig.state["message"]) == ("Calm", "")


def replay_entry(number, size=500, version=1):
    entry = {"version": version, "title": "T", "result": "R", "replay": "x" * size, "request": {}}
    return f"tetraglow.replay.{number:014}-0", json.dumps(entry)


def backup_of(records, size=500, **settings):
    storage = Memory(replay_entry(900 + n, size) for n in range(records))
    saves = saves_of(storage)
    saves.settings.update(settings)
    saves.records.update(
        {f"classic/{n}": score(9) | {"replay": f"{900 + n:014}-0"} for n in range(records)}
    )
    return backup_text(saves)


def test_an_import_says_what_had_no_room_and_a_second_brings_it():
    rig = Rig()
    rig.storage.database.room = 0
    rig.paste(backup_of(1))
    rig.choose("Import")
    assert rig.state["message"].startswith("Imported 1 record. Not stored: 1 replay.")

    rig.storage.database.room = 10_000
    rig.paste(backup_of(1))
    rig.choose("Import")
    assert rig.state["message"] == "Imported 1 replay."


def test_a_second_import_brings_an_unfinished_game_that_also_has_a_replay():
    key, entry = replay_entry(900, size=5000)
    twice = Memory({key: entry, key.replace("replay", "suspended"): entry})
    backup, here = backup_text(saves_of(twice)), Memory()
    here.room = 2000
    import_backup(backup, saves_of(here))
    assert not saves_of(here).unfinished.names()

    here.room = 100_000
    import_backup(backup, saves_of(here))
    assert saves_of(here).unfinished.names() == ["00000000000900-0"]
    assert Rig(here).replays


def test_an_import_into_full_storage_claims_nothing():
    rig = Rig()
    rig.storage.room = rig.storage.database.room = 0
    rig.paste(backup_of(2, volume=10))
    rig.choose("Import")
    assert rig.state["message"].startswith("Not stored: 1 setting, 2 records, 2 replays.")


@pytest.mark.parametrize(
    ("choice", "hold", "records"),
    [("Import", "C", 1), ("Import, but keep my settings", "Q", 1), ("Cancel", "Q", 0)],
)
def test_an_import_says_what_it_will_change_first(choice, hold, records):
    rig = Rig()
    rig.saves.settings["keys.keyboard"] = {"hold": ["KeyQ"]}
    before = dict(rig.storage)
    rig.paste(backup_of(1, volume=10))
    assert (
        rig.state["menu"]["note"]
        == "It has 1 better record. It holds 1 replay. Any that are not here yet will be added. "
        "It replaces your key and gamepad bindings, sound."
    )
    assert rig.storage == before
    rig.choose(choice)
    later = Rig(rig.storage, mode="classic")
    assert (f"{hold} hold" in later.state["hud"]["hint"], len(later.saves.records.values)) == (
        True,
        records,
    )


def test_an_imported_text_size_and_contrast_show_without_another_press():
    rig = Rig()
    rig.paste(backup_of(1, text_size=150, contrast="high"))
    rig.tell(signals.Picked(0, "choose"))
    rig.settle()
    viewport = rig.app.ui.viewport
    assert (rig.screen.name, viewport.text_scale, viewport.is_high_contrast) == ("menu", 1.5, True)


def test_games_from_a_newer_version_are_left_where_they_are():
    storage = Memory(replay_entry(n, version=3) for n in range(5))
    before, rig = dict(storage), Rig(storage, mode="tetraglow")
    rig.top_out()
    assert (len(rig.replays), before.items() <= storage.items()) == (6, True)


def test_one_damaged_record_is_set_aside_and_takes_nothing_with_it():
    storage = Memory(map(replay_entry, range(60)))
    storage["tetraglow.device"] = json.dumps({"version": 1, "device": {"name": "0"}})
    good, bad = (score(5) | {"replay": f"{n:014}-0"} for n in (0, 1))
    storage[KEY] = json.dumps(
        {"version": 1, "records": {"classic": good, "ultra": bad | {"lines": None}}}
    )
    rig = Rig(storage, mode="tetraglow")
    assert (
        rig.state["message"]
        == "Part of your records could not be read (ultra). The rest is whole. A copy is kept."
    )
    rig.top_out()
    assert list(json.loads(storage[KEY])["records"]) == ["classic", "tetraglow"]
    assert len(rig.replays) == 61


def test_rules_that_there_is_no_room_to_rename_are_still_kept():
    storage = Memory()
    rule_sets, rules = saves_of(storage).rule_sets, {"mode": "custom", "options": {}, "field": []}
    rule_sets.keep("mode=custom", rules | {"name": "A"})
    storage.room = sum(map(len, storage.values()))
    rule_sets.keep("mode=custom", rules | {"name": "A longer name"})
    assert [each["name"] for each in rule_sets.of("custom")] == ["A longer name"]
    assert [each["name"] for each in saves_of(storage).rule_sets.of("custom")] == ["A"]


def test_a_backup_does_not_rename_rules_that_are_kept_here():
    here, there = saves_of(Memory()), saves_of(Memory())
    rules = {"mode": "custom", "options": {}, "field": []}
    here.rule_sets.keep("mode=custom", rules | {"name": "Here"})
    there.rule_sets.keep("mode=custom", rules | {"name": "There"})
    import_backup(backup_text(there), here)
    assert [each["name"] for each in here.rule_sets.of("custom")] == ["Here"]


def test_an_import_names_the_language_name_and_text_size_that_it_replaces():
    rig = Rig()
    rig.paste(backup_of(1, language="de", name="Ada", initials="ADA", text_size=150))
    replaced = "It replaces your language, name, text size and other aids to sight."
    assert rig.state["menu"]["note"].endswith(replaced)


def test_each_kind_of_stored_thing_has_words_of_its_own():
    documents = Rig().saves.documents
    for words in ([it.contents for it in documents], [it.counted(2) for it in documents]):
        assert len(set(words)) == len(documents), words
