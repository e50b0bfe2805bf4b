"""Getting a link to a friend: whether it will work for them, and as a QR code."""

import re
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec

from game.host.base import Exchange
from game.screens import routes
from game.screens.screen import MenuScreen
from game.screens.ui import Ui
from game.view.menus.page import Item, Page

_THIS_COMPUTER = re.compile(r"https?://(localhost|127(\.\d+){3}|\[::1\])[:/]")
_ONLY_HERE = (
    "The link works only on this computer, in a second window. "
    "For other devices, publish the site, or start it with “make play ARGS=--host”."
)
_NO_ADDRESS = "This copy has no web address, so each of you pastes the other's text into your own."


def limit_of(page: str, reach: str = "") -> str:
    """Why a friend cannot just open a link to this page, after how far a line can `reach`."""
    if _THIS_COMPUTER.match(page):
        return _ONLY_HERE
    return f"{reach} {_NO_ADDRESS * (not page)}".strip()


def code_item(
    ui: Ui, exchange: Exchange, code: routes.Code, then: Callable[[], object] = lambda: None
) -> list[Item]:
    """Bare pygbag packs no libraries, so may have none to make one with."""

    def show() -> None:
        ui.open(code)
        then()

    return [Item("Show QR code", show)] if exchange.page and find_spec("qrcodegen") else []


class CodeScreen(MenuScreen):
    name = "code"

    def __init__(self, ui: Ui, route: routes.Code) -> None:
        super().__init__(ui)
        self._route = route

    def update(self, now_ms: float) -> bool:
        if not self._route.is_wanted():
            self.ui.close()
        return super().update(now_ms)

    def page(self) -> Page:
        from game.view.menus.qr import qr_code

        return Page(
            "Scan this",
            [Item("Done", self.back)],
            footer="Your friend points their phone's camera at it.",
            figure=partial(qr_code, self._route.link),
            figure_units=440,
            figure_words=f"A QR code of {self._route.link}",
        )
