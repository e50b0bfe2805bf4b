"""Rigs on the ends of a wire."""

from game.host import signals
from tests.rig import Rig


def socket_signal(code, text):
    if code == "open":
        return signals.SocketOpened()
    if code == "described":
        return signals.Described(text)
    if code == "close":
        return signals.SocketClosed(text)
    return signals.SocketMessage(text, code == "binary")


class Remote(Rig):
    """A frame of any of `rigs` is a frame of them all."""

    def __init__(self, wire, rigs, line=None, **given):
        self.wire, self.rigs = wire, rigs
        self.line = line or wire.add_line()
        self.is_frozen = False
        self.now_ms = wire.now_ms
        super().__init__(network=self.line, **given)
        rigs.append(self)

    def frame(self, after_ms=None):
        self.wire.now_ms += after_ms or self.frame_ms
        for rig in self.rigs:
            if rig.is_frozen:
                rig.now_ms = self.wire.now_ms
                continue
            for code, text in rig.line.take():
                rig.send(socket_signal(code, text))
            Rig.frame(rig, self.wire.now_ms - rig.now_ms)

    def close_tab(self):
        self.is_frozen = False
        self.tell(signals.Hidden())
        self.line.disconnect("closed")
        self.rigs.remove(self)

    def reload(self):
        if self in self.rigs:
            self.close_tab()
        return Remote(self.wire, self.rigs, self.line, storage=self.storage, tab=self.host.tab)

    def new_tab(self, link, storage=None):
        storage = self.storage if storage is None else storage
        line = self.wire.add_line(type(self.line))
        return Remote(self.wire, self.rigs, line, storage=storage, fragment=link[link.index("#") :])

    @property
    def note(self):
        return self.state.get("menu", {}).get("note", "")


def hosting(wire):
    host = Remote(wire, [])
    host.choose("Online")
    host.run(300)
    host.choose("Copy link")
    return host


def playing(host, guest):
    guest.choose("Ready")
    host.choose("Ready")
    host.run(2000)
    assert host.state["tick"] > 0 < guest.state["tick"]


def lose(loser):
    while "menu" not in loser.state:
        loser.tap("Space")
    loser.run(600)
