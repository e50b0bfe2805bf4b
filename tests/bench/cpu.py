"""Main-thread time at 1280x720, with ten keys a second and sound on, against react-tetris."""

import time
from functools import partial

from tests.bench import interleaved, peers, report
from tests.servers import static_server

ROUNDS = 5
SECONDS = 10
L, R, TURN = "ArrowLeft", "ArrowRight", "ArrowUp"
# A piece a second: nine shifts and turns, then a drop, to the left, the right and the middle.
PIECES = [
    [TURN, L, L, TURN, L, R, L, L, L, "Space"],
    [R, R, TURN, R, L, R, TURN, R, R, "Space"],
    [L, TURN, R, TURN, R, TURN, L, TURN, TURN, "Space"],
]


def busy_ms_a_frame(page, keys):
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable")

    def metrics():
        return {m["name"]: m["value"] for m in devtools.send("Performance.getMetrics")["metrics"]}

    page.bring_to_front()
    before, start = metrics(), time.monotonic()
    for count in range(SECONDS * 10 if keys else SECONDS * 3):
        time.sleep(max(0, start + count / 10 - time.monotonic()))
        if keys:
            page.keyboard.press(PIECES[count // 10 % 3][count % 10])
    after = metrics()
    busy, passed = (after[name] - before[name] for name in ("TaskDuration", "Timestamp"))
    return busy / passed * 1000 / 60


def ours(page):
    page.keyboard.press("r")
    busy = busy_ms_a_frame(page, keys=True)
    state = page.evaluate("tetraglow.state()")
    assert (state["status"], state["players"][0]["pieces"] >= SECONDS - 1) == ("playing", True)
    page.keyboard.press("p")
    return busy


def theirs(page):
    page.evaluate("peer.restart()")
    busy = busy_ms_a_frame(page, keys=True)
    assert page.evaluate(
        "[peer.state, document.querySelectorAll('[class*=piece-]').length > 40]"
    ) == ["PLAYING", True]
    page.keyboard.press("p")
    return busy


def first_seconds(chromium):
    """Each round is a new page, measured from the moment that it is playable."""

    def in_neon():
        with chromium.game("mode=tetraglow&view=neon") as page:
            return busy_ms_a_frame(page, keys=True)

    def in_react(url):
        with chromium.blank() as page:
            page.goto(url)
            page.wait_for_function("window.peer")
            return busy_ms_a_frame(page, keys=True)

    with static_server(peers.react_tetris()) as url:
        ms = interleaved(ROUNDS, neon=in_neon, react=partial(in_react, url))
    ratio = ms["neon"] / ms["react"]
    figure = f"{ratio:.2f} times react-tetris ({ms['neon']:.2f} and {ms['react']:.2f} ms a frame)"
    report("Main thread in neon, the first 10 s", figure, "at most 1.5", ratio <= 1.5)


def run(chromium):
    with static_server(peers.react_tetris()) as url:
        react = chromium.blank()
        react.goto(url)
        react.wait_for_function("window.peer")
    flat, neon = (chromium.game(f"mode=tetraglow&view={view}") for view in ("flat", "neon"))
    menu = chromium.game()
    plays = {
        "react": partial(theirs, react),
        "flat": partial(ours, flat),
        "neon": partial(ours, neon),
    }
    for warm_up in plays.values():
        warm_up()
    first_seconds(chromium)
    still = {"paused": neon, "on the menu": menu}
    ms = interleaved(
        ROUNDS, **plays, **{n: partial(busy_ms_a_frame, p, False) for n, p in still.items()}
    )
    for view, most in (("flat", 1.5), ("neon", 1)):
        ratio = ms[view] / ms["react"]
        figure = f"{ratio:.2f} times react-tetris ({ms[view]:.2f} and {ms['react']:.2f} ms a frame)"
        report(f"Main thread, {view}", figure, f"at most {most}", ratio <= most)
    for name in still:
        ratio = ms[name] / ms["flat"]
        report(f"Main thread {name}", f"{ratio:.3f} times flat play", "at most 0.25", ratio <= 0.25)
    for page in (react, flat, neon, menu):
        page.close()
