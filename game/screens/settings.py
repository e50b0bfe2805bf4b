"""The settings screen."""

from collections.abc import Mapping
from typing import Any

from game.modes import CATALOGUE
from game.screens.menu import MenuScreen
from game.screens.shell import Shell
from game.view.page import Item, Page

ON_OFF = {True: "On", False: "Off"}


def choice(shell: Shell, name: str, label: str, words: Mapping[Any, str], detail: str = "") -> Item:
    """An item that steps a setting through the keys of `words`."""
    values = list(words)
    now = shell.settings[name]

    def adjust(step: int) -> None:
        shell.settings[name] = values[(values.index(now) + step) % len(values)]

    return Item(label, value=words[now], adjust=adjust, detail=detail)


class SettingsScreen(MenuScreen):
    name = "settings"

    def page(self) -> Page:
        shell = self.shell
        motions = {"system": "As the system", "calm": "Calm", "full": "Full"}
        items = [
            Item("Volume", value=f"{shell.settings['volume']}%", adjust=self._turn_volume),
            choice(shell, "muted", "Sound", {False: "On", True: "Muted"}),
            choice(
                shell, "motion", "Effects", motions, "Calm leaves out trails, flashes and sparks"
            ),
            *[self._view(mode) for mode in CATALOGUE],
        ]
        return Page("Settings", items)

    def _turn_volume(self, step: int) -> None:
        settings = self.shell.settings
        settings["volume"] = max(0, min(100, settings["volume"] + 10 * step))
        self.shell.sound("turn")

    def _view(self, mode: str) -> Item:
        view = self.shell.view_of(mode)
        return Item(
            f"{CATALOGUE[mode].title} view",
            value=view.title(),
            adjust=lambda step: self.shell.switch_view(mode, view),
        )
