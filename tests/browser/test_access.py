from tests.browser.packages import npm_install
from tests.browser.watching import frames, picture, press, state, until

FOCUSED = "document.getElementById(canvas.getAttribute('aria-activedescendant')).textContent"
SERIOUS = """async () => (await axe.run()).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`)"""
EVERY_FAULT = """async () => (await axe.run()).violations
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`)"""
TAB_IS_LET_THROUGH = """canvas.dispatchEvent(
    new KeyboardEvent("keydown", { code: "Tab", bubbles: true, cancelable: true }))"""


def test_a_screen_reader_is_told_the_menu_the_score_and_the_state(open_page, tmp_path):
    page = open_page()
    page.add_script_tag(path=npm_install(tmp_path, "axe-core@4.10.3") / "axe-core/axe.min.js")
    press(page, "ArrowDown")
    assert page.evaluate(FOCUSED).startswith("Classic")
    assert page.evaluate(SERIOUS) == []

    page.get_by_role("menuitem", name="TetraGlow").dispatch_event("click")
    until(page, "s.screen === 'play'")
    press(page, "Space")
    score = page.evaluate("tetraglow.state().players[0].score")
    assert page.text_content("#figures") == f"Score {score}, level 1, lines 0"
    assert page.evaluate(SERIOUS) == []

    press(page, "p")
    assert page.get_by_role("status").text_content().startswith("PAUSED")
    assert (page.evaluate(FOCUSED), page.evaluate(SERIOUS)) == ("Resume", [])


def pick(page, name, role="menuitem"):
    page.get_by_role(role, name=name).first.dispatch_event("click")
    frames(page, 2)


def spoken_nodes(page):
    """Chromium's own accessibility tree, by each node's role and name."""
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    heard = (node for node in nodes if not node["ignored"] and "name" in node)
    return {(node["role"]["value"], node["name"]["value"]): node for node in heard}


def test_settings_a_game_its_results_and_its_review_are_worked_by_elements_alone(
    open_page, tmp_path
):
    page = open_page()
    page.add_script_tag(path=npm_install(tmp_path, "axe-core@4.10.3") / "axe-core/axe.min.js")
    pick(page, "Settings")
    nodes = spoken_nodes(page)
    assert nodes["slider", "Sound"]["value"]["value"] == 70
    assert {("spinbutton", "View"), ("button", "View: next"), ("button", "Back")} <= nodes.keys()
    assert page.evaluate(EVERY_FAULT) == []

    sound = page.get_by_role("slider", name="Sound")
    sound.evaluate("(it) => { it.stepDown(); it.dispatchEvent(new Event('input')); }")
    assert (page.text_content("#change"), sound.get_attribute("aria-valuetext")) == (
        "Sound: 60%",
        "60%",
    )
    sound.fill("25")
    assert page.text_content("#change") == "Sound: 25%"
    pick(page, "View: previous", "button")
    assert page.text_content("#change") == "View: Flat"
    assert page.evaluate("document.activeElement.id") == "canvas"
    pick(page, "Back", "button")

    pick(page, "Classic")
    until(page, "s.screen === 'play'")
    pick(page, "Pause", "button")
    assert state(page)["paused"]
    pick(page, "Resume")
    while state(page)["status"] == "playing":
        press(page, "Space")
    pick(page, "Results")
    until(page, "s.screen === 'results'")
    assert "Pieces" in page.text_content("#figures")
    pick(page, "Show: next", "button")
    assert page.text_content("#change").startswith("Show: Pace")
    assert page.evaluate(EVERY_FAULT) == []

    pick(page, "Review")
    until(page, "s.hud?.rows[0][0] === 'Accuracy'")
    pick(page, "Next mistake")
    assert state(page)["caption"]["title"] in page.get_by_role("status").text_content()
    assert page.evaluate(EVERY_FAULT) == []
    pick(page, "Back", "button")
    assert state(page)["screen"] == "results"


def test_tab_contrast_and_the_browsers_font_size_are_followed_live(open_page):
    page = open_page()
    press(page, "Tab Tab Shift+Tab")
    assert page.evaluate(FOCUSED).startswith("Classic")
    press(page, "End ArrowRight")
    assert page.evaluate(TAB_IS_LET_THROUGH)

    def corner():
        frames(page, 4)
        return picture(page, (4, 700, 2, 2)).getpixel((0, 0))

    for on, off in (("contrast", "more"), "no-preference"), (("forced_colors", "active"), "none"):
        assert corner() != (0, 0, 0)
        page.emulate_media(**dict([on]))
        assert corner() == (0, 0, 0)
        page.emulate_media(**{on[0]: off})

    pick(page, "Settings")
    pick(page, "Sight and motion")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 24}})
    until(page, "s.menu.items[0].detail.endsWith('150%')")


def test_a_phone_can_pinch_a_menu_but_not_a_game(open_page):
    page = open_page(viewport={"width": 390, "height": 700}, has_touch=True, is_mobile=True)
    devtools = page.context.new_cdp_session(page)

    def pinch(start, end):
        for step in range(9):
            reach = start + (end - start) * step / 8
            fingers = [{"x": 195 + side * reach, "y": 60, "id": side + 1} for side in (-1, 1)]
            kind = "touchMove" if step else "touchStart"
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
            frames(page, 1)
        devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        frames(page, 4)
        return page.evaluate("visualViewport.scale")

    assert pinch(40, 100) > 1.3
    pick(page, "Classic")
    assert pinch(140, 10) == 1  # A game that was started while zoomed in is no trap.
    assert pinch(40, 100) == 1


def test_the_lab_has_no_serious_fault(open_page, site, tmp_path):
    page = open_page(url=f"{site}lab.html", wait=False)
    page.get_by_text("What a bot can see").click()
    page.add_script_tag(path=npm_install(tmp_path, "axe-core@4.10.3") / "axe-core/axe.min.js")
    # The editor's view is scrolled by the caret of a text box that stands beside it.
    checked = "axe.run({ exclude: ['.CodeMirror-scroll'] }, { iframes: false })"
    assert page.evaluate(SERIOUS.replace("axe.run()", checked)) == []


def test_each_language_is_named_to_a_screen_reader_in_that_language(open_page):
    page = open_page("?screen=language")
    names = ("Follow the device", "Deutsch", "日本語")
    items = (page.get_by_role("menuitem", name=name) for name in names)
    assert [item.get_attribute("lang") for item in items] == ["en", "de", "ja"]
