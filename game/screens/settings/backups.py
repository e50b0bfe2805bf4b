"""Exporting a backup, and importing one: first what it would change, then what was stored."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from game.language import listed, phrase, phrase_in, sentences, tr, tr_count
from game.screens import routes
from game.screens.screen import MenuScreen
from game.screens.services import Services
from game.store import backup
from game.store.backup_file import Source
from game.store.jobs import Job, Task
from game.store.saves import Saves
from game.store.settings import HANDLING
from game.view.menus.page import Item, Page

_FAMILIES = {
    # Translators: These are listed in "It replaces your {settings}."
    **dict.fromkeys(HANDLING, phrase("handling")),
    **dict.fromkeys(("volume", "music", "muted"), phrase("sound")),
    "keys": phrase("key and gamepad bindings"),
    **dict.fromkeys(("touch", "taught", "buttons", "vibration"), phrase("touch controls")),
    **dict.fromkeys(("name", "initials"), phrase_in("a setting", "name")),
    "language": phrase_in("a setting", "language"),
    **dict.fromkeys(
        ("text_size", "contrast", "patterns", "colourblind", "motion", "sharp"),
        phrase("text size and other aids to sight"),
    ),
    **dict.fromkeys(("option", "ghost", "finesse"), phrase("game options")),
}
_LOOKS = phrase("looks")  # Every other setting.
_THINGS: dict[str, Callable[[int], str]] = {
    "game": lambda n: tr_count("{count} replay", "{count} replays", n),
    "unfinished": lambda n: tr_count("{count} unfinished game", "{count} unfinished games", n),
    "theirs": lambda n: tr_count("{count} friend's replay", "{count} friend's replays", n),
    "lab": lambda n: tr_count("{count} Lab program", "{count} Lab programs", n),
}


def _in_words(counts: Counter[str], saves: Saves) -> str:
    wordings = {each.name: each.counted for each in saves.documents} | _THINGS
    return listed([words(counts[kind]) for kind, words in wordings.items() if counts[kind]])


def _progress_page(screen: MenuScreen, doing: str, job: Job[Any]) -> Page:
    note = tr(doing, percent=int(job.share * 50) * 2)
    return Page(tr("Backup"), [Item(tr("Cancel"), screen.back)], note)


class BackupScreen(MenuScreen):
    """Export and Import."""

    name = "backup"
    _job: Job[None] | None = None

    def _export(self) -> Task[None]:
        file = self.exchange.start_file("tetraglow-backup.jsonl")
        try:
            done = yield from backup.export(self.saves, file.write)
        except OSError:
            self.ui.say(tr("The backup could not be made, because storage failed. Try again."))
            return
        file.close()
        self.ui.say(
            tr_count(
                "The backup is made. It has {count} replay.",
                "The backup is made. It has {count} replays.",
                done.stored["game"],
            )
        )
        if done.failed.pop("database", 0):
            self.ui.say(
                tr("The game's database could not be opened, so any replays there are missing.")
            )
        if done.failed:
            failed = _in_words(done.failed, self.saves)
            self.ui.say(tr("Left out, as they cannot be read: {things}.", things=failed))

    def _start(self) -> None:
        self._job = Job(self._export())

    def back(self) -> None:
        if not self._job:
            self.ui.close()
        self._job = None

    def update(self, now_ms: float) -> bool:
        if self._job:
            self._job, self.ui.stale = None if self._job.run() else self._job, True
        return super().update(now_ms) or self._job is not None

    def page(self) -> Page:
        if self._job:
            return _progress_page(self, phrase("Writing your backup… {percent}%"), self._job)
        everything = tr("Every game, finished or not, with your settings, records and Lab code.")
        items = [
            Item(tr("Export"), self._start, detail=everything),
            Item(
                tr("Import"),
                self.exchange.ask_file,
                detail=tr("It says what would change, and asks first."),
            ),
            Item(
                tr("Make room"),
                partial(self.ui.open, routes.To.MAKE_ROOM),
                detail=tr("Delete old games."),
                opens=True,
            ),
        ]
        note = tr("Keep a copy: Safari clears a site's data after 7 days without a visit.")
        return Page(tr("Backup"), items, note)


class ImportScreen(MenuScreen):
    """Checks the whole backup, and asks before importing it, with or without its settings."""

    name = "import"

    def __init__(self, services: Services, route: routes.Import) -> None:
        super().__init__(services, route)
        in_parts = Source(route.file_size, self.exchange.read_part)
        self._source = in_parts if route.file_size else Source.of(route.text)
        self._job: Job[None] | None = Job(self._check())
        self._doing = phrase("Checking the backup… {percent}%")

    def _check(self) -> Task[None]:
        self._survey = yield from backup.survey(self._source, self.saves)
        self._changes = backup.changes(self._survey.documents, self.saves)

    def _start(self, with_settings: bool) -> None:
        self._job, self._doing = Job(self._import(with_settings)), phrase("Importing… {percent}%")

    def _import(self, with_settings: bool) -> Task[None]:
        found = self._survey.documents.items()
        documents = {name: data for name, data in found if with_settings or name != "settings"}
        done = yield from backup.restore(self._source, documents, self.saves)
        if stored := _in_words(done.stored, self.saves):
            self.ui.say(tr("Imported {things}.", things=stored))
        elif not done.failed:
            self.ui.say(tr("Imported nothing: all of it was here already."))
        if done.failed:
            failed = _in_words(done.failed, self.saves)
            self.ui.say(tr("Not stored: {things}. Keep the file.", things=failed))
        self.ui.close()

    def update(self, now_ms: float) -> bool:
        try:
            if self._job:
                self._job, self.ui.stale = None if self._job.run() else self._job, True
        except (ValueError, OSError) as error:
            cause = error if isinstance(error, ValueError) else tr("its file can no longer be read")
            self.ui.say(tr("That backup cannot be opened: {cause}.", cause=cause))
            self.ui.close()
        return super().update(now_ms) or self._job is not None

    def page(self) -> Page:
        if self._job:
            return _progress_page(self, self._doing, self._job)
        settings = self._changes.get("settings", {})
        gains = [
            each.gained(len(self._changes[each.name]))
            for each in self.saves.documents
            if each.name in self._changes and each is not self.saves.settings
        ]
        notes = [
            tr("It has {things}.", things=listed(gains))
            if gains
            else tr("It has no better records.")
        ]
        if games := _in_words(self._survey.counts, self.saves):
            notes.append(
                tr("It holds {things}. Any that are not here yet will be added.", things=games)
            )
        kinds = sorted({_FAMILIES.get(name.partition(".")[0], _LOOKS) for name in settings})
        if kinds:
            notes.append(tr("It replaces your {settings}.", settings=listed([*map(tr, kinds)])))
        else:
            notes.append(tr("Your settings stay as they are."))
        items = [Item(tr("Import"), partial(self._start, True))]
        if settings:
            items.append(Item(tr("Import, but keep my settings"), partial(self._start, False)))
        return Page(tr("Backup"), [*items, Item(tr("Cancel"), self.back)], sentences(*notes))
