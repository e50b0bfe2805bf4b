"""Whether a key's pixels are put on the canvas in the first frame after its event."""

import random
import time

from tests.bench import report

PRESSES = 400
WATCH = """(() => {
    const request = window.requestAnimationFrame.bind(window);
    let frame = 0, waiting = [];
    window.results = [];
    window.requestAnimationFrame = (callback) => request((now) => callback((frame = now)));
    addEventListener("keydown", () => {
        const press = {};
        request((now) => (press.next = now));
        results.push(press);
        waiting.push(press);
    }, true);
    const put = CanvasRenderingContext2D.prototype.putImageData;
    CanvasRenderingContext2D.prototype.putImageData = function (...given) {
        for (const press of waiting.splice(0)) press.shown = frame;
        put.apply(this, given);
    };
})()"""


def run(chromium):
    # Pieces fall slowly here, so the first pixels after a key are nearly always its own.
    page = chromium.game("mode=tetraglow&view=neon&queue=TT", init_script=WATCH)
    dice = random.Random(1)
    for count in range(PRESSES):
        time.sleep(dice.uniform(0.05, 0.1))
        page.keyboard.press(("ArrowLeft", "x", "ArrowRight", "z")[count % 4])
    page.wait_for_function("results.at(-1).shown")
    share = page.evaluate("results.filter((p) => p.shown === p.next).length") / PRESSES
    report(
        "Key to pixels", f"the very next frame for {share:.1%} of {PRESSES}", "99%", share >= 0.99
    )
    page.close()
