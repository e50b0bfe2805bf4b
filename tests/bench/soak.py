"""`make soak`: twenty minutes of bot play in one page, then a million random events in another."""

import json
import os
import sys
import time
from itertools import count
from statistics import mean

from game.match.replay import formats
from game.modes import CATALOGUE
from game.net.invites import PeerDescription
from game.screens.routes import To
from tests.bench import report
from tests.browser.standalone import REACH_PYTHON, built_game
from tests.browser.watching import HELD_FRAMES, state
from tests.coach.games import by_bot
from tests.peering import SDP

MINUTES = float(os.environ.get("SOAK_MINUTES", "20"))
EVENTS = int(os.environ.get("SOAK_EVENTS", "1000000"))
MODES = ["tetraglow", "classic", "doubles", "marathon", "sprint", "ultra", "dig", "versus"]
SIZES = [(1280, 720), (390, 844), (1920, 1080), (844, 390)]
ROUNDS = 4  # Of all the modes. The first two are the warm-up.
MOST_GROWTH = 0.05
HEAP, HEAP_STEP = "WebAssembly heap", 0.21

FIND_APP = """
import gc, sys
from game.app import App
from game.app.game_links import from_query, parameters
from game.match.replay import formats
from game.screens import routes
from game.screens.routes import To, Play
app = next(thing for thing in gc.get_objects() if isinstance(thing, App))
"""
# Each batch of events begins at one of these, since chance alone seldom gets far from home.
STARTS = [
    *(f"app.ui.open(To.{place.name})" for place in To if place is not To.HOME),
    "app.ui.open(routes.Handling())",
    *(f"app.ui.replace(Play(from_query(parameters('mode={mode}'))))" for mode in CATALOGUE),
    "app.ui.replace(Play(from_query(parameters('daily'))))",
    "app.ui.open(routes.Lessons())",
    "app.ui.open(routes.Lesson('move'))",
    "app.ui.open(routes.Calendar(20800))",
    "app.ui.open(routes.Lobby())",
    "app.links.take_text(INVITE)",
    "app.links.take_text(INVITE.replace('invite', 'reply'))",
    "app.links.take_text(REPLAY)",
    "app.links.take_text(REPLAY.replace('#replay', '#beat'))",
    "app.ui.open(routes.Review(formats.read(REPLAY), 0))",
]
RESET_SETTINGS = """
settings = app.services.saves.settings
settings.update(dict.fromkeys(settings.values))
"""
# It gives an address and never connects, so the steps to a direct line are reached with no network.
NO_PEER = f"""RTCPeerConnection = class {{
    localDescription = {{ sdp: {json.dumps(SDP.format(user="soak"))} }};
    createDataChannel = () => ({{ close() {{}} }});
    setLocalDescription = async () => this.onicecandidate({{}});
    setRemoteDescription = async () => {{}};
    addIceCandidate = async () => {{}};
    close() {{}}
}};"""
# The heap itself only grows, a fifth at a time, to hold the greatest moment that chance has made.
IN_USE = """() => {
    const module = pyodide._module, c = module.LDSO.loadedLibsByName.__main__.exports;
    const report = c.malloc(40);
    c.mallinfo(report);
    const bytes = module.HEAPU32[report / 4 + 7];
    c.free(report);
    return bytes;
}"""
RANDOM_EVENTS = """([seed, count]) => {
    const roll = (sides) => (seed = (seed * 48271) % 2147483647) % sides;
    const one = (words) => (words = words.split(" "))[roll(words.length)];
    const KEYS = "ArrowLeft ArrowRight ArrowUp ArrowDown ArrowDown ArrowDown Space Space Space " +
        "Space Enter Enter Enter Escape KeyZ KeyX KeyC KeyA KeyW KeyS KeyD KeyG KeyP KeyU KeyY " +
        "KeyH KeyT Comma Period Digit5 KeyM";
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
    window.pad ??= { id: "Soak", index: 0, mapping: "standard", axes: [0, 0], buttons };
    navigator.getGamepads = () => [window.unplugged ? null : pad];
    navigation.onnavigate = (it) => it.destination.url.endsWith("lab.html") && it.preventDefault();
    const seen = new Set();
    for (let sent = 0; sent < count; sent += 2) {
        const kind = roll(100);
        if (kind < 60) {
            const code = roll(300) ? one(KEYS) : one("KeyV KeyR");
            for (const type of ["keydown", roll(9) ? "keyup" : "keydown"]) {
                dispatchEvent(new KeyboardEvent(type, { code, key: code.at(-1) }));
            }
        } else if (kind < 85) {
            const spot = { clientX: 140 + roll(360), clientY: roll(480), pointerId: roll(2) };
            const pointerType = roll(20) ? "mouse" : "touch";
            for (const type of [one("down down move"), one("up up cancel")]) {
                const details = { ...spot, pointerType, bubbles: true };
                canvas.dispatchEvent(new PointerEvent(`pointer${type}`, details));
            }
        } else if (kind < 98) {
            const button = pad.buttons[roll(17)];
            button.pressed = !button.pressed;
            pad.axes[roll(2)] = roll(4) ? 0 : roll(3) - 1;
            window.unplugged = !roll(40);
            dispatchEvent(new Event("gamepadconnected"));
        } else {
            for (const type of [one("blur pagehide"), "pageshow"]) dispatchEvent(new Event(type));
        }
        runFrames(1 + roll(3));
        if (sent % 50 === 0) seen.add(tetraglow.state().screen);
    }
    return [...seen];
}"""


