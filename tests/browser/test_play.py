"""The built page, played with real keys and a real mouse."""

import random

import game
from tests.browser.watching import (
    HELD_FRAMES,
    cell_colour,
    centre,
    click,
    differs,
    frames,
    picture,
    player,
    press,
    state,
    until,
)
from tests.servers import static_server


def is_dark(colour):
    return max(colour) < 70


def columns(page):
    return sorted({x for x, _ in player(page)["piece"]["cells"]})


def test_a_whole_game_of_classic(open_page):
    page = open_page("mode=classic&seed=7&queue=TI&field=XXXXXX....", reduced_motion="reduce")
    press(page, "ArrowLeft ArrowLeft")
    assert columns(page) == [1, 2, 3]
    press(page, "ArrowUp")
    assert columns(page) == [2, 3]
    left, top, width, height = state(page)["boxes"]["well"]
    tray = (left + width + 20, top, 120, height / 2)
    previews, upcoming = picture(page, tray), player(page)["next"]
    assert is_dark(cell_colour(page, 2, 2))
    press(page, "Space")
    red, green, blue = cell_colour(page, 2, 2)
    assert blue > 180 > red > 120 > green
    assert player(page)["next"][:6] == upcoming[1:]
    assert differs(previews, picture(page, tray))

    assert not is_dark(cell_colour(page, 0, 0))
    press(page, "ArrowRight ArrowRight ArrowRight Space")
    assert (player(page)["lines"], player(page)["score"]) == (1, 100)
    frames(page, 60)
    assert is_dark(cell_colour(page, 0, 0))

    playing = picture(page)
    page.mouse.click(*centre(state(page)["boxes"]["pause"]))
    until(page, "s.paused")
    frozen, tick = picture(page), state(page)["tick"]
    frames(page, 70)
    assert differs(playing, frozen)
    assert not differs(frozen, picture(page))
    assert state(page)["tick"] == tick
    press(page, "p")

    while state(page)["status"] == "playing":
        press(page, "Space")
    assert state(page)["menu"]["title"] == "GAME OVER — Press R to restart"
    page.mouse.click(*centre(state(page)["boxes"]["restart"]))
    until(page, "s.status === 'playing' && p.score === 0 && p.pieces === 0")
    assert is_dark(cell_colour(page, 4, 10))


def test_one_key_starts_play_and_the_best_score_survives_a_reload(open_page):
    page = open_page()
    assert state(page)["screen"] == "menu"
    press(page, "Enter Space Escape")
    score = player(page)["score"]
    assert (state(page)["mode"], score > 0) == ("tetraglow", True)
    click(page, "Main menu")
    page.wait_for_function("history.state.tetraglow === 0")
    page.reload()
    page.evaluate("tetraglow.ready")
    unfinished, card = (item["value"] for item in state(page)["menu"]["items"][:2])
    assert (unfinished.partition(" in ")[0], card) == (f"Score {score}", f"Best {score}")
    click(page, "Classic")
    assert state(page)["mode"] == "classic"


def test_the_browser_and_native_python_agree_on_the_checksum(open_page):
    page = open_page("mode=tetraglow&seed=11", init_script=HELD_FRAMES)
    page.evaluate("holdFrames()")
    press_on = {"ArrowLeft": 1, "ArrowRight": 2, "ArrowDown": 4, "Space": 8, "x": 16, "c": 128}
    page.keyboard.press("r")
    page.evaluate("runFrames(1)")
    native = game.new_game("tetraglow", seed=11)
    dice = random.Random(5)
    for _ in range(40):
        key, ticks = dice.choice(list(press_on)), dice.randint(3, 16)
        page.keyboard.down(key)
        page.evaluate(f"runFrames({ticks})")
        page.keyboard.up(key)
        page.evaluate("runFrames(1)")
        for mask in [press_on[key]] * ticks + [0]:
            native.step(mask)
    assert native.players[0].pieces >= 3
    assert (state(page)["tick"], state(page)["checksum"]) == (native.tick, native.checksum())


def test_keys_go_by_position_and_the_browser_keeps_its_own(open_page):
    page = open_page("mode=tetraglow&queue=T")
    page.evaluate("""() => {
        window.taken = {};
        addEventListener("keydown", (event) => {
            taken[event.code] = event.defaultPrevented;
            event.preventDefault();
        });
    }""")
    before = player(page)["piece"]["kind"], columns(page)
    press(page, "Control+r Control+z F5 Tab Alt+ArrowLeft")
    assert not any(page.evaluate("Object.values(taken)"))
    assert (player(page)["piece"]["kind"], columns(page)) == before

    devtools = page.context.new_cdp_session(page)
    for kind in ("keyDown", "keyUp"):  # A German keyboard with Caps Lock on.
        devtools.send("Input.dispatchKeyEvent", {"type": kind, "code": "KeyZ", "key": "Y"})
    frames(page, 3)
    assert columns(page) == [3, 4]
    assert "Y/X rotate" in state(page)["hud"]["hint"]

    page.keyboard.down("Space")
    for _ in range(3):  # The system's key repeat.
        frames(page, 5)
        page.keyboard.down("Space")
    frames(page, 3)
    assert (player(page)["pieces"], page.evaluate("taken.Space")) == (1, True)


def test_the_canvas_follows_the_window_at_full_density(open_page):
    page = open_page("mode=classic", device_scale_factor=2)
    assert page.evaluate("[canvas.width, canvas.height]") == [2560, 1440]
    page.set_viewport_size({"width": 500, "height": 800})
    page.wait_for_function("canvas.width === 1000 && canvas.height === 1600")
    left, top, width, height = state(page)["boxes"]["well"]
    assert 0 < left < left + width < 500
    assert 600 < height < top + height < 800


def test_in_an_iframe_focus_comes_and_goes_and_the_page_does_not_scroll(open_page, site, tmp_path):
    (tmp_path / "index.html").write_text(
        '<!doctype html><link rel="icon" href="data:,"><body style="height: 3000px">'
        f'<iframe src="{site}?mode=classic&queue=O" width="800" height="500"></iframe>'
    )
    with static_server(tmp_path) as url:
        page = open_page(url=url, wait=False, also_from=site)
        frame = page.wait_for_selector("iframe").content_frame()
        frame.wait_for_function("window.tetraglow?.state().screen === 'play'")
        page.mouse.click(60, 480)
        page.keyboard.down("ArrowLeft")
        until(frame, "p.piece.cells[0][0] < 4")
        page.mouse.click(1100, 600)
        until(frame, "s.paused")
        page.keyboard.up("ArrowLeft")
        page.mouse.click(60, 480)
        press(page, "p ArrowRight")
        where = columns(frame)
        frames(page, 30)
        assert columns(frame) == where != [0, 1]
        press(page, "ArrowDown Space")
        until(frame, "p.pieces === 1")
        assert page.evaluate("scrollY") == 0
