"""The game in an iframe of another origin, and the messages between the two."""

import pytest

from tests.browser.watching import frames, press, state, until
from tests.servers import static_server

HOST = """<!doctype html><link rel="icon" href="data:,"><body style="height: 3000px; margin: 0">
<iframe src="{site}" width="300" height="260" title="One"></iframe>
<iframe src="{site}?mode=classic" width="500" height="400" title="Two"
  sandbox="allow-scripts allow-same-origin"></iframe>
<input id="after">
<script>
after.focus();
window.said = [[], []];
addEventListener("message", ({{ source, data }}) => said[+(source === frames[1])].push(data));
window.tell = (data) => frames[0].postMessage({{ tetraglow: 1, ...data }}, "*");
</script>"""
NO_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""


@pytest.fixture
def host(open_page, site, tmp_path):
    (tmp_path / "index.html").write_text(HOST.format(site=site))
    with static_server(tmp_path) as url:
        page = open_page(url=url, wait=False, also_from=site, init_script=NO_STORAGE)
        page.wait_for_function("window.said?.every((one) => one.some((m) => m.type === 'ready'))")
        yield page


def test_two_games_obey_only_their_parent_and_leave_focus_and_tab_alone(host):
    first, second = host.frames[1:]
    assert host.evaluate("document.activeElement.id") == "after"

    host.evaluate("tell({ type: 'start', mode: 'tetraglow', seed: 7 })")
    until(first, "s.mode === 'tetraglow'")
    second.evaluate("parent.frames[0].postMessage({ tetraglow: 1, type: 'pause' }, '*')")
    refused = {
        "{ tetraglow: 2, type: 'pause' }": "version",
        "{ type: 'records' }": "type must be",
        "{ type: 'start', mode: 'chess' }": "mode must be",
        "{ type: 'start', mode: ['classic'] }": "mode must be a number",
        "{ type: 'mute', muted: 'yes' }": "muted",
        "{ type: 'pause', extra: 1 }": "no field",
    }
    for message, cause in refused.items():
        host.evaluate(f"said[0].length = 0; tell({message})")
        host.wait_for_function(f"said[0].some((m) => m.message?.includes('{cause}'))")
    assert (state(first)["paused"], host.evaluate("document.activeElement.id")) == (False, "after")
    for command, paused in (("pause", "true"), ("resume", "false")):
        host.evaluate(f"tell({{ type: '{command}' }})")
        until(first, f"s.paused === {paused}")

    host.mouse.click(*(first.frame_element().bounding_box()[side] + 150 for side in "xy"))
    while state(first)["status"] == "playing":
        press(host, "Space")
    host.wait_for_function("said[0].at(-1).type === 'gameover'")
    score = state(first)["players"][0]["score"]
    figures = {"tetraglow": 1, "mode": "tetraglow", "score": score, "level": 1, "lines": 0}
    assert host.evaluate("said[0].slice(-2)") == [
        figures | {"type": "score"},
        figures | {"type": "gameover", "status": "lost"},
    ]
    assert state(second)["players"][0]["pieces"] <= 1
    host.evaluate("tell({ type: 'restart' })")
    until(first, "s.status === 'playing'")
    for _ in range(3):
        if host.evaluate("document.activeElement.id") != "after":
            press(host, "Tab")
    assert host.evaluate("[document.activeElement.id, scrollY]") == ["after", 0]


def test_the_example_page_starts_and_mutes_the_game(open_page, site):
    listen = "window.heard = 0; AudioBufferSourceNode.prototype.start = () => heard++"
    page = open_page(url=f"{site}embed.html", wait=False, init_script=listen)
    page.wait_for_function("document.querySelector('output')?.textContent.includes('ready')")
    for label in ("Mute", "Start Classic"):
        page.get_by_role("button", name=label, exact=True).click()
    game = page.frames[1]
    until(game, "s.mode === 'classic'")
    press(page, "Space")
    until(game, "p.pieces === 1")
    assert game.evaluate("[heard, localStorage['tetraglow.settings']]") == [0, None]
    page.get_by_role("button", name="Unmute").click()
    frames(page, 3)
    press(page, "Space")
    game.wait_for_function("heard > 0")
