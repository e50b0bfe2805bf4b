"""Hosts such as itch.io add a script to the page. Its failures are not the game's."""

import pytest

from tests.browser.conftest import READY
from tests.browser.smoke import GAME, drop_one_piece
from tests.browser.test_loading import expect_failure
from web.build import portable

TAG = '<script defer src="htmlgame.js"></script>'
FAULTS = """
window.misbehave = () => new Promise((done) => {
    Promise.reject(new Error("theirs"));
    Promise.reject("theirs, with no stack");
    setTimeout(() => { throw new Error("theirs"); });
    setTimeout(() => setTimeout(done));
});
misbehave();
throw new Error("theirs");
"""


@pytest.fixture
def hosted(open_page, bundle, site):
    """Opens the page with a host's script before a piece of its text."""

    def open_(before_text, answer, prepare=lambda page: None, index=bundle / "index.html"):
        start, text, end = index.read_text("utf-8").rpartition(before_text)
        body = start + TAG + text + end

        def before(page):
            page.route(
                f"{site}?*", lambda route: route.fulfill(body=body, content_type="text/html")
            )
            page.route("**/htmlgame.js", answer)
            prepare(page)

        page = open_page(GAME, wait=False, allow_errors=True, before=before)
        page.wait_for_function("window.tetraglow !== undefined")
        return page

    return open_


@pytest.mark.parametrize(
    "answer",
    [lambda route: route.abort(), lambda route: route.fulfill(body="cut sho(")],
    ids=["blocked", "cut-short"],
)
def test_one_that_does_not_load(hosted, answer):
    page = hosted("</body>", answer)
    page.evaluate(READY)
    drop_one_piece(page)


def test_one_that_stalls_ahead_of_ours_and_comes_late(hosted):
    held, errors = [], []
    page = hosted(
        "</head>",
        lambda route: held.append(route),
        lambda page: page.on("pageerror", lambda error: errors.append(error)),
    )
    page.evaluate(READY)
    held[0].fulfill(body="")
    page.wait_for_load_state("load")
    assert not errors, "our scripts must not run a second time"
    drop_one_piece(page)


def test_behind_one_that_stalls_our_own_stall_is_named_alone(hosted):
    held = []

    def prepare(page):
        page.clock.install()
        page.route("**/loader.js", lambda route: held.append(route))

    page = hosted("</head>", lambda route: held.append(route), prepare)
    page.wait_for_function("document.readyState !== 'loading'")
    page.clock.run_for(25_000)
    expect_failure(page, "The download of boot/loader.js has stalled", "Retry")
    for route in held:
        route.abort()


def test_behind_one_that_is_blocked_our_missing_script_is_named(hosted):
    def prepare(page):
        page.route("**/loader.js", lambda route: route.fulfill(status=404))

    page = hosted("</head>", lambda route: route.abort(), prepare)
    expect_failure(page, "boot/loader.js is missing", "Retry")


@pytest.mark.parametrize("single_file", [False, True])
def test_its_errors_are_ignored_and_ours_are_not(hosted, bundle, tmp_path, single_file):
    index = bundle / "index.html"
    if single_file:
        portable.write_page(bundle, index := tmp_path / "index.html")
    page = hosted("</head>", lambda route: route.fulfill(body=FAULTS), index=index)
    page.evaluate(READY)
    page.evaluate("misbehave()")
    drop_one_piece(page)
    assert page.locator("#overlay").is_hidden()

    page.evaluate("void setTimeout(parentOf)")
    expect_failure(page, "Something went wrong", "Reload")
