"""Best results by mode, and the stored replays."""

from functools import partial
from time import localtime, strftime

from game.host.base import Exchange
from game.match.replay import formats
from game.match.request import title_of
from game.modes import CATALOGUE, rules_for
from game.screens import routes, wording
from game.screens.screen import MenuScreen
from game.screens.ui import Ui
from game.store.library import MOST_ORDINARY
from game.store.saves import Saves
from game.view.menus.page import Item, Page


def _watch(ui: Ui, saves: Saves, name: str, to_review: bool = False) -> None:
    try:
        replay = formats.read(saves.replays.get(name).replay)
        ui.open(routes.Review.of(replay) if to_review else routes.Watch(replay))
    except ValueError as error:
        ui.say(f"That replay cannot be opened: {error}.")


class RecordsScreen(MenuScreen):
    name = "records"

    def __init__(self, ui: Ui, saves: Saves, exchange: Exchange) -> None:
        super().__init__(ui)
        self._saves = saves
        self._exchange = exchange

    def page(self) -> Page:
        records = self._saves.records.values
        items = [
            Item("Recent replays", partial(self.ui.open, routes.Place.REPLAYS), opens=True),
            Item("Open a file", self._exchange.ask_file),
            Item("Paste a link", self._exchange.ask_clipboard, beside=True),
        ]
        for mode in CATALOGUE:
            for category in sorted(name for name in records if name.partition("/")[0] == mode):
                record = records[category]
                watch = partial(_watch, self.ui, self._saves, record.get("replay", ""))
                detail = f"{record['lines']} lines, {record['pieces']} pieces. Choose it to watch."
                items.append(
                    Item(title_of(category), watch, f"Best {wording.best(record)}", detail=detail)
                )
        note = "" if records else "No records yet. Your best game of each mode will be here."
        return Page("Records", items, note, "You can also drop a replay file here.")


class ReplaysScreen(MenuScreen):
    name = "replays"

    def __init__(self, ui: Ui, saves: Saves, to_review: bool = False) -> None:
        super().__init__(ui)
        self._to_review = to_review
        self._saves = saves
        self._items: list[Item] = []

    def show(self) -> None:
        self._items = [self._item(name) for name in self._saves.replays.names()]
        if self._to_review:
            shared = {
                mode.title for name, mode in CATALOGUE.items() if rules_for(name).has_partners
            }
            self._items = [each for each in self._items if each.label.split(" · ")[0] not in shared]

    def _item(self, name: str) -> Item:
        watch = partial(_watch, self.ui, self._saves, name, self._to_review)
        try:
            entry = self._saves.replays.get(name)
            began = strftime("%Y-%m-%d %H:%M", localtime(int(name.partition("-")[0]) // 1000))
        except (ValueError, OverflowError, OSError):
            return Item("Unreadable replay", watch)
        return Item(entry.title, watch, entry.result, detail=f"Played {began}")

    def page(self) -> Page:
        note = "" if self._items else f"Your last {MOST_ORDINARY} games will be here."
        return Page("Review a game" if self._to_review else "Replays", self._items, note)
