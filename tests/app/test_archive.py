"""Every finished game is kept, can be found again, and goes into a backup that can be read back."""

import json
import random
from contextlib import suppress
from datetime import datetime
from functools import partialmethod
from itertools import cycle
from pathlib import Path

import pytest

import game
from game.host import signals
from game.host.desktop.database import FolderDatabase
from game.host.desktop.folder import FolderStorage
from game.match.replay import formats
from game.saving import filing
from game.store import backup_file, challenges
from game.store.library import Entry, name_at
from game.store.saves import Saves
from tests.app.test_challenges import WIDE, opened, sent
from tests.rig import Memory, Rig, backup_text, finish, import_backup, saves_of

FIXTURES = Path(__file__).parents[1] / "fixtures"
RELEASES = ("page-v1", "page-v2")


def replay_of(mode="tetraglow", seed=0, pieces=3):
    match = game.new_match(mode, seed=seed)
    for _ in range(pieces):
        match.step(game.Button.HARD)
        match.step(0)
    return formats.read(match.replay())


def challenge_from(initials, seed=0, pieces=3, sender=""):
    return (
        replay_of(seed=seed, pieces=pieces)._replace(by=initials, sender=sender).to_link("", "beat")
    )


def with_games(count, storage=None):
    """A game on each day from 1 January 2026, in two modes by turns."""
    storage = Memory() if storage is None else storage
    texts = {mode: replay_of(mode).to_text() for mode in ("classic", "sprint")}
    entries = []
    for day in range(count):
        mode = ("classic", "sprint")[day % 2]
        name = name_at(datetime.fromtimestamp(datetime(2026, 1, 1, 12).timestamp() + day * 86400))
        entries.append(Entry(f"{name}-0", mode.title(), f"Game {day}", texts[mode], {}))
    finish(saves_of(storage).archive.put(entries))
    return storage


def everything(storage):
    """All that is stored, apart from the name of the device."""
    values = {key: json.loads(text) if "lab" not in key else text for key, text in storage.items()}
    values.pop("tetraglow.device", None)
    return values, dict(storage.database)


def values(rig):
    return [item["value"] for item in rig.state["menu"]["items"]]


def test_sixty_games_are_all_kept_compressed_and_none_stays_in_the_small_store():
    rig = Rig(mode="classic", size=(320, 320))
    for _ in range(60):
        rig.top_out()
        rig.tap("KeyR")
    assert len(rig.replays) == len(rig.storage.database.shelf("games")) == 60
    assert not [key for key in rig.storage if ".replay." in key]
    assert not any(b"tetraglow-replay" in value for value in rig.storage.database.values())


def test_the_desktop_keeps_each_game_in_a_file(tmp_path):
    def saves():
        return Saves(FolderStorage(tmp_path), FolderDatabase(tmp_path / "archive"))

    import_backup(backup_text(saves_of(with_games(5))), saves())
    latest = finish(saves().archive.listing("classic", most=2))
    assert [each.result for each in latest] == ["Game 4", "Game 2"]
    finish(saves().archive.delete(latest))
    assert len(list((tmp_path / "archive/games").iterdir())) == 3
    assert backup_text(saves()).count('"kind": "game"') == 3


def test_home_records_and_a_games_end_ask_the_same_of_storage_however_many_games_there_are():
    def requests(count):
        storage, asked = with_games(count), []
        for name in ("read", "names"):
            method = getattr(storage.database, name)
            setattr(storage.database, name, lambda *given, it=method: asked.append(1) or it(*given))
        rig = Rig(storage)
        rig.choose("Records")
        rig.tap("Escape")
        rig.choose("Classic")
        rig.top_out()
        return len(asked), len(rig.replays) - count

    assert requests(3) == requests(300) == (0, 1)


class TestTrouble:
    def test_a_full_device_says_so_loses_nothing_and_lets_the_player_choose(self):
        storage = with_games(120)
        best = f"{name_at(datetime(2026, 1, 1, 12))}-0"
        saves_of(storage).records.offer(
            "classic",
            {"by": "score", "score": 9, "ticks": 1, "lines": 0, "pieces": 1, "replay": best},
        )
        storage.database.room = sum(map(len, storage.database.values()))
        rig = Rig(storage, mode="tetraglow")
        rig.top_out()
        assert (len(rig.replays), rig.state["message"]) == (121, filing.DEVICE_FULL)
        rig.choose("Main menu", "Make room", "Delete your oldest 100 replays", "Delete")
        rig.settle()
        games = storage.database.shelf("games")
        assert (len(games), best in games, rig.saves.outbox.names()) == (21, True, [])
        rig.tap("Escape")
        assert "Make room" not in rig.labels

    def test_without_a_database_the_game_plays_and_says_what_is_kept(self):
        rig = Rig(mode="tetraglow")
        rig.storage.database.refused = True
        rig.top_out()
        rig.settle()
        assert rig.state["message"] == filing.REFUSED
        later = Rig(rig.storage)
        later.choose("Records", "History")
        later.tap("End Enter")
        later.choose("Watch")
        assert (later.state["screen"], later.backup().count('"kind": "game"')) == ("replay", 1)

    def test_a_replay_that_fits_nowhere_is_said_to_be_lost(self):
        rig = Rig(mode="classic")
        rig.storage.database.refused, rig.storage.room = True, 0
        rig.top_out()
        rig.settle()
        assert filing.NOT_KEPT in rig.state["message"]


