"""A language in the page: from its first words, offline, in one file, and typed in a real field."""

import shutil

import pytest
from playwright.sync_api import expect

from game.language import compiling
from tests.browser.conftest import READY
from tests.browser.offline import KEPT
from tests.browser.watching import click, state, until
from tests.language.samples import write_catalogues
from tests.servers import static_server
from web import runtime
from web.build import portable
from web.build.pages import early_home
from web.build.pages.markup import manifest_of, with_manifest
from web.build.shrink import trim
from web.languages import site as languages

SNAPSHOT = """async () => {
    const name = (await caches.keys()).find((name) => name.includes("memory"));
    return Boolean(name && (await (await caches.open(name)).keys()).length);
}"""
FIRST_STATE = (
    "addEventListener('DOMContentLoaded', () => (first = tetraglow.ready.then(tetraglow.state)))"
)


def add_languages(site, catalogues):
    shutil.rmtree(site / languages.FOLDER)
    html = (site / "index.html").read_text()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(compiling, "FOLDER", catalogues)
        listed = languages.add(site, early_home.text(), trim.for_translations(runtime.obtain()))
    (site / "index.html").write_text(with_manifest(html, manifest_of(html) | {"languages": listed}))


@pytest.fixture
def folder(bundle, tmp_path):
    """The site, with the sample catalogues in place of the real ones."""
    site = shutil.copytree(bundle, tmp_path / "site")
    add_languages(site, write_catalogues(tmp_path))
    return site


@pytest.fixture
def url(folder):
    with static_server(folder) as address:
        yield address


def test_the_browsers_language_from_the_early_home_to_an_update_and_offline(open_page, url, folder):
    held = []
    page = open_page(
        url=url,
        locale="ja-JP",
        wait=False,
        init_script=FIRST_STATE,
        before=lambda page: page.route("**/*.wasm", lambda route: held.append(route)),
    )
    page.get_by_role("button", name="設定").click()
    assert page.evaluate("document.documentElement.lang") == "ja"
    page.unroute("**/*.wasm")
    page.evaluate(READY)
    until(page, "s.screen == 'settings' && s.language == 'ja'")
    assert page.evaluate(KEPT)
    while not page.evaluate(SNAPSHOT):
        page.wait_for_timeout(100)
    page.reload()
    page.evaluate(READY)
    assert page.evaluate("tetraglow.startedFrom") == "snapshot"
    assert page.evaluate("first")["language"] == "ja"

    # The Lab's page brings an update without starting the game, and so without its language.
    catalogue = folder.parent / "ja.po"
    catalogue.write_text(catalogue.read_text().replace("言語", "ことば"))
    add_languages(folder, folder.parent)
    page.evaluate("navigator.serviceWorker.controller.postMessage('lab')")
    version = manifest_of((folder / "index.html").read_text())["languages"]["versions"]["ja"]
    is_kept = "async (it) => (await (await caches.match('./')).text()).includes(it)"
    while not page.evaluate(is_kept, version):
        page.wait_for_timeout(100)
    shutil.rmtree(folder / languages.FOLDER)
    page.context.set_offline(True)
    page.reload()
    page.evaluate(READY)
    until(page, "s.menu?.items.some((item) => item.label == 'ことば')")


def test_english_fetches_letters_only_when_they_are_typed(open_page, url):
    asked = []
    page = open_page(
        "mode=custom&width=6",
        url=url,
        before=lambda page: page.on("request", lambda request: asked.append(request.url)),
    )
    page.keyboard.press("p")
    page.get_by_text("Keep these rules").dispatch_event("click")
    field = page.get_by_role("textbox", name="Name")
    expect(field).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.locator("#canvas")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(field).to_be_focused()
    assert not [each for each in asked if "/languages/" in each]

    page.keyboard.type("a b!")
    expect(field).to_have_value("a b")
    input_method = page.context.new_cdp_session(page)
    input_method.send(
        "Input.imeSetComposition", {"text": "やま", "selectionStart": 2, "selectionEnd": 2}
    )
    expect(field).to_have_value("a bやま")
    with page.expect_response("**/languages/*-jp-*.zip"):
        input_method.send("Input.insertText", {"text": "山"})
    page.keyboard.press("Enter")
    until(page, "s.message == 'Kept as a b山.'")
    expect(field).to_have_count(0)
    expect(page.locator("#canvas")).to_be_focused()


def test_a_pack_that_fails_leaves_english_and_can_be_chosen_again(open_page, url):
    page = open_page(
        "lang=ru&screen=language",
        url=url,
        service_workers="block",
        before=lambda page: page.route("**/*-ru.zip", lambda route: route.fulfill(body="<html>")),
    )
    until(page, "s.screen == 'language' && s.message.includes('(ru) could not be loaded')")
    assert (state(page)["language"], page.evaluate("document.documentElement.lang")) == ("en", "en")
    page.unroute("**/*-ru.zip")
    click(page, "Русский")
    until(page, "s.menu.title == 'Язык' && document.documentElement.lang == 'ru'")


def test_a_failure_to_load_is_told_in_the_language(open_page, url, folder):
    next(folder.glob("*/*.wasm")).unlink()
    page = open_page("lang=ru", url=url, wait=False, allow_errors=True)
    expect(page.locator("#again")).to_have_text("Повторить")


def test_the_single_file_has_the_languages(open_page, folder):
    portable.write_page(folder, alone := folder.parent / "index.html")
    page = open_page("lang=ko&screen=language", url=alone.as_uri(), offline=True)
    until(page, "s.menu?.title == '언어'")
    click(page, "中文 (简体)")
    until(page, "s.menu.title == '语言'")
    assert state(page)["message"] == ""
