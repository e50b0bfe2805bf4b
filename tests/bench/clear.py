"""Frame times through four-line clears in a nearly full neon well at 1920x1080."""

from statistics import median

from tests.browser.standalone import built_game
from tests.browser.watching import frames, player

FRAME_MS = 1000 / 60
TIMED_FRAMES = """(() => {
    const real = window.requestAnimationFrame.bind(window);
    window.spent = [];
    window.requestAnimationFrame = (callback) => real((now) => {
        const start = performance.now();
        callback(now);
        if (callback.name === "frame") spent.push([now, performance.now() - start]);
    });
})()"""


def nearly_full():
    rows = ["".join("IOTSZJL"[(x // 2 + y * 3) % 7] for x in range(9)) + "." for y in range(18)]
    return ",".join(rows)


def measure(open_game, warm_frames):
    query = f"mode=tetraglow&queue=IIII&field={nearly_full()}"
    page = open_game(query, (1920, 1080), TIMED_FRAMES)
    for key in ["x"] + ["ArrowRight"] * 4:
        page.keyboard.press(key)
        frames(page, 2)
    frames(page, warm_frames)
    page.evaluate("spent.length = 0")
    page.keyboard.press("Space")
    frames(page, 90)
    spent = page.evaluate("spent")
    assert player(page)["lines"] == 4
    page.close()
    missed = round((spent[-1][0] - spent[0][0]) / FRAME_MS) + 1 - len(spent)
    return max(work for _, work in spent), median(work for _, work in spent[:36]), missed


def main():
    with built_game() as open_game:
        for name, warm_frames in (("4 s into the game", 240), ("0.5 s into the game", 20)):
            worst, usual, missed = zip(
                *(measure(open_game, warm_frames) for _ in range(5)), strict=True
            )
            print(
                f"Four-line clear {name}, medians of 5: worst frame {median(worst) / FRAME_MS:.2f} "
                f"of a frame, usual {median(usual) / FRAME_MS:.2f}, {median(missed)} frames missed"
            )


if __name__ == "__main__":
    main()
