"""One file given to the build is a whole mode in the built page."""

from tests.browser.standalone import ROOT
from tests.browser.watching import click, press, state, until
from tests.servers import static_server
from web.build.bundle import build


def test_a_six_wide_race_with_a_number_option(open_page, tmp_path):
    build(tmp_path / "site", modes=[ROOT / "examples/narrow.py"])
    with static_server(tmp_path / "site") as url:
        with open_page(url=url) as page:
            click(page, "More modes", "Narrow")
            assert state(page)["menu"]["items"][1]["value"] == "10 lines"
        with open_page("mode=narrow&lines=2&queue=O&field=XX..XX,XX..XX", url=url) as page:
            assert dict(state(page)["hud"]["rows"])["Lines left"] == "2"
            press(page, "Space")
            until(page, "s.status === 'won'")
            click(page, "Results", "Watch replay")
            until(page, "s.screen === 'replay' && s.width === 6 && s.status === 'won'")
