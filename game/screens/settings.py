"""The settings screen."""

from game.modes import CATALOGUE
from game.screens.handling import HandlingScreen
from game.screens.menu import MenuScreen
from game.screens.options import ON_OFF, choice
from game.screens.remap import RemapScreen
from game.store import backup
from game.view.menus.page import Item, Page

_MOTIONS = {"system": "Follow system", "calm": "Calm", "full": "Full"}
_ABOUT_SHARPNESS = "On a slow phone, Automatic draws fewer pixels to keep the game smooth"


class SettingsScreen(MenuScreen):
    name = "settings"

    def page(self) -> Page:
        shell = self.shell
        about_backup = (
            "Settings and records in one file. Importing keeps the better of two records."
        )
        items = [
            Item("Controls", lambda: shell.open(RemapScreen(shell)), opens=True),
            Item("Handling", lambda: shell.open(HandlingScreen(shell)), opens=True),
            Item("Views", lambda: shell.open(ViewsScreen(shell)), opens=True),
            Item("Volume", value=f"{shell.settings['volume']}%", adjust=self._turn_volume),
            choice(shell, "muted", "Sound", {False: "On", True: "Muted"}),
            choice(
                shell, "motion", "Effects", _MOTIONS, "Calm leaves out trails, flashes and sparks"
            ),
            choice(shell, "patterns", "Patterns", ON_OFF, "A mark on each kind of block"),
            choice(shell, "colourblind", "Colours", {False: "Neon", True: "Colour-blind"}),
            choice(shell, "touch", "Touch", {"gestures": "Gestures", "buttons": "Buttons"}),
            choice(
                shell,
                "sharp",
                "Sharpness",
                {False: "Automatic", True: "Always full"},
                _ABOUT_SHARPNESS,
            ),
            Item("Export", self._export, detail=about_backup),
            Item("Import", shell.host.exchange.ask_file, detail=about_backup, beside=True),
        ]
        return Page("Settings", items)

    def _turn_volume(self, step: int) -> None:
        settings = self.shell.settings
        settings["volume"] = max(0, min(100, settings["volume"] + 10 * step))
        self.shell.sound("turn")

    def _export(self) -> None:
        shell = self.shell
        text = backup.export(shell.settings, shell.records, shell.library)
        shell.host.exchange.save_file("tetraglow-backup.json", text)


class ViewsScreen(MenuScreen):
    name = "views"

    def page(self) -> Page:
        items = [self._view(mode) for mode in CATALOGUE]
        return Page("Views", items, footer="The view key switches in a game too")

    def _view(self, mode: str) -> Item:
        view = self.shell.view_of(mode)
        title = CATALOGUE[mode].title
        return Item(title, value=view.title(), adjust=lambda _: self.shell.switch_view(mode, view))
