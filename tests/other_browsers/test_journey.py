"""The core journey in real Firefox and real WebKit. Pictures go to build/screenshots."""

import io

import pytest
from PIL import Image

from tests.browser.offline import KEPT
from tests.browser.test_start import KEPT as SNAPSHOT_KEPT
from tests.browser.watching import centre
from tests.other_browsers.webdriver import program, session
from tests.servers import static_server
from web import layout
from web.build import portable
from web.build.bundle import build

PICTURES = layout.ROOT / "build" / "screenshots"


@pytest.fixture(scope="session")
def bundle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "web"
    build(folder)
    return folder


RUN_IN_THE_LAB = """(async () => {
    const status = document.getElementById("status");
    document.getElementById("run").click();
    while (!status.className && !(frames.lab.tetraglow?.state().players?.[0].pieces > 2)) {
        await new Promise(requestAnimationFrame);
    }
    return status.textContent;
})()"""


@pytest.fixture(params=["firefox", "webkit"])
def browser(request):
    if request.param == "firefox":
        started = session("geckodriver", {"moz:firefoxOptions": {"binary": program("firefox-esr")}})
    else:
        started = session("WebKitWebDriver", {})
    with started as opened:
        opened.name = request.param
        yield opened


def look(browser, moment):
    data = browser.screenshot()
    PICTURES.mkdir(parents=True, exist_ok=True)
    (PICTURES / f"{browser.name}-{browser.version}-{moment}.png").write_bytes(data)
    colours = Image.open(io.BytesIO(data)).convert("RGB").getcolors(1 << 24)
    assert len(colours) > 200, "the page is blank"


def choose(browser, state, label):
    box = next(item["box"] for item in state["menu"]["items"] if item["label"] == label)
    browser.click(*centre(box))


def test_load_start_move_drop_pause_and_reload(browser, bundle):
    with static_server(bundle) as url:
        browser.open(url)
        menu = browser.until("s.screen === 'menu'")
        look(browser, "menu")
        choose(browser, menu, "Classic")
        state = browser.until("s.screen === 'play' && p.piece")

        left = min(x for x, _ in state["players"][0]["piece"]["cells"])
        browser.press("ArrowLeft")
        browser.until(f"p.piece.cells.some(([x]) => x < {left})")
        browser.press("Space")
        browser.until("p.pieces === 1")
        look(browser, state["view"])
        browser.press("v")
        chosen = browser.until(f"s.view !== '{state['view']}'")["view"]
        look(browser, chosen)
        browser.press("Escape")
        browser.until("s.paused")
        look(browser, "paused")

        browser.reload()
        assert browser.until("s.screen === 'play' && s.paused")["view"] == chosen
        browser.open(f"{url}?mode=marathon")
        assert browser.until("s.mode === 'marathon'")["view"] == chosen


def test_it_starts_with_the_server_gone(browser, bundle):
    with static_server(bundle) as url:
        browser.open(url)
        browser.until("s.screen === 'menu'")
        assert browser.wait(f"({KEPT})()") is True
    browser.open(f"{url}?mode=classic")
    browser.until("s.screen === 'play'")


def test_the_single_file_plays(browser, bundle, tmp_path):
    portable.write_page(bundle, tmp_path / "index.html")
    browser.open((tmp_path / "index.html").as_uri())
    choose(browser, browser.until("s.screen === 'menu'"), "Classic")
    browser.until("s.screen === 'play' && p.piece")
    browser.press("Space")
    browser.until("p.pieces === 1")


def test_a_lesson_and_the_daily_game(browser, bundle):
    with static_server(bundle) as url:
        browser.open(f"{url}?lesson=move")
        browser.until("s.caption")
        browser.press("h")
        browser.until("p.lines === 1")
        browser.open(f"{url}?daily=2027-01-05")
        browser.until("s.hud?.title === 'Daily 5 Jan'")
        browser.press("Space")
        browser.until("p.pieces === 1")
        look(browser, "daily")


def test_the_lab_runs_its_first_bot(browser, bundle):
    with static_server(bundle) as url:
        browser.open(f"{url}lab.html")
        assert browser.wait(RUN_IN_THE_LAB) == "Your bot is playing."
        look(browser, "lab")


def test_a_return_visit_starts_from_the_snapshot(browser, bundle):
    with static_server(bundle) as url:
        browser.open(url)
        browser.until("s.screen === 'menu'")
        assert browser.wait(f"({SNAPSHOT_KEPT})()") == 1
        browser.open(f"{url}?mode=versus&players=computer,computer&strength=expert")
        browser.until("p?.pieces > 3")
        assert browser.wait("tetraglow.startedFrom") == "snapshot"
        look(browser, "versus")
