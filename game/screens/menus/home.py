"""The first screen, the other modes behind it, and a mode's options."""

from contextlib import suppress
from functools import partial

from game.host.signals import Chose, Signal
from game.match.daily import request_for
from game.modes import CATALOGUE
from game.modes.parts import week
from game.screens import routes, wording
from game.screens.choices import chosen_request, option_item, options_of
from game.screens.menus import front
from game.screens.routes import Place
from game.screens.screen import MenuScreen
from game.screens.ui import Ui
from game.store.saves import Saves
from game.text import dates
from game.view.menus.page import Item, Page

_MOST_CONTINUES = 3
_ROUTES: dict[str, routes.Route] = {
    "More modes": Place.MODES,
    "Learn": Place.LEARN,
    "Online": routes.Lobby(),
    "Records": Place.RECORDS,
    "Settings": Place.SETTINGS,
}


def continue_item(ui: Ui, saves: Saves, name: str) -> Item:
    choose = partial(ui.open, routes.Continue(name))
    try:
        entry = saves.unfinished.get(name)
    except ValueError as error:
        detail = f"It cannot be opened: {error}. It is left as it is."
        return Item("An unfinished game", choose, "Unreadable", detail=detail, warning=True)
    return Item(f"Continue {entry.title}", choose, entry.result)


def open_sandbox(ui: Ui, saves: Saves, mode: str) -> None:
    """It opens as it was left, so that visits do not pile up on the home screen."""
    for name in saves.unfinished.names():
        with suppress(ValueError):
            if "workshop" in saves.unfinished.get(name).request:
                return ui.open(routes.Continue(name))
    return ui.replace(routes.Play(chosen_request(saves.settings, mode)))


class _ModeList(MenuScreen):
    def __init__(self, ui: Ui, saves: Saves) -> None:
        super().__init__(ui)
        self._saves = saves

    def _cards(self, menu: str) -> list[Item]:
        return [self._card(name, card) for name, card in front.cards(menu).items()]

    def _card(self, name: str, card: front.Card) -> Item:
        mode, request = CATALOGUE[name], chosen_request(self._saves.settings, name)
        best = self._saves.records.best_or_furthest(request.category)
        if request.rules.seats > 1:
            choose = partial(self.ui.open, routes.Join(name))
        elif (
            mode.options or mode.start_level
        ) and not mode.sandbox:  # A sandbox's are in its pause menu.
            choose = partial(self.ui.open, routes.Options(name))
        elif mode.sandbox:
            choose = partial(open_sandbox, self.ui, self._saves, name)
        else:
            choose = partial(self.ui.replace, routes.Play(request))
        value = f"Best {wording.best(best)}" if best else ""
        return Item(card.label, choose, value, detail=card.detail, piece=card.piece)


class HomeScreen(_ModeList):
    name = "menu"

    def __init__(self, ui: Ui, saves: Saves) -> None:
        super().__init__(ui, saves)
        self._continues: list[Item] = []
        self._names: list[str] = []

    def show(self) -> None:
        """The selection stays on its item, unless there is a game newly waiting."""
        names = self._saves.unfinished.names()
        shown = names[: _MOST_CONTINUES - (len(names) > _MOST_CONTINUES)]
        items = [continue_item(self.ui, self._saves, name) for name in shown]
        if more := len(names) - len(shown):
            items.append(self._way(f"{more} more unfinished games", Place.UNFINISHED, opens=True))
        fresh = [name for name in shown if name not in self._names]
        moved = max(0, self.menu.selected + len(items) - len(self._continues))
        self.menu.selected = shown.index(fresh[0]) if fresh else moved
        self._continues, self._names = items, names

    def back(self) -> None:
        """There is nothing behind it."""

    def notice(self, signal: Signal) -> None:
        if isinstance(signal, Chose):
            for index, item in enumerate(self.page().items):
                if item.label == signal.label:
                    self.menu.selected = index
                    if signal.is_final and item.choose:
                        item.choose()

    def _way(
        self, label: str, route: routes.Route, beside: bool = False, opens: bool = False
    ) -> Item:
        return Item(label, partial(self.ui.open, route), beside=beside, opens=opens)

    def _daily_card(self) -> Item:
        dailies, today = self._saves.dailies, dates.today()
        streak = dailies.streak(today)
        value = f"Streak {streak}" * bool(streak)
        detail = "Done. See the calendar" if dailies.of(today) else week.kind_of(today).about
        return Item(
            front.DAILY.label, self._open_daily, value, detail=detail, piece=front.DAILY.piece
        )

    def _open_daily(self) -> None:
        """The date is read again, since home may have been on show since yesterday."""
        today = dates.today()
        link, waiting = f"daily={dates.iso(today)}", self._saves.unfinished.begun_at
        if self._saves.dailies.of(today):
            self.ui.open(routes.Calendar(today))
        elif name := waiting(link):
            self.ui.open(routes.Continue(name))
        else:
            self.ui.replace(routes.Play(request_for(today), link))

    def page(self) -> Page:
        items = [
            *self._continues,
            *self._cards("home"),
            self._daily_card(),
            *(
                self._way(label, _ROUTES[label], beside=bool(place))
                for row in front.WAYS
                for place, label in enumerate(row)
            ),
        ]
        footer = front.FOOTERS.get(self.ui.devices.in_use, "D-pad chooses • A plays • B goes back")
        return Page("TetraGlow", items, footer=footer, style="home")


class ModesScreen(_ModeList):
    name = "modes"

    def page(self) -> Page:
        footer = "These have modern rules: pieces turn in tight places, and spins and combos pay."
        return Page("More modes", self._cards("more"), footer=footer)


class OptionsScreen(MenuScreen):
    name = "options"

    def __init__(self, ui: Ui, saves: Saves, mode: str) -> None:
        super().__init__(ui)
        self._saves = saves
        self._mode = mode

    def page(self) -> Page:
        settings, mode = self._saves.settings, CATALOGUE[self._mode]
        request = chosen_request(settings, self._mode)
        items = [Item("Start", partial(self.ui.replace, routes.Play(request)))]
        items += [option_item(settings, it, self._mode) for it in options_of(settings, self._mode)]
        best = self._saves.records.best_or_furthest(request.category)
        return Page(
            mode.title, items, footer=f"Best {wording.best(best)}" if best else mode.summary
        )
