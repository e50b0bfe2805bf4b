"""One file dropped into game/modes is a whole mode in the built page."""

import shutil
import subprocess
import sys

from tests.browser.watching import click, press, state, until
from tests.checkout import copy_checkout
from tests.servers import static_server


def test_a_six_wide_race_with_a_number_option(open_page, tmp_path):
    checkout = copy_checkout(tmp_path / "checkout")
    shutil.copy(checkout / "tests/modes/narrow.py", checkout / "game/modes")
    build = "from web.cli import main; raise SystemExit(main(['build']))"
    subprocess.run([sys.executable, "-c", build], cwd=checkout, check=True)
    with static_server(checkout / "build/web") as url:
        with open_page(url=url) as page:
            click(page, "More modes", "Narrow")
            assert state(page)["menu"]["items"][1]["value"] == "10 lines"
        with open_page("mode=narrow&lines=2&queue=O&field=XX..XX,XX..XX", url=url) as page:
            assert dict(state(page)["hud"]["rows"])["Lines left"] == "2"
            press(page, "Space")
            until(page, "s.status === 'won'")
            click(page, "Results", "Watch replay")
            until(page, "s.screen === 'replay' && s.width === 6 && s.status === 'won'")
