"""The built site in Chromium, for commands that are not tests."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.servers import static_server

ROOT = Path(__file__).parents[2]


@contextmanager
def chromium():
    program = shutil.which(os.environ.get("TETRAGLOW_CHROMIUM") or "chromium")
    if program is None:
        raise SystemExit("No Chromium: run `make chromium`, or set TETRAGLOW_CHROMIUM.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@contextmanager
def built_game():
    """Gives a function that opens build/web with a query."""
    with static_server(ROOT / "build/web") as url, chromium() as browser:

        def open_game(query="", size=(1280, 720), init_script=None, **options):
            viewport = {"width": size[0], "height": size[1]}
            page = browser.new_page(viewport=viewport, **options)
            if init_script:
                page.add_init_script(init_script)
            page.goto(f"{url}?{query}")
            page.evaluate("tetraglow.ready")
            return page

        yield open_game
