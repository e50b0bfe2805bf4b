"""The first screen, and the guideline modes one step behind it."""

from functools import partial

from game.modes import CATALOGUE
from game.screens import lobby, wording
from game.screens.join import JoinScreen
from game.screens.menu import MenuScreen
from game.screens.options import chosen_request, option_item
from game.screens.records import RecordsScreen
from game.screens.settings import SettingsScreen
from game.screens.shell import Shell
from game.view.menus.page import Item, Page

_FIRST = {"tetraglow": "T", "classic": "L", "doubles": "S"}
_MORE = {"marathon": "J", "sprint": "I", "ultra": "O", "dig": "L", "versus": "Z", "practice": "T"}
_FOOTERS = {"keys": "Arrows choose • Enter plays", "touch": "Tap a game to play"}


def _card(shell: Shell, mode: str, piece: str) -> Item:
    best = shell.records.best(chosen_request(shell, mode).category)
    value = f"Best {wording.best(best)}" if best else ""
    about = CATALOGUE[mode]
    return Item(
        about.title, partial(_choose, shell, mode), value, detail=about.summary, piece=piece
    )


def _choose(shell: Shell, mode: str) -> None:
    if mode in ("doubles", "versus"):
        shell.open(JoinScreen(shell, mode))
    elif mode in ("marathon", "dig"):
        shell.open(OptionsScreen(shell, mode))
    else:
        shell.start_game(chosen_request(shell, mode), None)


class HomeScreen(MenuScreen):
    name = "menu"

    def page(self) -> Page:
        shell = self.shell
        items = [_card(shell, mode, piece) for mode, piece in _FIRST.items()]
        items += [
            Item("More modes", lambda: shell.open(ModesScreen(shell))),
            Item("Online", lambda: lobby.enter(shell), beside=True),
            Item("Records", lambda: shell.open(RecordsScreen(shell))),
            Item("Settings", lambda: shell.open(SettingsScreen(shell)), beside=True),
            Item("Fullscreen", shell.host.toggle_fullscreen, beside=True),
        ]
        footer = _FOOTERS.get(shell.devices.in_use, "D-pad chooses • A plays • B goes back")
        return Page("TetraGlow", items, footer=footer, style="home")


class ModesScreen(MenuScreen):
    name = "modes"

    def page(self) -> Page:
        items = [_card(self.shell, mode, piece) for mode, piece in _MORE.items()]
        return Page("More modes", items, footer="Guideline rules: SRS, half turns, T-spins, combos")


class OptionsScreen(MenuScreen):
    name = "options"

    def __init__(self, shell: Shell, mode: str) -> None:
        super().__init__(shell)
        self._mode = mode

    def page(self) -> Page:
        shell, about = self.shell, CATALOGUE[self._mode]
        request = chosen_request(shell, self._mode)
        items = [Item("Start", partial(shell.start_game, request, None))]
        items += [option_item(shell, name) for name in (*request.position, *about.options)]
        best = shell.records.best(request.category)
        return Page(
            about.title, items, footer=f"Best {wording.best(best)}" if best else about.summary
        )
