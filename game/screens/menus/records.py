"""Best results by mode, and the stored replays."""

from collections.abc import Callable
from functools import partial
from time import localtime, strftime

from game.host.base import Exchange
from game.match import medals
from game.match.replay import formats
from game.match.replay.formats import Replay
from game.match.request import title_of
from game.modes import CATALOGUE, rules_for
from game.screens import routes, wording
from game.screens.choices import chosen_request
from game.screens.screen import MenuScreen
from game.screens.ui import Ui
from game.store.library import MOST_ORDINARY
from game.store.records import FURTHEST, merit_of
from game.store.saves import Saves
from game.text import dates
from game.view.menus.page import Item, Page


def open_replay(ui: Ui, saves: Saves, name: str, route: Callable[[Replay], routes.Route]) -> None:
    try:
        ui.open(route(formats.read(saves.replays.get(name).replay)))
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
            Item("Recent replays", partial(self.ui.open, routes.Place.REPLAYS)),
            Item("Challenges", partial(self.ui.open, routes.Place.CHALLENGES), beside=True),
            Item("Calendar", partial(self.ui.open, routes.Calendar(dates.today())), beside=True),
            Item("Open a file", self._exchange.ask_file),
            Item("Paste a link", self._exchange.ask_clipboard, beside=True),
        ]
        played = {name.removesuffix(FURTHEST) for name in records}
        played |= self._saves.progress.categories()
        categories = {
            name: sorted(it for it in played if it.partition("/")[0] == name) for name in CATALOGUE
        }
        items += [self._item(category) for each in categories.values() for category in each]
        untried = (
            chosen_request(self._saves.settings, name) for name in CATALOGUE if not categories[name]
        )
        items += [self._item(request.category) for request in untried if request.category]
        note = "" if records else "No records yet. Your best game of each mode will be here."
        return Page("Records", items, note, "You can also drop a replay file here.")

    def _item(self, category: str) -> Item:
        records = self._saves.records
        record, merit = records.best_or_furthest(category), merit_of(records.best(category))
        medal, coming = medals.highest(category, merit), medals.in_sight(category, merit)
        value = f"Best {wording.best(record)}" if record else "No record yet"
        detail = " • ".join(filter(None, (medal and f"{medal} medal", coming)))
        progress = partial(self.ui.open, routes.Progress(category))
        return Item(title_of(category), progress, value, detail=detail)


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
        route = routes.Review.of if self._to_review else routes.Watch
        watch = partial(open_replay, self.ui, self._saves, name, route)
        try:
            entry = self._saves.replays.get(name)
            began = strftime("%Y-%m-%d %H:%M", localtime(int(name.partition("-")[0]) // 1000))
        except (ValueError, OverflowError, OSError):
            return Item("Unreadable replay", watch)
        return Item(entry.title, watch, entry.result, detail=f"Played {began}")

    def page(self) -> Page:
        note = "" if self._items else f"Your last {MOST_ORDINARY} games will be here."
        return Page("Review a game" if self._to_review else "Replays", self._items, note)
