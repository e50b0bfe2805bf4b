"""Routes each device's keys to a seat's buttons, or to a command such as pause."""

from game.input.bindings import BUTTONS, Keymap
from game.input.presses import Presses


class Controls:
    def __init__(self, seats: int) -> None:
        self.seats = [Presses() for _ in range(seats)]
        self._routes: dict[tuple[str, str], tuple[int, str]] = {}

    def connect(self, seat: int, device: str, layout: Keymap) -> None:
        for action, codes in layout.items():
            for code in codes:
                self._routes[device, code] = seat, action

    def disconnect_all(self) -> None:
        self._routes.clear()

    def action(self, device: str, code: str) -> str:
        return self._routes.get((device, code), (0, ""))[1]

    def press(self, time_ms: float, device: str, code: str) -> bool:
        """False if the key is not one of a seat's buttons."""
        seat, action = self._routes.get((device, code), (0, ""))
        if action in BUTTONS:
            self.seats[seat].press(time_ms, device + code, BUTTONS[action])
        return action in BUTTONS

    def release(self, time_ms: float, device: str, code: str) -> None:
        if route := self._routes.get((device, code)):
            self.seats[route[0]].release(time_ms, device + code)

    def release_all(self) -> None:
        for presses in self.seats:
            presses.release_all()
