"""Lessons, the daily game and challenges, in the page."""

from datetime import UTC, datetime

from tests.browser.watching import centre, click, item_box, player, press, state, until

CLIPBOARD = ["clipboard-read", "clipboard-write"]
SHARE_SHEET = "navigator.share = async (data) => void (window.shared = data.text);"


def top_out(page):
    while state(page)["status"] == "playing":
        press(page, "Space")
    until(page, "s.menu.ready")


def test_a_lesson_is_passed_by_keys_and_is_still_passed_after_a_reload(open_page):
    page = open_page("lesson=hold")
    press(page, "c" + " ArrowRight" * 3 + " Space")
    until(page, "s.menu?.title === 'PASSED'")
    page.reload()
    until(page, "s.caption?.title === 'Hold a piece'")
    page.go_back()
    until(page, "s.menu?.note === '1 of 42 passed'")


def test_the_daily_game_goes_by_the_phones_own_date_and_to_its_share_sheet(open_page):
    page = open_page(
        "daily",
        init_script=SHARE_SHEET,
        before=lambda page: page.clock.set_system_time(datetime(2027, 1, 4, 20, tzinfo=UTC)),
        timezone_id="Pacific/Auckland",
        viewport={"width": 390, "height": 844},
        has_touch=True,
        is_mobile=True,
    )
    assert state(page)["hud"]["title"] == "Daily 5 Jan"
    top_out(page)
    page.touchscreen.tap(*centre(item_box(page, "Share result")))
    page.wait_for_function("window.shared?.endsWith('/?daily=2027-01-05')")


def test_a_challenge_goes_from_one_browser_to_another(open_page):
    sender = open_page("mode=classic&seed=3&queue=I&field=XXX4XXX", permissions=CLIPBOARD)
    top_out(sender)
    click(sender, "Challenge a friend")
    sender.keyboard.type("jo")
    until(sender, "s.menu.items[0].value === 'From JO'")
    sender.keyboard.press("Enter")
    until(sender, "s.message.includes('copied')")
    link = sender.evaluate("navigator.clipboard.readText()").split()[-1]
    friend = open_page(url=link)
    until(friend, "s.menu.headline === `Beat JO's 100`")
    press(friend, "Enter")
    until(friend, "s.hud?.rows.some(([label]) => label === 'Behind')")
    assert player(friend)["piece"]["kind"] == "I"
