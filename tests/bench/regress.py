"""The page against the last release's, in turns: the start, play, and frames missed in Versus."""

import os
from functools import partial
from statistics import mean

from tests.bench import cpu, frames, interleaved, release, report, start
from tests.servers import static_server

ROUNDS = int(os.environ.get("BENCH_ROUNDS", "7"))
NOISE = 1.05
# Two computers, since a seat left idle would lose within seconds.
VERSUS = "mode=versus&players=computer,computer&strength=expert"
VERSUS_SECONDS = {"the first 5 s": 5, "the next 15 s": 15}


def compare(what, figures, unit):
    ratio = figures["now"] / figures["release"]
    figure = f"{ratio:.2f} times ({figures['now']:.4g} and {figures['release']:.4g} {unit})"
    report(f"{what}, against {release.COMMIT}", figure, "no more, give or take 5%", ratio <= NOISE)


def in_play(chromium, url):
    page = chromium.blank()
    page.goto(f"{url}?mode=tetraglow")
    page.evaluate("tetraglow.ready")
    cpu.ours(page)
    return page


def missed_in_versus(chromium, url, screen, seed):
    options, slowing = frames.SCREENS[screen]
    with frames.slowed(chromium, slowing, options) as page:
        page.goto(f"{url}?{VERSUS}&seed={seed}")
        page.evaluate("tetraglow.ready")
        shares = [frames.missed(page, seconds) for seconds in VERSUS_SECONDS.values()]
        assert page.evaluate("tetraglow.state().status") == "playing"
    return shares


def starts(chromium):
    with static_server(release.site()) as old:
        urls = {"now": chromium.url, "release": old}
        for name, visits in (("First", 0), ("Later", 1)):
            times = {key: partial(start.visit, chromium, url, visits) for key, url in urls.items()}
            compare(f"{name} visit to playable", interleaved(ROUNDS, **times), "ms")


def plays(chromium):
    with static_server(release.site()) as old:
        pages = {"now": in_play(chromium, chromium.url), "release": in_play(chromium, old)}
        costs = interleaved(ROUNDS, **{key: partial(cpu.ours, page) for key, page in pages.items()})
        compare("Main thread in neon", costs, "ms a frame")
        for page in pages.values():
            page.close()


def versus(chromium):
    with static_server(release.site()) as old:
        for screen in frames.SCREENS:
            shares = [
                [missed_in_versus(chromium, url, screen, seed) for url in (chromium.url, old)]
                for seed in range(ROUNDS // 2)
            ]
            for part, when in enumerate(VERSUS_SECONDS):
                now, before = (mean(pair[side][part] for pair in shares) for side in (0, 1))
                figure = f"{now:.1%} against {before:.1%} for {release.COMMIT}"
                what = f"Frames missed in Versus, {screen}, {when}"
                report(what, figure, "no more", now <= before + 0.005)
