"""The whole app on a scripted host: the test owns the clock, the signals and the storage."""

from pathlib import Path

import fontpkg_chakra_petch

from game.app import App
from game.host.base import Signal, Window


class Memory(dict):
    """Storage that can be blocked, or given a size."""

    blocked = False
    room = 5_000_000

    def get(self, key):
        if self.blocked:
            raise OSError("blocked")
        return super().get(key)

    def set(self, key, text):
        if self.blocked:
            raise OSError("blocked")
        if sum(map(len, {**self, key: text}.values())) > self.room:
            raise OSError("full")
        self[key] = text

    def remove(self, key):
        self.pop(key, None)


class ScriptedHost:
    font_folder = Path(fontpkg_chakra_petch.__file__).parent / "files"
    reduced_motion = False

    def __init__(self, query, storage, size):
        self.query = query
        self.storage = storage
        self.size = Window(*size, 1)
        self.presented = []
        self.sounds = {}
        self.played = []

    def window(self):
        return self.size

    def present(self, frame, changed):
        self.presented += changed

    def load_sound(self, name, samples, rate):
        self.sounds[name] = samples

    def play_sound(self, name, volume):
        assert name in self.sounds
        self.played.append((name, volume))

    def point(self, clickable):
        pass


class Rig:
    def __init__(self, storage=None, size=(640, 360), hertz=60, **query):
        self.storage = Memory() if storage is None else storage
        self.host = ScriptedHost({k: str(v) for k, v in query.items()}, self.storage, size)
        self.app = App(self.host)
        self.frame_ms = 1000 / hertz
        self.now_ms = 0.0
        self.waiting = []
        self.busy = self.app.frame(0.0, [])

    @property
    def state(self):
        return self.app.state()

    @property
    def screen(self):
        return self.app.shell.screens[-1]

    @property
    def game(self):
        return self.screen.game

    @property
    def player(self):
        return self.state["players"][0]

    def send(self, kind, code="", at=None, device="keys", **details):
        time_ms = self.now_ms + 1 if at is None else at
        self.waiting.append(Signal(kind, time_ms, device, code, **details))

    def frame(self, after_ms=None):
        self.now_ms += after_ms or self.frame_ms
        self.waiting.sort(key=lambda signal: signal.time_ms)
        due = [signal for signal in self.waiting if signal.time_ms <= self.now_ms]
        del self.waiting[: len(due)]
        self.busy = self.app.frame(self.now_ms, due)

    def run(self, milliseconds):
        for _ in range(round(milliseconds / self.frame_ms)):
            self.frame()

    def tap(self, codes, device="keys"):
        for code in codes.split():
            self.send("down", code, device=device)
            self.send("up", code, device=device)
            self.run(67)

    def item(self, label):
        return next(item for item in self.state["menu"]["items"] if item["label"] == label)

    def select(self, label):
        """Walk to a menu item with the arrow keys."""
        for _ in range(60):
            menu = self.state["menu"]
            labels = [item["label"] for item in menu["items"]]
            here, there = menu["selected"], labels.index(label)
            if here == there:
                return
            boxes = menu["items"][here]["box"], menu["items"][there]["box"]
            if boxes[1] and boxes[0][1] == boxes[1][1]:
                self.tap("ArrowRight" if there > here else "ArrowLeft")
            else:
                self.tap("ArrowDown" if there > here else "ArrowUp")
        raise AssertionError(f"the arrow keys do not reach {label}")

    def choose(self, *labels):
        for label in labels:
            self.select(label)
            self.tap("Enter")

    def click(self, box, device="mouse"):
        x, y = box[0] + box[2] / 2, box[1] + box[3] / 2
        for kind in ("press", "release"):
            self.send(kind, "1", device=device, x=x, y=y)
        self.frame()
