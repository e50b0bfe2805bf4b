"""Frame times through four-line clears in a nearly full neon well at 1920x1080."""

from statistics import median

from tests.bench import FRAME_MS, report
from tests.browser.watching import frames, player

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


def measure(chromium):
    query = f"mode=tetraglow&queue=IIII&field={nearly_full()}"
    page = chromium.game(query, (1920, 1080), TIMED_FRAMES)
    for key in ["x"] + ["ArrowRight"] * 4:
        page.keyboard.press(key)
        frames(page, 2)
    frames(page, 240)  # No game can reach a four-line clear sooner.
    page.evaluate("spent.length = 0")
    page.keyboard.press("Space")
    frames(page, 34)  # The effects last longer, so the game asks for every one of these frames.
    spent = page.evaluate("spent")
    assert player(page)["lines"] == 4
    page.close()
    missed = round((spent[-1][0] - spent[0][0]) / FRAME_MS) + 1 - len(spent)
    return max(work for _, work in spent), median(work for _, work in spent), missed


def run(chromium):
    worst, usual, missed = map(median, zip(*(measure(chromium) for _ in range(7)), strict=True))
    figure = (
        f"{missed} frames missed; the worst took {worst / FRAME_MS:.2f} of a frame, "
        f"the usual {usual / FRAME_MS:.2f}"
    )
    report("Four lines from a nearly full well, 1920x1080", figure, "none missed", missed == 0)
