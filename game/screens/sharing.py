"""A replay on its way out, as a file or as a link."""

from collections.abc import Callable

from game.match.replay.format import Replay
from game.screens.shell import Shell
from game.view.menus.page import Item


def share_items(shell: Shell, replay: Callable[[], Replay]) -> list[Item]:
    def save() -> None:
        made = replay()
        name = f"tetraglow-{made.setup.mode}-{made.checksum:08x}.json"
        shell.host.exchange.save_file(name, made.to_text())

    def copy() -> None:
        link = replay().to_link(shell.host.address)
        shell.host.exchange.copy(link, f"Link copied: the whole game, in {len(link)} characters.")

    return [Item("Save file", save), Item("Copy link", copy, beside=True)]