def watched(chromium, size, init_script, errors):
    page = chromium.game("", size, REACH_PYTHON + init_script)
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda line: line.type == "error" and errors.append(line.text))
    page.evaluate("python", FIND_APP)
    return page


def check_alive(page):
    assert page.is_hidden("#failure"), page.text_content("#details")


def memory(page):
    devtools = page.context.new_cdp_session(page)
    page.evaluate("python", "gc.collect()")
    devtools.send("HeapProfiler.collectGarbage")
    return {
        HEAP: page.evaluate("pyodide._module.HEAP8.length"),
        "WebAssembly bytes in use": page.evaluate(IN_USE),
        "Python objects": page.evaluate("python", "len(gc.get_objects()) + gc.get_freeze_count()"),
        "JavaScript heap": devtools.send("Runtime.getHeapUsage")["usedSize"],
        "JavaScript proxies": page.evaluate("pyodide._module._hiwire_num_refs()"),
    }


def report_memory(when, before, after):
    flat = True
    for name, start in before.items():
        growth, most = after[name] / start - 1, HEAP_STEP if name == HEAP else MOST_GROWTH
        figure = f"{start} to {after[name]}, {growth:+.1%}"
        report(f"{name} {when}", figure, f"under {most:.0%}", growth < most)
        flat &= growth < most
    return flat


def bot_play(chromium, errors):
    page, readings, seeds = watched(chromium, SIZES[0], "", errors), [], count()
    for _ in range(ROUNDS):
        for mode in MODES:
            players = ",".join(["computer"] * (2 if mode in ("doubles", "versus") else 1))
            query = f"mode={mode}&players={players}&strength=expert&seed={next(seeds)}"
            page.evaluate("python", f"app.ui.replace(Play(from_query(parameters('{query}'))))")
            page.evaluate("dispatchEvent(new Event('pageshow'))")
            for width, height in SIZES:
                page.set_viewport_size({"width": width, "height": height})
                for _ in range(2):
                    page.keyboard.press("v" if state(page)["status"] == "playing" else "r")
                    time.sleep(MINUTES * 60 / ROUNDS / len(MODES) / len(SIZES) / 2)
            check_alive(page)
        readings.append(memory(page))
    page.close()
    return report_memory("over the second half of bot play", readings[1], readings[-1])


def go_home(page):
    passed = []
    for _ in range(30):
        now = state(page)
        passed.append(now["screen"])
        labels = [item["label"] for item in now.get("menu", {}).get("items", [])]
        if now["language"] != "en":  # The way home is found by its English labels.
            page.evaluate("python", "app.services.saves.settings['language'] = 'en'")
            page.evaluate("dispatchEvent(new Event('pageshow')); runFrames(2)")
            continue
        if now["screen"] == "menu":
            return
        exits = [
            n for n, label in enumerate(labels) if label.split()[0] in ("Main", "Back", "Leave")
        ]
        if exits:
            page.evaluate(f"runFrames(1); document.getElementById('item-{exits[0]}')?.click()")
        else:
            page.keyboard.press("Escape")
        page.evaluate("runFrames(2)")
    raise AssertionError(f"Stuck on {state(page)}, after: {', '.join(passed)}")


def random_events(chromium, errors):
    page, seen = watched(chromium, (640, 480), f"{HELD_FRAMES};{NO_PEER}", errors), set()
    page.on("filechooser", lambda chooser: None)
    page.evaluate("holdFrames()")
    invite = (
        "#invite=" + PeerDescription.from_sdp("AAECAwQF", "BgcI", SDP.format(user="host")).token()
    )
    replay = formats.read(by_bot("sprint", 3, 200)[0]).to_link("")
    page.evaluate("python", f"INVITE, REPLAY = {invite!r}, {replay!r}")
    batches = EVENTS // 500 // 2 - len(STARTS)  # In each half, before its readings.
    assert batches >= 0, "Too few events to compare two halves."

    def send(batch):
        page.evaluate("python", STARTS[batch % len(STARTS)])
        seen.update(page.evaluate(RANDOM_EVENTS, [batch * 7919 + 1, 500]))
        check_alive(page)
        go_home(page)

    means = []
    for first in (len(STARTS), len(STARTS) + batches):
        for batch in range(first, first + batches):
            send(batch)
        # The caches' pictures depend on the screen and on settings such as the text size. So both
        # halves end with the same events on the default settings, with a reading after each start.
        page.evaluate("python", RESET_SETTINGS)
        page.evaluate("dispatchEvent(new Event('pageshow')); runFrames(2)")
        readings = []
        for batch in range(len(STARTS)):
            send(batch)
            readings.append(memory(page))
        means.append({name: round(mean(it[name] for it in readings), 1) for name in readings[0]})
    print(f"{EVENTS} events, always with a way back to the menu, over: {' '.join(sorted(seen))}")
    return report_memory("over the second half of random events", *means)


def main():
    errors = []
    with built_game() as chromium:
        flat = [
            part(chromium, errors)
            for part, size in ((bot_play, MINUTES), (random_events, EVENTS))
            if size
        ]
    report("Errors", errors or "none", "none", not errors)
    sys.exit(0 if all(flat) and not errors else 1)


if __name__ == "__main__":
    main()
