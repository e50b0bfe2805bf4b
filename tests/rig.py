"""The whole app on a scripted host: the test owns the clock, the signals and the storage."""

from math import inf
from pathlib import Path
from urllib.parse import urlencode

import fontpkg_chakra_petch

from game.app import App
from game.bot import Bot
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

    def names(self):
        return list(self)


class Exchange:
    saved = copied = asked = None

    def save_file(self, name, text):
        self.saved = text

    def copy(self, text, done):
        self.copied = text

    def forget_link(self):
        pass

    def ask_file(self):
        self.asked = "file"

    def ask_clipboard(self):
        self.asked = "clipboard"


class NoNetwork:
    def relay_for(self, named_by_link):
        return ""

    def recall(self, name):
        return ""


class ScriptedHost:
    font_folder = Path(fontpkg_chakra_petch.__file__).parent / "files"
    reduced_motion = by_touch = False

    def __init__(self, query, fragment, storage, size, network):
        self.address = f"http://127.0.0.1/game/?{urlencode(query, errors='replace')}{fragment}"
        self.exchange = Exchange()
        self.network = network or NoNetwork()
        self.storage = storage
        self.size = Window(*size, 1)
        self.presented = []
        self.sounds = {}
        self.played = []

    def window(self, sharp):
        return self.size

    def present(self, frame, changed):
        self.presented += changed

    def load_sound(self, name, samples, rate):
        self.sounds[name] = samples

    def play_sound(self, name, volume):
        assert name in self.sounds
        self.played.append((name, volume))

    def narrate(self, told):
        self.told = told

    def toggle_fullscreen(self):
        self.exchange.asked = "fullscreen"

    def point(self, clickable):
        pass


class Rig:
    def __init__(self, storage=None, size=(640, 360), hertz=60, fragment="", network=None, **query):
        self.storage = Memory() if storage is None else storage
        self.host = ScriptedHost(query, fragment, self.storage, size, network)
        self.app = App(self.host)
        self.frame_ms = 1000 / hertz
        self.now_ms = 0.0
        self.waiting = []
        self.frames_run = 0
        self.sleeps_until_ms = self.app.frame(0.0, [])

    @property
    def state(self):
        if self.app.shell.now_ms < self.now_ms and self.sleeps_until_ms < inf:
            self.sleeps_until_ms = self.now_ms
            self._run_if_due()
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
        self._run_if_due()

    def _run_if_due(self):
        self.waiting.sort(key=lambda signal: signal.time_ms)
        due = [signal for signal in self.waiting if signal.time_ms <= self.now_ms]
        woken = any(signal.kind != "up" or self.sleeps_until_ms == inf for signal in due)
        if woken or self.now_ms >= self.sleeps_until_ms - 4:  # As the page does.
            del self.waiting[: len(due)]
            self.frames_run += 1
            self.sleeps_until_ms = self.now_ms + self.app.frame(self.now_ms, due)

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

    def plug(self, port="port0", name="Test pad", standard=True, axes=(0, 0)):
        self.send("plug", "standard" if standard else "", device=port, text=name)
        for index, value in enumerate(axes):
            self.send("axis", str(index), device=port, x=value)
        self.frame()

    def pad(self, code, value, port="port0"):
        """Set a gamepad's button, or an axis by its number, and let two frames pass."""
        kind = "axis" if isinstance(code, int) else "button"
        self.send(kind, str(code), device=port, x=value)
        self.run(34)

    def pad_tap(self, *buttons, port="port0"):
        for button in buttons:
            self.pad(f"Button{button}", 1, port)
            self.pad(f"Button{button}", 0, port)

    def paste(self, text):
        self.send("text", text=text)
        self.frame()

    def play_out(self):
        """Let the bot finish the game, through the same recording as a person's keys."""
        screen = self.screen
        bot = Bot(screen.game, ticks_per_piece=45)
        screen.seating.masks = lambda game, until_ms: [bot.buttons()]
        while screen.game.status == "playing":
            self.frame(after_ms=90)
        self.run(600)
