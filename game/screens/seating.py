"""Who sits where: each seat's devices, or its bot."""

from collections.abc import Sequence

from game.bot import STRENGTHS, Bot
from game.engine.buttons import SHIFTS
from game.engine.events import Event
from game.engine.game import Game
from game.engine.state import LOST
from game.host.base import KEYBOARD
from game.input.bindings import Keymap
from game.input.controls import Controls
from game.input.pads import UPWARD
from game.screens import wording
from game.screens.devices import Devices
from game.screens.request import ANYONE, COMPUTER, KEYS, LEFT_KEYS, RIGHT_KEYS, Request
from game.screens.shell import Shell
from game.screens.touch import Touch, gesture_help
from game.view.board.hud import Rows

REMOTE = "remote"  # A seat that this machine does not play.
_PARTNER_TICKS = 60  # A piece a second at the quickest: a partner that a person can follow.
_HALVES = (LEFT_KEYS, RIGHT_KEYS)
_NAMES = {
    ANYONE: "You",
    KEYS: "Keyboard",
    LEFT_KEYS: "Left keys",
    RIGHT_KEYS: "Right keys",
    COMPUTER: "Computer",
    REMOTE: "Online",
    "touch": "Touch",
}


def name_of(source: str) -> str:
    return _NAMES.get(source) or f"Gamepad {source.removeprefix('pad')[:2]}"


def layout_for(devices: Devices, source: str, mode: str) -> Keymap:
    """The bindings of a part of the keyboard, or of a pad."""
    if source in _HALVES:
        return devices.layout(source)
    if not source.startswith("pad"):
        return devices.layout("doubles" if mode == "doubles" else "keyboard")
    layout = devices.layout(devices.layout_name(source))
    if mode != "doubles":
        return layout
    # As in the arcade, Up does not drop, unless the player made it their first choice.
    first, others = layout["hard"][:1], layout["hard"][1:]
    return {**layout, "hard": (*first, *(code for code in others if code not in UPWARD))}


class Seating:
    def __init__(self, shell: Shell, request: Request, game: Game) -> None:
        self._devices = shell.devices
        self._rules = game.rules
        self._mode = request.mode
        self.sources = request.seats
        self.controls = Controls(len(self.sources))
        partner = _PARTNER_TICKS * (self.sources.count(COMPUTER) < len(self.sources))
        pace = partner if request.mode == "doubles" else STRENGTHS[request.strength]
        self._bots = {
            seat: Bot(game, seat, pace) for seat, who in enumerate(self.sources) if who == COMPUTER
        }
        self.people = [s for s, who in enumerate(self.sources) if who not in (COMPUTER, REMOTE)]
        here = self.people or [0]
        self.focus = here[0] if len(here) == 1 else None
        self._touch_seat = self.sources.index("touch") if "touch" in self.sources else here[0]
        self.touch = Touch(shell, game.rules, self.controls.seats[self._touch_seat])
        self._layouts: dict[str, Keymap] = {}
        self._hints: dict[object, tuple[str, Rows]] = {}
        self.connect()

    def connect(self) -> None:
        """Read the bindings again: they, or the pads, have changed."""
        self.controls.disconnect_all()
        self._layouts.clear()
        self._hints.clear()
        pads = [pad.device for pad in self._devices.pads.known]
        for seat in self.people or [0]:  # A spectator can still pause.
            source = self.sources[seat]
            for part in [source] if len(self.people) > 1 else [KEYS, *pads]:
                device = part if part.startswith("pad") else KEYBOARD
                self.controls.connect(seat, device, self._layout(part))

    def _layout(self, source: str) -> Keymap:
        if source not in self._layouts:
            self._layouts[source] = layout_for(self._devices, source, self._mode)
        return self._layouts[source]

    def layouts_in_use(self) -> Sequence[Keymap]:
        """One for each person, for hints."""
        if len(self.people) > 1:
            return [self._layout(self.sources[seat]) for seat in self.people]
        device = self._devices.in_use
        return [self._layout(device if device.startswith("pad") else KEYS)]

    def hints(self) -> tuple[str, Rows]:
        """The controls as a line and as a list. They are asked for in most frames, so are kept."""
        devices = self._devices
        if devices.in_use == "touch" and len(self.people) < 2:
            return ("", ()) if self.touch.has_buttons else gesture_help(self._rules)
        key = (devices.in_use, devices.labels.changes)
        if key not in self._hints:
            given = (self.layouts_in_use(), devices.labels, self._rules)
            self._hints[key] = wording.hint(*given), wording.key_lists(*given)
        return self._hints[key]

    def needs(self, device: str) -> bool:
        """Whether someone is playing on this device."""
        return device in self.sources if len(self.people) > 1 else device == self._devices.in_use

    @property
    def idle(self) -> bool:
        """Whether every seat is a person here with no press waiting."""
        here = len(self.people) == len(self.sources)
        return here and all(presses.idle for presses in self.controls.seats)

    def masks(self, game: Game, until_ms: float) -> list[int]:
        masks = [presses.mask(until_ms) for presses in self.controls.seats]
        for seat, bot in self._bots.items():
            bot.game = game
            masks[seat] = bot.buttons()
        return masks

    def let_go(self) -> None:
        self.controls.release_all()
        self.touch.let_go()

    def keep_only_shifts(self) -> None:
        """While the game stands still, a held direction carries over and other presses are lost."""
        for presses in self.controls.seats:
            presses.keep_only(SHIFTS)

    def notice(self, events: list[Event], time_ms: float) -> None:
        """Keep a press or a stroke that was meant for a piece that has locked from the next one."""
        dropped = {event.seat for event in events if event.kind == "drop"}
        for seat in (event.seat for event in events if event.kind == "lock"):
            if seat == self._touch_seat:
                self.touch.piece_locked()
            if seat not in dropped:
                self.controls.seats[seat].guard_drop(time_ms)

    def heard(self, events: list[Event]) -> list[Event]:
        """Only the people here are heard moving, and a win for the other side sounds as a loss."""
        here, shared = self.people or [0], self._rules.shared_field
        heard = []
        for event in events:
            if event.seat in here or (shared and event.kind in ("lock", "clear", "level", "end")):
                heard.append(event)
            elif event.kind == "end":
                heard.append(event._replace(status=LOST))
        return heard