@pytest.mark.parametrize("release", RELEASES)
class TestMigration:
    def stored(self, release):
        return Memory(json.loads((FIXTURES / release / "storage.json").read_text()))

    def migrated(self, storage):
        rig = Rig(storage)
        rig.settle()
        games = [key.rpartition(".")[2] for key in storage if ".replay." in key]
        games += [name for shelf, name in storage.database if shelf in ("games", "theirs")]
        entries = {name: finish(rig.saves.archive.get(name)).to_json() for name in games}
        return entries, sum(tally["games"] for tally in rig.saves.progress.values.values())

    def test_every_replay_is_moved_whole(self, release):
        storage = self.stored(release)
        before = {
            key.rpartition(".")[2]: json.loads(it)
            for key, it in storage.items()
            if ".replay." in key
        }
        assert (self.migrated(storage)[0], len(before) > 5) == (before, True)
        assert not [key for key in storage if ".replay." in key]
        assert (
            set(storage.database.shelf("theirs"))
            == saves_of(storage).challenges.replays_of_others()
        )

    def test_it_may_be_killed_at_every_step(self, release):
        whole, storage = self.migrated(self.stored(release)), self.stored(release)
        for steps in range(1, 1000):
            task = filing.file_games(saves_of(storage), lambda: True)
            if (
                len([*zip(range(steps), task, strict=False)]) < steps
                and not saves_of(storage).outbox.names()
            ):
                break
        assert (self.migrated(storage), steps > 2) == (whole, True)

    def test_it_may_be_killed_between_any_two_writes(self, release):
        class Dying(Memory):
            def change(self, method, *given):
                self.writes_left -= 1
                if self.writes_left < 0:
                    raise SystemExit
                method(self, *given)

            set, remove = partialmethod(change, Memory.set), partialmethod(change, Memory.remove)

        whole, storage = self.migrated(self.stored(release)), Dying(self.stored(release))
        for storage.writes_left in cycle((2, 1, 3)):
            with suppress(SystemExit):
                finish(filing.file_games(saves := saves_of(storage), lambda: True))
                if not saves.outbox.names():
                    break
        assert self.migrated(Memory(storage)) == whole

    @pytest.mark.parametrize("full", ["small store", "database", "both"])
    def test_it_loses_nothing_when_there_is_no_room(self, release, full):
        whole, storage = self.migrated(self.stored(release)), self.stored(release)
        if full != "database":
            storage.room = sum(map(len, storage.values()))
        if full != "small store":
            storage.database.room = 0
        Rig(storage).run(3000)
        storage.room = storage.database.room = 10**9
        assert self.migrated(storage) == whole


THINGS = len(saves_of(Memory()).documents) + 2  # In a backup of two games.


