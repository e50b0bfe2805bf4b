"""`make screenshots`: the built page, played with real keys, frame by frame."""

import shutil

from tests.browser.standalone import ROOT, built_game
from tests.browser.watching import HELD_FRAMES, state

FOLDER = ROOT / "build/screenshots"
STACK = "..LLI.....,J.LSI.Z...,J.LSIZZOO.,JJSSIZTOO.,OOSZZLLTT.,OOZZLSSTJ.,IIIILLJJJ."


def play(page, keys, frames=6):
    for key in keys.split():
        page.keyboard.press(key)
        page.evaluate(f"runFrames({frames})")


def main():
    FOLDER.mkdir(parents=True, exist_ok=True)
    with built_game() as open_game:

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

        page = start(f"mode=tetraglow&seed=7&level=3&queue=ZOTILSOJ&field={STACK}")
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
    shutil.copy(FOLDER / "mid-game.png", ROOT / "docs/tetraglow.png")
    print(f"Wrote {FOLDER} and docs/tetraglow.png")


if __name__ == "__main__":
    main()
