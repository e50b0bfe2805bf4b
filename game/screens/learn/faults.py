"""Finesse as it is counted in play."""

from game.coach.steps import fewest_to
from game.input.bindings import Keymap
from game.input.devices import Devices
from game.match.match import Match
from game.screens.learn.key_words import key_words
from game.view.board.caption import Caption
from game.view.render.colours import GOLD


def caption_of(match: Match, devices: Devices, keymap: Keymap) -> Caption:
    """The keys of the last fault stay until the next, since pieces come faster than one reads."""
    counts = match.statistics[0]
    title = f"Finesse faults: {counts.faults}"
    if not (piece := counts.last_fault):
        return Caption(title)
    keys = key_words(fewest_to(match.game.rules, piece)[:-1], devices, keymap, on_screen=True)
    return Caption(f"{title} • {piece.kind}", keys=keys or ("Just drop it",), colour=GOLD)
