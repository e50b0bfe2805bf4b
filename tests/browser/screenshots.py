"""`make screenshots`: the built page, played with real keys, frame by frame."""

import shutil

from game.match.replay import formats
from tests.browser.standalone import ROOT, built_game
from tests.browser.watching import HELD_FRAMES, state
from tests.coach.games import by_bot
from tests.tour import walk

FOLDER = ROOT / "build/screenshots"
TOUR_SIZES = {(320, 568): 2, (844, 390): 3, (1920, 1080): 1}
STACK = "..LLI.....,J.LSI.Z...,J.LSIZZOO.,JJSSIZTOO.,OOSZZLLTT.,OOZZLSSTJ.,IIIILLJJJ."
# Fonts and stored games arrive only between tasks, so the frames are not all run in one.
SETTLE = """async () => {
    for (let turn = 0; turn < 22; turn++) {
        runFrames(10);
        await new Promise((resolve) => setTimeout(resolve, 20));
    }
}"""


def play(page, keys, frames=6):
    for key in keys.split():
        page.keyboard.press(key)
        page.evaluate(f"runFrames({frames})")


def tour(open_game, size, density):
    """Every screen at one size, with hints for touch if it is a phone's."""
    page = open_game("", size, HELD_FRAMES, device_scale_factor=density, has_touch=True)
    page.evaluate("holdFrames()")

    def labels():
        return [item["label"] for item in state(page)["menu"]["items"]]

    def choose(label):
        if label not in labels():
            page.evaluate(SETTLE)
        index = labels().index(label)
        page.evaluate(f"document.getElementById('item-{index}').click(); runFrames(3)")

    def top_out():
        while state(page)["status"] == "playing":
            play(page, "Space", 12)

    for name in walk(choose, lambda key: play(page, key), top_out):
        if max(size) < 1000:
            page.touchscreen.tap(1, size[1] / 2)
        page.evaluate(SETTLE)
        page.screenshot(path=FOLDER / f"{size[0]}x{size[1]}/{name}.png")
    page.close()


def reviewable():
    return formats.read(by_bot("marathon", 3, 70, plant_every=16)[0]).to_link("")


def main():
    FOLDER.mkdir(parents=True, exist_ok=True)
    with built_game() as chromium:
        open_game = chromium.game

        def start(query):
            page = open_game(query, init_script=HELD_FRAMES, device_scale_factor=1.5)
            page.evaluate("holdFrames()")
            return page

        def save(page, name):
            page.screenshot(path=FOLDER / f"{name}.png")

        save(start(""), "menu")
        save(start("mode=tetraglow&seed=7"), "empty")
        page = start(f"mode=classic&seed=7&field={STACK}")
        play(page, "c" + " ArrowDown" * 4)
        save(page, "classic")

        page = start(f"mode=tetraglow&seed=7&level=5&queue=ZOTILSOJ&field={STACK}")
        play(page, "c" + " ArrowLeft" * 4 + " Space x x" + " ArrowRight" * 3 + " ArrowDown" * 5)
        save(page, "mid-game")
        play(page, "Space x" + " ArrowRight" * 4, 12)
        play(page, "Space", 8)
        save(page, "clear")
        play(page, "p")
        save(page, "pause")
        play(page, "p")
        while state(page)["status"] == "playing":
            play(page, "Space")
        page.evaluate("runFrames(24)")
        save(page, "game-over")
        page = start(reviewable())
        play(page, "c")
        page.evaluate("runFrames(20)")
        while "Accuracy" not in dict(state(page)["hud"]["rows"]):
            page.evaluate("runFrames(20)")
        play(page, "ArrowRight ArrowRight", 400)
        save(page, "review")
        for size, density in TOUR_SIZES.items():
            tour(open_game, size, density)
    shutil.copy(FOLDER / "mid-game.png", ROOT / "docs/tetraglow.png")
    shutil.copy(FOLDER / "review.png", ROOT / "docs/review.png")
    print(f"Wrote {FOLDER} and the pictures in docs")


if __name__ == "__main__":
    main()
