"""A slowed phone's first moments, against the last release and react-tetris in the same run."""

import gzip
import io
import os
from functools import cache, partial
from pathlib import Path

from tests.bench import frames, interleaved, peers, release, report
from tests.bench.start import KEPT_OFFLINE, READY_AT
from tests.browser.standalone import SITE
from tests.servers import PlainHandler, static_server

ROUNDS = int(os.environ.get("BENCH_ROUNDS", "5"))
PHONE = {"size": (390, 844), "device_scale_factor": 3, "has_touch": True}
LINE = {"offline": False, "latency": 20, "downloadThroughput": 10e6 / 8, "uploadThroughput": -1}
# The first frame in which there is something to press.
WATCH = """window.pressable = new Promise((done) => requestAnimationFrame(function look() {
    if (window.peer || window.earlyHome) requestAnimationFrame(() => done(performance.now()));
    else requestAnimationFrame(look);
}))"""


@cache
def gzipped(path):
    return gzip.compress(path.read_bytes(), 6)


class Compressing(PlainHandler):
    """As a static host does."""

    def send_head(self):
        path = Path(self.translate_path(self.path))
        path = path / "index.html" if path.is_dir() else path
        if not path.is_file():
            return super().send_head()
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(gzipped(path))))
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        return io.BytesIO(gzipped(path))


def visit(chromium, url, moment, returning=False):
    with chromium.blank(init_script=WATCH, **PHONE) as page:
        if returning:
            page.goto(url)
            page.evaluate(READY_AT)
            page.evaluate(KEPT_OFFLINE)
            page.wait_for_timeout(2000)
            page.goto("about:blank")
        devtools = page.context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", LINE)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.goto(url, wait_until="domcontentloaded")
        return page.evaluate(moment)


def starts(chromium):
    with (
        static_server(SITE, Compressing) as now,
        static_server(release.site(), Compressing) as old,
        static_server(peers.react_tetris(), Compressing) as react,
    ):
        at = partial(partial, visit, chromium)
        ms = interleaved(
            ROUNDS,
            home=at(now, "pressable"),
            react=at(react, "pressable"),
            first=at(now, READY_AT),
            old_first=at(old, READY_AT),
            later=at(now, READY_AT, True),
            old_later=at(old, READY_AT, True),
        )
    for what, ours, theirs, most in [
        ("A home that takes a choice, against react-tetris playable", "home", "react", 2),
        (f"First visit to playable, against {release.COMMIT}", "first", "old_first", 0.7),
        (f"Return visit to playable, against {release.COMMIT}", "later", "old_later", 0.5),
    ]:
        ratio = ms[ours] / ms[theirs]
        figure = f"{ratio:.2f} times ({ms[ours]:.0f} and {ms[theirs]:.0f} ms)"
        report(what, figure, f"at most {most}", ratio <= most)


def missed(chromium):
    """At two pieces a second, from the first frame of play."""
    query = "mode=tetraglow&players=computer&strength=expert&pace=120"
    with static_server(release.site()) as old:
        shares, widths = {chromium.url: 0, old: 0}, {}
        for seed in range(frames.ROUNDS):
            for url in shares:
                with frames.slowed(chromium, 4, PHONE) as page:
                    page.goto(f"{url}?{query}&seed={seed}")
                    page.evaluate("tetraglow.ready")
                    shares[url] += frames.missed(page, frames.SECONDS) / frames.ROUNDS
                    state, widths[url] = page.evaluate("[tetraglow.state(), canvas.width]")
                    assert state["players"][0]["pieces"] >= 1.7 * frames.SECONDS
    now, before = (f"{shares[url]:.1%} at density {widths[url] / 390:.1f}" for url in shares)
    met = shares[chromium.url] <= 0.03 and widths[chromium.url] >= 2 * 390
    report("Frames missed on the slowed phone", f"{now}; {release.COMMIT}, {before}", "3%", met)
