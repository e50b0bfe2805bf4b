"""Best results by mode, and the stored replays."""

from functools import partial
from itertools import product
from time import localtime, strftime

from game.bot import STRENGTHS
from game.match.replay import format as replay
from game.modes import CATALOGUE
from game.screens import wording
from game.screens.menu import MenuScreen
from game.screens.request import Request
from game.screens.shell import Shell
from game.screens.viewer import ViewerScreen
from game.store.library import FINISHED, MOST_ORDINARY
from game.view.menus.page import Item, Page


def _watch(shell: Shell, name: str) -> None:
    try:
        shell.open(ViewerScreen(shell, replay.read(shell.library.get(FINISHED, name).replay)))
    except ValueError as error:
        shell.say(f"That replay cannot be opened: {error}.")


def _variants(mode: str) -> list[Request]:
    options = CATALOGUE[mode].options
    if mode == "versus":
        return [Request(mode, strength=strength) for strength in STRENGTHS]
    return [
        Request(mode, dict(zip(options, values, strict=True)))
        for values in product(*options.values())
    ]


class RecordsScreen(MenuScreen):
    name = "records"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        shell.records.refresh()
        self._ranked = [each for mode in CATALOGUE for each in _variants(mode) if each.category]

    def page(self) -> Page:
        shell = self.shell
        items = [
            Item("Recent replays", lambda: shell.open(ReplaysScreen(shell)), opens=True),
            Item("Open a file", shell.host.exchange.ask_file, opens=True),
        ]
        for request in self._ranked:
            if record := shell.records.best(request.category):
                watch = partial(_watch, shell, record.get("replay", ""))
                detail = f"{record['lines']} lines, {record['pieces']} pieces. Choose it to watch."
                items.append(
                    Item(request.title, watch, f"Best {wording.best(record)}", detail=detail)
                )
        note = "" if len(items) > 2 else "No records yet. Your best game of each mode will be here."
        return Page(
            "Records", items, note, "You can also paste a replay link, or drop a file here."
        )


class ReplaysScreen(MenuScreen):
    name = "replays"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._items = [self._item(name) for name in shell.library.names(FINISHED)]

    def _item(self, name: str) -> Item:
        watch = partial(_watch, self.shell, name)
        try:
            entry = self.shell.library.get(FINISHED, name)
            began = strftime("%Y-%m-%d %H:%M", localtime(int(name.partition("-")[0]) // 1000))
        except (ValueError, OverflowError, OSError):
            return Item("Unreadable replay", watch)
        return Item(entry.title, watch, entry.result, detail=f"Played {began}")

    def page(self) -> Page:
        note = "" if self._items else f"Your last {MOST_ORDINARY} games will be here."
        return Page("Replays", self._items, note)
