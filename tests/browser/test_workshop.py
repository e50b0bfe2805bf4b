"""Painting in the built page, with the browser's own mouse and touch events."""

from tests.browser.test_phone import PHONE, UPRIGHT, Fingers, stored
from tests.browser.watching import centre, click, press, state, until


def button(page, name):
    until(page, f"s.boxes['{name}']")
    return centre(state(page)["boxes"][name])


def cell(page, x, y):
    left, top, width, height = state(page)["boxes"]["well"]
    return left + (x + 0.5) * width / 10, top + height - (y + 0.5) * height / 20


def test_a_mouse_paints_a_position_that_outlives_a_reload_and_is_solved(open_page):
    page = open_page("mode=practice&queue=OO")
    page.mouse.click(*button(page, "paint"))
    page.mouse.click(*button(page, "brush J"))
    page.mouse.move(*cell(page, 0, 0))
    page.mouse.down()
    for corner in ((7, 0), (7, 1), (0, 1)):
        page.mouse.move(*cell(page, *corner), steps=2)
    page.mouse.up()
    until(page, "s.field.join() === 'JJJJJJJJ..,JJJJJJJJ..'")
    page.reload()
    page.evaluate("tetraglow.ready")
    until(page, "s.paused && s.field.length === 2")
    click(page, "Find a perfect clear")
    until(page, "s.caption.title === 'Perfect clear: piece 1 of 1'")
    press(page, "ArrowRight ArrowRight ArrowRight ArrowRight Space")
    until(page, "s.caption.title === 'Perfect clear!'")


def test_a_finger_paints_and_undo_and_hint_are_one_tap(open_page):
    page = open_page("mode=practice&view=flat", init_script=stored(), viewport=UPRIGHT, **PHONE)
    fingers = Fingers(page)
    fingers.stroke(*button(page, "paint"))
    (x, y), (far, _) = cell(page, 0, 0), cell(page, 8, 0)
    fingers.stroke(x, y, far - x)
    fingers.stroke(*cell(page, 3, 0))
    until(page, "s.field.join() === '###.#####.'")
    fingers.stroke(*button(page, "done"))
    fingers.stroke(*button(page, "undo"))
    until(page, "s.field.join() === '#########.'")
    fingers.stroke(*button(page, "suggest"))
    until(page, "s.caption.keys.includes('Flick down')")
