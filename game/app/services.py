"""Everything that lasts as long as the page. A screen is handed only the parts that it uses."""

from game.audio.speaker import Speaker
from game.host.base import Host
from game.host.signals import KEYBOARD, TOUCH
from game.input.bindings import DEFAULTS, Keymap, keymap
from game.input.devices import Devices
from game.modes import CATALOGUE, rules_for
from game.screens.play.stages import Stages
from game.screens.ui import Ui
from game.store.saves import Saves


class Services:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.saves = Saves(host.storage)
        settings = self.saves.settings
        keyboards = {
            mode.keys.name: _own_keys(name) for name, mode in CATALOGUE.items() if mode.keys.name
        }
        devices = Devices(settings, keyboards, TOUCH if host.by_touch else KEYBOARD)
        self.ui = Ui(host, devices, Speaker(host), settings)
        self.stages = Stages(self.ui, settings)


def _own_keys(name: str) -> Keymap:
    """The usual keys with the mode's changes, less what it has no use for."""
    mode, rules = CATALOGUE[name], rules_for(name)
    used = {"flip": rules.half_turns, "hold": rules.hold}
    used |= dict.fromkeys(("undo", "redo", "suggest"), mode.sandbox)
    keys = {**DEFAULTS["keyboard"], **keymap(**mode.keys.defaults)}
    return {action: codes for action, codes in keys.items() if used.get(action, True)}