class TestBackup:
    def full_storage(self):
        storage = with_games(
            150, Memory(json.loads((FIXTURES / "page-v2/storage.json").read_text()))
        )
        storage["tetraglow-lab.draft.1"] = "def choose(position): ...  # Привет"
        Rig(storage).settle()
        return storage

    def test_it_has_everything_and_a_second_import_changes_nothing(self):
        source = Rig(self.full_storage())
        source.choose("Settings", "Backup", "Export")
        text, rig = source.host.exchange.saved, Rig()
        rig.paste(text)
        rig.choose("Import")
        here, there = everything(rig.storage), everything(source.storage)
        assert here[1] == there[1]
        assert sorted(map(str, here[0].values())) == sorted(map(str, there[0].values()))
        rig.paste(text)
        rig.choose("Import")
        assert rig.state["message"] == "Imported nothing: all of it was here already."
        assert everything(rig.storage) == here

    def test_a_hundred_hours_of_play_are_read_back_from_a_file_in_parts(self):
        dice, storage = random.Random(1), Memory()
        long = [
            Entry(f"{n + 1:014}-0", "T", "R", dice.randbytes(100_000).hex(), {}) for n in range(100)
        ]
        finish(saves_of(storage).archive.put(long))
        rig = Rig()
        rig.host.exchange.file = backup_text(saves_of(storage))
        assert len(rig.host.exchange.file) > backup_file.MOST_LINE_CHARACTERS
        rig.tell(signals.BackupFile(len(rig.host.exchange.file)))
        assert rig.state["menu"]["note"].startswith("Checking the backup… ")
        rig.settle()
        rig.choose("Import")
        assert rig.storage.database == storage.database

    def test_a_game_that_was_finished_here_does_not_come_back_unfinished(self):
        rig = Rig(mode="tetraglow")
        rig.tap("Space Escape")
        text = rig.backup()
        rig.choose("End game", "End it")
        rig.paste(text)
        rig.choose("Import")
        assert rig.saves.unfinished.names() == []

    @pytest.mark.parametrize("is_over", [True, False])
    def test_a_game_that_went_on_elsewhere_is_not_overwritten_by_the_copy_here(self, is_over):
        phone, laptop = Rig(mode="tetraglow"), Rig()
        phone.tap("Space Escape")
        phone.choose("Main menu")
        laptop.paste(phone.backup())
        laptop.choose("Import", "Continue TetraGlow", "Resume")
        laptop.run(2000)
        if is_over:
            laptop.top_out()
        else:
            laptop.tap("Space Escape")
            laptop.choose("Main menu")
        phone.paste(laptop.backup())
        phone.choose("Import", "Continue TetraGlow", "Resume")
        phone.run(2000)
        phone.top_out()
        phone.settle()
        name = laptop.saves.records.best("tetraglow")["replay"]
        assert finish(phone.saves.archive.get(name)) == finish(laptop.saves.archive.get(name))
        assert len(phone.replays) == 2

    def test_lab_code_never_replaces_other_code(self):
        here = Memory({"tetraglow-lab.code": "mine"})
        import_backup(
            backup_text(saves_of(Memory({"tetraglow-lab.code": "other"}))), saves_of(here)
        )
        assert (here["tetraglow-lab.code"], "other" in here.values()) == ("mine", True)

    def test_version_2_opens(self):
        rig = Rig()
        rig.paste((FIXTURES / "backup-v2.jsonl").read_text())
        rig.choose("Import")
        assert rig.state["message"].endswith(
            "6 unfinished games, 2 friend's replays, 1 Lab program."
        )

    @pytest.mark.parametrize(
        "resave",
        [
            lambda it: it.replace("\n", "\r\n"),
            lambda it: f"\ufeff{it}\n\n",
            lambda it: f"```json\n{it}```",
            str.strip,
        ],
        ids=["windows", "marked", "fenced", "trimmed"],
    )
    def test_it_opens_as_editors_and_chats_leave_it(self, resave):
        source, storage = with_games(2), Memory()
        import_backup(resave(backup_text(saves_of(source))), saves_of(storage))
        assert storage.database == source.database

    @pytest.mark.parametrize(
        ("damage", "cause"),
        [
            (lambda it: it[: len(it) * 9 // 10], "cut short"),
            (lambda it: it.rstrip().rpartition("\n")[0], "it is cut short"),
            (lambda it: it.replace("Game 1", "Game 7"), f"in line {THINGS}, it has been altered"),
            (
                lambda it: "".join(x for x in it.splitlines(True) if "Game 0" not in x),
                f"should hold {THINGS}",
            ),
            (lambda it: it.replace('"version": 2', '"version": 3', 1), "newer version"),
            (lambda it: "about tetraglow-backup", "not JSON"),
            (lambda it: it.partition("\n")[0] + "\n" + "x" * 17_000_000, "too large"),
        ],
    )
    def test_a_damaged_one_names_the_cause_and_changes_nothing(self, damage, cause):
        rig = Rig()
        rig.paste(damage(backup_text(saves_of(with_games(2)))))
        rig.settle()
        assert (cause in rig.state["message"], rig.state["screen"]) == (True, "menu")
        assert everything(rig.storage) == ({}, {})


class TestYoursAndTheirs:
    def rows(self, rig):
        return [
            (it["label"], it["value"])
            for it in rig.state["menu"]["items"]
            if it["label"][0].isdigit()
        ]

    def test_a_flood_of_links_stays_in_its_budget_and_touches_nothing_of_yours(self, monkeypatch):
        monkeypatch.setattr(challenges, "MOST_RESULTS", 5)
        storage = with_games(3)
        sent("", storage=storage)
        rig = opened(challenge_from("JO", seed=5), Rig(storage))
        own, table = rig.replays, dict(rig.saves.challenges.values)
        opened("\n".join(challenge_from("XX", seed) for seed in range(10, 30)), rig)
        assert (rig.replays, table.items() <= rig.saves.challenges.values.items()) == (own, True)
        assert len(storage.database.shelf("theirs")) == 5
        rig.tap("Escape")
        rig.choose("Settings", "Backup", "Make room", "Delete what others sent", "Delete")
        assert (rig.replays, storage.database.shelf("theirs")) == (own, [])
        assert [row["own"] for row in rig.saves.challenges.values.values()] == [True]

    def test_what_the_budget_drops_is_neither_held_in_memory_nor_backed_up(self, monkeypatch):
        monkeypatch.setattr(challenges, "MOST_RESULTS", 2)
        rig = opened("\n".join(challenge_from("XX", seed) for seed in range(10, 20)))
        rig.settle()
        assert (rig.saves.archive.received, rig.backup().count('"kind": "theirs"')) == ({}, 2)

    def test_a_friends_replay_in_a_backup_of_version_1_never_becomes_yours(self, monkeypatch):
        monkeypatch.setattr(challenges, "MOST_RESULTS", 0)
        text, saves = (FIXTURES / "page-v2/backup.json").read_text(), saves_of(Memory())
        import_backup(text, saves)
        rows = json.loads(text)["challenges"]["challenges"].values()
        own = finish(saves.archive.names("games"))
        assert [row["replay"] in own for row in rows] == [row["own"] for row in rows]

    def test_opening_a_link_again_brings_back_a_replay_that_could_not_be_stored(self):
        storage = Memory()
        storage.database.room = 0
        opened(challenge_from("JO"), Rig(storage)).settle()
        storage.database.room = 10**6
        rig = opened(challenge_from("JO"), Rig(storage))
        rig.settle()
        assert {*storage.database.shelf("theirs")} == rig.saves.challenges.replays_of_others()

    def test_the_budget_is_also_one_of_size(self, monkeypatch):
        monkeypatch.setattr(challenges, "MOST_CHARACTERS", 3 * len(replay_of(seed=10).to_text()))
        rig = opened("\n".join(challenge_from("XX", seed) for seed in range(10, 20)))
        rig.settle()
        assert len(rig.storage.database.shelf("theirs")) == 2

    @pytest.mark.parametrize("initials", ["", "AB"])
    def test_each_person_has_one_row(self, initials):
        mine, theirs = Memory(), Memory()
        early, _ = sent("", initials, storage=mine)
        _, best = sent(WIDE, initials, storage=mine)
        answers = [
            sent(keys, initials, storage=theirs) for keys in ("", "ArrowLeft " * 5 + "Space")
        ]
        rig = opened("\n".join([*(text for text, _ in answers), early]), Rig(mine))
        assert self.rows(rig) == [("1. You", best), (f"2. {initials or 'A friend'}", answers[1][1])]
        assert (rig.state["menu"]["headline"].startswith("Beat your own"), len(rig.replays)) == (
            True,
            2,
        )

    def test_an_answer_is_ones_best_also_as_a_qr_code(self):
        rig = opened(challenge_from("JO", seed=5))
        rig.choose("Play")
        rig.tap(WIDE)
        rig.top_out()
        best = rig.state["menu"]["headline"]
        rig.choose("Play again")
        rig.top_out()
        rig.choose("Answer")
        rig.run(200)
        rig.choose("Send the link", "Show QR code")
        assert rig.host.exchange.copied.startswith(f"Beat my {best} at")
        assert rig.host.exchange.copied.endswith(rig.screen.route.link)

    def test_your_own_practice_is_not_displaced_by_a_friends_position(self):
        rig = Rig()
        rig.choose("Learn", "Practice")
        rig.tap("Space")
        own = rig.state["field"]
        rig.paste("https://example.org/?field=X9-XX8-X9&queue=TIOS&mode=practice")
        rig.tap("Space Escape")
        rig.choose("Main menu")
        assert rig.labels[:2] == ["Continue Practice · From a link", "Continue Practice"]
        assert values(rig)[0].startswith("3 rows, next IOS")
        rig.choose("Learn", "Practice")
        assert rig.state["field"] == own

    def test_mistakes_become_puzzles_unasked_only_from_your_own_games(self):
        def reviewed(rig):
            while rig.state["hud"]["rows"][0][0] == "Reviewed":
                rig.frame()
            return len(rig.saves.puzzles.values)

        own = Rig(mode="tetraglow", seed=5)
        own.top_out()
        own.choose("Review")
        assert reviewed(own) > 0
        friend = Rig(fragment=own.host.tab.trail[-1].replace("review", "review&own=1"))
        assert reviewed(friend) == 0
        friend.tap("Enter")
        friend.choose("Keep as my puzzles", "Close review", "Learn", "Puzzles")
        kept = len(friend.saves.puzzles.values)
        friend.tap("Escape")
        friend.choose("Remove this puzzle")
        assert (len(friend.saves.puzzles.values), kept > 0) == (kept - 1, True)


def test_settings_ends_a_mute_at_the_volume_that_there_was():
    rig = Rig(mode="classic")
    rig.tap("KeyM Escape")
    rig.choose("Settings")
    assert rig.item("Sound")["value"] == "Muted"
    rig.tap("ArrowRight")
    assert rig.item("Sound")["value"] == "70%"
