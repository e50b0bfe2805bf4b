"""A backup on its way in: first what it would change, then what really was stored."""

from functools import partial

from game.screens.screen import MenuScreen
from game.screens.ui import Ui
from game.store import backup
from game.store.backup import Backup
from game.store.saves import Saves
from game.store.settings import HANDLING
from game.view.menus.page import Item, Page

_FAMILIES = {
    **dict.fromkeys(HANDLING, "handling"),
    **dict.fromkeys(("volume", "music", "muted"), "sound"),
    "keys": "key and gamepad bindings",
    **dict.fromkeys(("touch", "taught"), "touch controls"),
    "option": "game options",
}


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"


class ImportScreen(MenuScreen):
    name = "import"

    def __init__(self, ui: Ui, saves: Saves, found: Backup) -> None:
        super().__init__(ui)
        self._saves = saves
        self._backup = found

    def show(self) -> None:
        self._changes = backup.changes(self._backup, self._saves)

    def _import(self, with_settings: bool) -> None:
        documents = self._backup.documents
        wanted = {
            name: documents[name] for name in documents if with_settings or name != "settings"
        }
        done = backup.restore(self._backup._replace(documents=wanted), self._saves)
        things = {each.name: each.gain.removeprefix("better ") for each in self._saves.documents}
        counts = {name: _count(number, things[name]) for name, number in done.changed.items()}
        stored = [words for name, words in counts.items() if name not in done.unsaved]
        stored += [_count(done.replays, "replay")] * bool(done.replays)
        unsaved = [counts[name] for name in done.unsaved]
        unsaved += [_count(done.unsaved_replays, "replay")] * bool(done.unsaved_replays)
        if stored or not unsaved:
            self.ui.say(f"Imported {', '.join(stored) or 'nothing: all of it was here already'}.")
        if unsaved:
            self.ui.say(f"Not stored: {', '.join(unsaved)}. Keep the file.")
        self.ui.close()

    def page(self) -> Page:
        settings = self._changes.get("settings", {})
        gains = [
            _count(len(self._changes[each.name]), each.gain)
            for each in self._saves.documents
            if each.name in self._changes and each is not self._saves.settings
        ]
        kinds = sorted({_FAMILIES.get(name.partition(".")[0], "looks") for name in settings})
        note = f"It has {', '.join(gains) or 'no better records'}. "
        note += (
            f"It replaces your {', '.join(kinds)}." if kinds else "Your settings stay as they are."
        )
        items = [Item("Import", partial(self._import, True))]
        if settings:
            items.append(Item("Import, but keep my settings", partial(self._import, False)))
        return Page("Backup", [*items, Item("Cancel", self.back)], note)
