"""Routes each device's keys to a seat's buttons, or to a command such as pause."""

from game.input.bindings import BUTTONS, Keymap
from game.input.devices import Devices
from game.input.pads import D_PAD
from game.input.presses import Presses

_NOWHERE = (None, "")


class Controls:
    def __init__(self, devices: Devices, seats: int) -> None:
        self._devices = devices
        self.seats = [Presses() for _ in range(seats)]
        self._routes: dict[tuple[str, str], tuple[int, str]] = {}

    def connect(self, seat: int, device: str, keymap: Keymap) -> None:
        for action, codes in keymap.items():
            for code in codes:
                self._routes[device, code] = seat, action

    def disconnect_all(self) -> None:
        self._routes.clear()

    def codes(self, device: str) -> list[str]:
        return [code for owner, code in self._routes if owner == device]

    def route(self, device: str, code: str) -> tuple[int | None, str]:
        """Whose key it is, and what it does."""
        return self._routes.get((device, code), _NOWHERE)

    def press(self, time_ms: float, device: str, code: str) -> bool:
        """False if the key is not one of a seat's buttons."""
        seat, action = self._routes.get((device, code), _NOWHERE)
        if seat is None or action not in BUTTONS:
            return False
        if not (action == "hard" and code in D_PAD and self._shifts_by_d_pad(device)):
            polled = device.startswith("pad")
            self.seats[seat].press(time_ms, device + code, BUTTONS[action], polled)
        return True

    def _shifts_by_d_pad(self, device: str) -> bool:
        """A thumb rolling from left to right brushes Up, which must not drop the piece."""
        held = (code for code in D_PAD if (device, code) in self._devices.held)
        return any(self.route(device, code)[1] in ("left", "right") for code in held)

    def release(self, time_ms: float, device: str, code: str) -> None:
        if route := self._routes.get((device, code)):
            self.seats[route[0]].release(time_ms, device + code)
