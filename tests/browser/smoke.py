"""The least that shows a page to be a working game."""

from playwright.sync_api import Page

GAME = "mode=classic&seed=7"


def drop_one_piece(page: Page) -> None:
    assert page.evaluate("tetraglow.state().players[0].pieces") == 0
    page.keyboard.press("Space")
    page.wait_for_function("tetraglow.state().players[0].pieces === 1")


def play_and_close(page: Page) -> None:
    """For a server that is about to stop: a browser may ask it for the icon at any moment."""
    with page:
        drop_one_piece(page)
