"""Bare `pygbag .` at the root of a checkout, with and without a prepared runtime."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import AbstractContextManager
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect

from tests.browser.conftest import READY, OpenPage
from tests.browser.smoke import GAME, drop_one_piece, play_and_close
from tests.checkout import copy_checkout
from tests.servers import PlainHandler, serving_program, static_server
from web import cache, layout, runtime
from web.archives import read_zip
from web.runtime.release import FILES


class MirrorHandler(PlainHandler):
    def end_headers(self) -> None:
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()


@pytest.fixture
def checkout(tmp_path: Path) -> Path:
    # pygbag names the archive after the folder, which need not be the project's name.
    return copy_checkout(tmp_path / "My Clone")


def pygbag(checkout: Path) -> AbstractContextManager[str]:
    # Its server forwards a request for a missing file to --cdn, which must not leave the machine.
    options = ["--bind", "127.0.0.1", "--port", "0", "--cdn", "file:///no-cdn/"]
    command = [sys.executable, "-m", "pygbag", *options, "."]
    return serving_program(command, checkout, os.environ, r"Serving HTTP on \S+ port (\d+)")


def point_release_at(checkout: Path, mirror: str, wheel: Path | None = None) -> None:
    path = checkout / "static" / "release.json"
    release = json.loads(path.read_text()) | {"base": mirror}
    if wheel:
        release["files"]["pygame"] = {"name": wheel.name, "sha256": cache.sha256(wheel)}
    path.write_text(json.dumps(release))


def test_a_prepared_checkout_serves_its_current_sources(
    open_page: OpenPage, checkout: Path
) -> None:
    subprocess.run([sys.executable, "-m", "web", "build"], cwd=checkout, check=True)
    (checkout / ".venv").mkdir()
    (checkout / ".venv" / "library.py").touch()
    with (checkout / "game" / "app" / "loop.py").open("a") as app:
        app.write("\nimport js, os\njs.document.title = ' '.join(sorted(os.listdir('/fonts')))\n")

    with pygbag(checkout) as url, open_page(GAME, url=url) as page:
        drop_one_piece(page)
        assert page.title() == "ChakraPetch-Bold.ttf ChakraPetch-Medium.ttf"
    packed = read_zip(checkout / "build" / "web" / "my.clone.apk")
    assert {name.split("/")[1] for name in packed} == {"game", "main.py", layout.MARKER}

    shutil.rmtree(checkout / "build")
    with pygbag(checkout) as url:
        play_and_close(open_page(GAME, url=url))


def test_an_unprepared_checkout_uses_the_public_release(
    open_page: OpenPage, checkout: Path
) -> None:
    """The mirror has the release's own core files, but the local pygame in place of its wheel."""
    folder = runtime.obtain()
    with static_server(folder, MirrorHandler) as mirror:
        point_release_at(checkout, mirror, folder / FILES["pygame"])
        with pygbag(checkout) as url, open_page(GAME, url=url, also_from=mirror) as page:
            drop_one_piece(page)
            fetched = page.evaluate("performance.getEntriesByType('resource').map((e) => e.name)")
    assert mirror + FILES["wasm"] in fetched


def test_without_the_release_the_page_names_the_command(
    open_page: OpenPage, checkout: Path
) -> None:
    with static_server(checkout, MirrorHandler) as mirror:
        point_release_at(checkout, mirror)
        with pygbag(checkout) as url:
            page = open_page(
                url=url,
                wait=False,
                allow_errors=True,
                before=lambda page: page.route(f"{mirror}*", lambda route: route.abort()),
            )
            expect(page.locator("#message")).to_contain_text("make build")
            expect(page.get_by_role("button", name="Retry")).to_be_visible()
            with pytest.raises(Error, match="could not be reached"):
                page.evaluate(READY)
