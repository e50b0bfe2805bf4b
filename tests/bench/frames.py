"""Frames missed in three minutes of bot play in the neon view, against an empty animation loop."""

import os

from tests.bench import FRAME_MS, report

ROUNDS = 3
SECONDS = int(os.environ.get("BENCH_SECONDS", "60"))
# A piece a second, as a fair player manages.
BOT = "mode=tetraglow&players=computer&strength=medium&seed=1"
COUNT = """(seconds) => new Promise((done) => {
    let first = 0, count = 0;
    requestAnimationFrame(function frame(now) {
        first ||= now;
        if (now - first >= seconds * 1000) return done([now - first, count]);
        count++;
        requestAnimationFrame(frame);
    });
})"""
SCREENS = {
    "1920x1080": ({"size": (1920, 1080)}, 1, 0.005),
    "390x844, density 3, CPU slowed 4 times": (
        {"size": (390, 844), "device_scale_factor": 3},
        4,
        0.05,
    ),
}


def missed(page, seconds):
    passed_ms, count = page.evaluate(COUNT, seconds)
    return max(0, 1 - count / round(passed_ms / FRAME_MS))


def run(chromium):
    for name, (options, slowing, most) in SCREENS.items():
        game, empty = chromium.game(BOT, **options), chromium.blank(**options)
        ours = theirs = 0
        for _ in range(ROUNDS):
            for page in (game, empty):
                devtools = page.context.new_cdp_session(page)
                devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowing})
                if page is game:
                    ours += missed(game, SECONDS) / ROUNDS
                    assert game.evaluate("tetraglow.state().status") == "playing"
                else:
                    theirs += missed(empty, SECONDS / 4) / ROUNDS
                devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
                game.keyboard.press("p")
        figure = f"{ours:.2%} against {theirs:.2%}"
        report(f"Frames missed, {name}", figure, f"under {most:.1%} more", ours - theirs < most)
        game.close()
        empty.close()
