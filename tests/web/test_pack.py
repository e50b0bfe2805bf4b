"""What pygbag puts into the game's archive and the page."""

import re
import subprocess
import sys
from pathlib import Path

from tests.checkout import copy_checkout
from web import layout
from web.archives import read_zip
from web.build import pack


def test_bare_pygbag_packs_the_same_game_as_a_build_and_nothing_else(tmp_path: Path) -> None:
    checkout = copy_checkout(tmp_path / pack.NAME)
    command = [sys.executable, "-m", "pygbag", "--build", "."]
    subprocess.run(command, cwd=checkout, check=True, capture_output=True)
    pack.pack(tmp_path / "site")

    bare = read_zip(checkout / "build" / "web" / pack.APK)
    assert {name.split("/")[1] for name in bare} == {"game", "main.py"}, "see pygbag.ini"
    # Without --no_opt, pygbag rewrites any string that ends in .wav, .mp3, .bmp or .xm.
    assert bare == read_zip(tmp_path / "site" / pack.APK)


def test_the_page_loads_every_script_in_static() -> None:
    loaded = re.findall(r'<script defer src="(.+?)"', (layout.ROOT / "default.tmpl").read_text())
    assert sorted([*loaded, layout.WORKER]) == sorted(
        path.relative_to(layout.STATIC).as_posix()
        for path in layout.STATIC.rglob("*.js")
        if layout.RUNTIME_PREFIX not in str(path.parent.name)
    )
    assert loaded[-1] == "boot/loader.js"
    assert all(name.startswith(("host/", "boot/")) for name in loaded), "see isOwn in default.tmpl"
