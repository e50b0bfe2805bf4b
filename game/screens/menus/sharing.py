"""A replay on its way out, as a file or as a link."""

from collections.abc import Callable

from game.host.base import Exchange
from game.match.replay.formats import Replay
from game.view.menus.page import Item


def share_items(exchange: Exchange, replay: Callable[[], Replay]) -> list[Item]:
    def save() -> None:
        made = replay()
        exchange.save_file(f"tetraglow-{made.setup.mode}-{made.checksum:08x}.json", made.to_text())

    def copy() -> None:
        link = replay().to_link(exchange.page)
        if exchange.page:
            exchange.copy(link, f"Link copied: the whole game, in {len(link)} characters.")
        else:
            done = "Replay copied. This game has no web address, so a friend pastes it into theirs."
            exchange.copy(f"Open TetraGlow and paste this to watch my game: {link}", done)

    return [Item("Save file", save), Item("Copy link", copy, beside=True)]
