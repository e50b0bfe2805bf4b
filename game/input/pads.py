"""Gamepads: sticks and hats become buttons, and a pad that comes back keeps its name."""

from collections.abc import Collection
from dataclasses import dataclass, field

_PRESS = 0.55
_RELEASE = 0.4
_MOST_DRIFT = 0.65
# Browsers report an unknown pad's D-pad as one axis, clockwise from -1 for up, and over 1 at rest.
_HAT_AXIS = 9
_HAT = ("Up", "Up Right", "Right", "Down Right", "Down", "Down Left", "Left", "Up Left")
UPWARD = ("Button12", "HatUp")
D_PAD = {*UPWARD, "Button13", "Button14", "Button15", "HatDown", "HatLeft", "HatRight"}

Edge = tuple[str, bool]  # A code, and whether it went down.


@dataclass
class Pad:
    device: str  # "pad1", "pad2": stable while the game runs.
    model: str
    standard: bool
    port: int  # The host's number for it, or the one it had last.
    plugged: bool = True
    down: set[str] = field(default_factory=set)
    rests: dict[int, float] = field(default_factory=dict)
    leans: dict[int, float] = field(default_factory=dict)
    hats: set[int] = field(default_factory=lambda: {_HAT_AXIS})

    def button(self, code: str, pressed: bool) -> list[Edge]:
        if pressed == (code in self.down):
            return []
        self.down ^= {code}
        return [(code, pressed)]

    def axis(self, index: int, value: float) -> list[Edge]:
        if abs(value) > 1.05:
            self.hats.add(index)
        if index in self.hats:
            step = round((value + 1) * 3.5)
            held = _HAT[step].split() if value and 0 <= step < len(_HAT) else []
            ways = ("Left", "Right", "Down", "Up")
            return [edge for way in ways for edge in self.button(f"Hat{way}", way in held)]
        first = index not in self.rests
        rest = self.rests.setdefault(index, value if abs(value) < _MOST_DRIFT else 0)
        self.leans[index] = (value - rest) / (1 - rest if value > rest else 1 + rest)
        edges = [
            edge for axis in {index, *((0, 1) if index < 2 else ())} for edge in self._lean(axis)
        ]
        return [] if first else edges  # A trigger rests at -1, and that is no press.

    def _lean(self, index: int) -> list[Edge]:
        lean = self.leans.get(index, 0)
        if index == 1 and abs(lean) <= abs(self.leans.get(0, 0)):
            lean = 0  # A slanted push is a shift, never a drop as well.
        edges = []
        for sign, reach in sorted((("-", -lean), ("+", lean)), key=lambda way: way[1]):
            code = f"Axis{index}{sign}"
            edges += self.button(code, reach > (_RELEASE if code in self.down else _PRESS))
        return edges


class Pads:
    def __init__(self) -> None:
        self.known: list[Pad] = []

    def at(self, port: int) -> Pad | None:
        return next((pad for pad in self.known if pad.plugged and pad.port == port), None)

    def named(self, device: str) -> Pad | None:
        return next((pad for pad in self.known if pad.device == device), None)

    def plug(self, port: int, model: str, standard: bool) -> Pad:
        """A pad takes the place of a missing one, its own first, and so takes its seat."""
        missing = [pad for pad in self.known if not pad.plugged or pad.port == port]
        likest = _likest(missing, model[:80], port)
        place = self.known.index(likest) if likest else len(self.known)
        pad = Pad(f"pad{place + 1}", model[:80], standard, port)
        self.known[place : place + 1] = [pad]
        return pad

    def expect(self, model: str, port: int, taken: Collection[str]) -> Pad:
        """The pad that a stored game was played with. If it is not here, its place is kept."""
        free = [pad for pad in self.known if pad.device not in taken and model in ("", pad.model)]
        if pad := _likest(free, model, port):
            return pad
        self.known.append(Pad(f"pad{len(self.known) + 1}", model, True, port, plugged=False))
        return self.known[-1]

    def twin_number(self, pad: Pad) -> int:
        """Which of its model it is, from 1."""
        twins = [other.device for other in self.known if other.model == pad.model]
        return twins.index(pad.device) + 1

    def swap(self, first: Pad, second: Pad) -> None:
        """Two pads of one model were taken for each other."""
        first.device, second.device = second.device, first.device
        self.known.sort(key=lambda pad: int(pad.device.removeprefix("pad")))


def _likest(pads: list[Pad], model: str, port: int) -> Pad | None:
    return min(pads, key=lambda pad: (pad.model != model, pad.port != port), default=None)
