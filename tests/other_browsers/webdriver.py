"""Just enough of W3C WebDriver to play the game in a browser that Playwright cannot drive."""

import base64
import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from http.client import HTTPConnection

from web.serve import HOST

KEYS = {"Enter": "\ue006", "Escape": "\ue00c", "Space": " ", "ArrowLeft": "\ue012"}
PATIENCE_S = 90
# `s` is the game's state and `p` its first player. A failed start ends the wait with its message.
UNTIL = """const done = arguments[0];
tetraglow.ready.then(function check() {
    const s = tetraglow.state(), p = s.players?.[0];
    const failure = document.getElementById("failure");
    if (!failure.hidden) done({ failure: failure.textContent });
    else if (%s) done(s);
    else requestAnimationFrame(check);
}, (error) => done({ failure: error.message }));"""


def program(name):
    path = shutil.which(name)
    assert path, f"{name} is not installed: run `make browsers`."
    return path


class Room:
    def __init__(self, port, capabilities):
        self.port, self.path = port, "/session"
        wanted = {**capabilities, "timeouts": {"script": PATIENCE_S * 1000 // 2}}
        reply = self.call("", {"capabilities": {"alwaysMatch": wanted}})
        self.path += f"/{reply['sessionId']}"
        self.version = reply["capabilities"]["browserVersion"]

    def call(self, path, body=None, method="POST"):
        connection = HTTPConnection(HOST, self.port, timeout=PATIENCE_S)
        try:
            data = json.dumps(body or {}) if method == "POST" else None
            connection.request(method, self.path + path, data, {"Content-Type": "application/json"})
            response = connection.getresponse()
            value = json.load(response)["value"]
        finally:
            connection.close()
        assert response.status == 200, value
        return value

    def open(self, url):
        self.call("/url", {"url": url})

    def reload(self):
        self.call("/refresh")

    def wait(self, promise):
        script = f"Promise.resolve({promise}).then(arguments[0], (e) => arguments[0](`${{e}}`))"
        return self.call("/execute/async", {"script": script, "args": []})

    def until(self, condition):
        state = self.call("/execute/async", {"script": UNTIL % condition, "args": []})
        assert "failure" not in state, state["failure"]
        return state

    def press(self, key):
        steps = [{"type": kind, "value": KEYS.get(key, key)} for kind in ("keyDown", "keyUp")]
        self.call("/actions", {"actions": [{"type": "key", "id": "keys", "actions": steps}]})

    def click(self, x, y):
        steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.call("/actions", {"actions": [{"type": "pointer", "id": "mouse", "actions": steps}]})

    def screenshot(self):
        return base64.b64decode(self.call("/screenshot", method="GET"))


@contextmanager
def session(driver, capabilities):
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen([program(driver), f"--port={port}"], start_new_session=True) as process:
        try:
            _await_port(process, port)
            browser = Room(port, capabilities)
            try:
                browser.call("/window/rect", {"width": 1280, "height": 800})
                yield browser
            finally:
                browser.call("", method="DELETE")
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def _await_port(process, port):
    """WebKit's driver says nothing when it is ready."""
    deadline = time.monotonic() + PATIENCE_S
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex((HOST, port)) == 0:
                return
    raise AssertionError(f"{process.args[0]} did not start.")
