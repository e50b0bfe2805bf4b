"""The settings screen, the view of each mode, and the list of gestures."""

from functools import partial

from game.host.base import Exchange
from game.modes import CATALOGUE
from game.screens.choices import ON_OFF, choice
from game.screens.play.stages import look_of
from game.screens.play.touch import GESTURES
from game.screens.routes import Place
from game.screens.screen import MenuScreen
from game.screens.ui import Ui
from game.store import backup
from game.store.saves import Saves
from game.store.settings import Settings
from game.view.looks.catalogue import VIEWS
from game.view.menus.page import Item, Page, Slider

_MOTIONS = {"system": "Follow system", "calm": "Calm", "full": "Full"}
_ABOUT_SHARPNESS = "On a slow phone, Automatic draws fewer pixels to keep the game smooth"
_ABOUT_EXPORT = (
    "Your settings, records and progress, in one file. "
    "Keep a copy: Safari clears a site's data after 7 days without a visit."
)
_ABOUT_IMPORT = "Opens an exported file, and says what would change before it changes anything."


class SettingsScreen(MenuScreen):
    name = "settings"

    def __init__(self, ui: Ui, saves: Saves, exchange: Exchange) -> None:
        super().__init__(ui)
        self._saves = saves
        self._exchange = exchange

    def page(self) -> Page:
        settings = self._saves.settings
        row, volume = partial(choice, settings), settings["volume"]
        places = (Place.CONTROLS, Place.HANDLING, Place.VIEWS)
        items = [
            *(Item(each.name.title(), partial(self.ui.open, each), opens=True) for each in places),
            Item(
                "Volume",
                value=f"{volume}%",
                adjust=lambda step: self._set_volume(volume + 10 * step),
                slider=Slider(volume / 100, lambda share: self._set_volume(round(share * 20) * 5)),
            ),
            row("muted", "Sound", {False: "On", True: "Muted"}),
            row("motion", "Effects", _MOTIONS, "Calm leaves out trails, flashes and sparks"),
            row("patterns", "Patterns", ON_OFF, "A mark on each kind of block"),
            row("colourblind", "Colours", {False: "Neon", True: "Colour-blind"}),
            row("touch", "Touch", {"gestures": "Gestures", "buttons": "Buttons"}),
            row("sharp", "Sharpness", {False: "Automatic", True: "Always full"}, _ABOUT_SHARPNESS),
            Item("Gestures", partial(self.ui.open, Place.GESTURES)),
            Item("Export", self._export, detail=_ABOUT_EXPORT, beside=True),
            Item("Import", self._exchange.ask_file, detail=_ABOUT_IMPORT, beside=True),
        ]
        return Page("Settings", items)

    def _set_volume(self, volume: int) -> None:
        settings, volume = self._saves.settings, max(0, min(100, volume))
        if volume != settings["volume"]:
            settings["volume"] = volume
            self.ui.sound("turn")

    def _export(self) -> None:
        self._exchange.save_file("tetraglow-backup.json", backup.export(self._saves))


class ViewsScreen(MenuScreen):
    name = "views"

    def __init__(self, ui: Ui, settings: Settings) -> None:
        super().__init__(ui)
        self._settings = settings

    def page(self) -> Page:
        settings, looks = self._settings, {view: view.title() for view in VIEWS}
        items = [
            choice(settings, f"view.{name}", mode.title, looks, now=look_of(settings, name))
            for name, mode in CATALOGUE.items()
        ]
        return Page("Views", items, footer="The view key switches in a game too")


class GesturesScreen(MenuScreen):
    name = "gestures"

    def page(self) -> Page:
        items = [Item(action, value=gesture) for action, gesture in GESTURES.values()]
        footer = "They work anywhere on the screen. Far left is its leftmost quarter."
        return Page("Gestures", items, footer=footer)
