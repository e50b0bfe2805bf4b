"""Every unfinished game, and the wait while a long one is played up to where it stood."""

from game.match.match import Match
from game.match.replay import formats
from game.screens import routes
from game.screens.menus.home import continue_item
from game.screens.play import saving
from game.screens.screen import MenuScreen
from game.screens.ui import Ui
from game.store.saves import Saves
from game.view.menus.page import Item, Page

_AT_ONCE_TICKS = 4000
_TICKS_A_FRAME = 1500


class UnfinishedScreen(MenuScreen):
    name = "unfinished"

    def __init__(self, ui: Ui, saves: Saves) -> None:
        super().__init__(ui)
        self._saves = saves
        self._items: list[Item] = []

    def show(self) -> None:
        names = self._saves.unfinished.names()
        self._items = [continue_item(self.ui, self._saves, name) for name in names]

    def page(self) -> Page:
        footer = "A game stays here until it is over, or you choose End game in its pause menu."
        return Page("Unfinished games", self._items, footer=footer)


class RestoringScreen(MenuScreen):
    """A game is stored as its buttons. Playing them is spread over frames, so the page is alive."""

    name = "restoring"

    def __init__(self, ui: Ui, saves: Saves, route: routes.Continue | routes.TakeOver) -> None:
        super().__init__(ui)
        self._saves = saves
        self._route = route
        self._share = 0.0

    def trail(self) -> list[str]:
        """As the game's will be, so that a reload meanwhile finds it again."""
        return [f"?{self._goal.link}" if self._goal.link else ""] * 2

    def enter(self) -> None:
        route = self._route
        try:
            if isinstance(route, routes.TakeOver):
                self._replay, self._tick = route.replay, route.tick
                match = Match(route.replay.setup, route.request.computers)
                self._goal = routes.Resume(route.request, match)
            else:
                entry = self._saves.unfinished.get(route.name)
                self._replay = formats.read(entry.replay)
                self._tick = self._replay.ticks
                self._goal = saving.to_resume(entry, self._replay, self.ui.devices.pads)
                self._saves.unfinished.take(route.name)
        except ValueError as error:
            return self._give_up(error)
        self._masks = self._replay.masks()
        return self._play(_AT_ONCE_TICKS)

    def _give_up(self, error: ValueError) -> None:
        self.ui.say(f"That game cannot be opened: {error}. It is left as it is.")
        self.ui.close()

    def _play(self, ticks: int) -> None:
        match = self._goal.match
        match.play_to(min(self._tick, match.game.tick + ticks), self._masks)
        self._share, self.ui.stale = match.game.tick / max(1, self._tick), True
        if match.game.tick >= self._tick or match.game.outcome:
            self._arrive()

    def _arrive(self) -> None:
        try:
            if isinstance(self._route, routes.Continue):
                self._goal.match.confirm(self._replay)
        except ValueError as error:
            self._give_up(error)
        else:
            self.ui.close()
            self.ui.replace(self._goal)

    def update(self, now_ms: float) -> bool:
        self._play(_TICKS_A_FRAME)
        return True

    def page(self) -> Page:
        note = f"Finding your place… {int(self._share * 20) * 5}%"
        return Page(self._goal.request.title, [Item("Cancel", self.back)], note)
