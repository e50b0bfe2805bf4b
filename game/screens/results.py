"""A finished game's statistics, and its pace against the best before it."""

from functools import partial
from typing import Any

from game.match.match import Match, progress
from game.match.replay.format import clock
from game.screens.figures import result_rows
from game.screens.menu import MenuScreen
from game.screens.sharing import share_items
from game.screens.shell import Shell
from game.screens.viewer import ViewerScreen
from game.store.records import Record
from game.view.menus import panels
from game.view.menus.page import Item, Page


class ResultsScreen(MenuScreen):
    name = "results"

    def __init__(self, shell: Shell, match: Match, title: str, best: Record | None) -> None:
        super().__init__(shell)
        self._match = match
        self._title = title
        self._best = best

    def _watch(self) -> None:
        self.shell.open(ViewerScreen(self.shell, self._match.replay()))

    def page(self) -> Page:
        match, best = self._match, self._best
        curves = [
            panels.Curve(f"This game {clock(match.game.tick, 1)}", match.game.tick, match.pace())
        ]
        if best and best.get("pace"):
            label = f"Previous best {clock(best['ticks'], 1)}"
            curves.append(panels.Curve(label, best["ticks"], best["pace"]))
        rows = result_rows(match.game, match.statistics)
        save, copy = share_items(self.shell, match.replay)
        items = [
            Item("Watch replay", self._watch),
            Item(save.label, save.choose, beside=True),
            copy,
        ]
        figure = partial(panels.results, rows, progress(match.game)[0], curves)
        return Page("Results", items, self._title, figure=figure, figure_units=450)

    def narration(self) -> dict[str, Any]:
        rows = result_rows(self._match.game, self._match.statistics)
        return super().narration() | {"figures": ", ".join(map(" ".join, rows))}

    def state(self) -> dict[str, Any]:
        return super().state() | {
            "results": dict(result_rows(self._match.game, self._match.statistics))
        }
