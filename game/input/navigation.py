"""Menu moves. Their keys are fixed, so no remapping can lock a player out of the menus."""

_MOVES = {
    "up": "ArrowUp KeyW Button12 Axis1- HatUp",
    "down": "ArrowDown KeyS Button13 Axis1+ HatDown",
    "left": "ArrowLeft KeyA Button14 Axis0- HatLeft",
    "right": "ArrowRight KeyD Button15 Axis0+ HatRight",
    "choose": "Enter NumpadEnter Space Button0 Button9",
    "back": "Escape Backspace Button1",
}
# An unknown pad's buttons are known only by what the player has bound them to.
MOVE_OF_ACTION = {
    "hard": "up",
    "soft": "down",
    "left": "left",
    "right": "right",
    "ccw": "choose",
    "cw": "back",
}
MOVE_OF = {code: move for move, codes in _MOVES.items() for code in codes.split()}

_REPEAT_AFTER_MS = 350.0
_REPEAT_EVERY_MS = 60.0
_COVERED_MS = (
    500.0  # Not asked for this long, the menu was covered, and the release went elsewhere.
)


class Repeater:
    """Repeats a held direction."""

    def __init__(self) -> None:
        self.code = ""
        self._move = ""
        self._next_ms = 0.0

    def press(self, time_ms: float, code: str, move: str) -> None:
        self.code = "" if move in ("choose", "back") else code
        self._move = move
        self._next_ms = time_ms + _REPEAT_AFTER_MS

    def release(self, code: str) -> None:
        if code == self.code:
            self.code = ""

    def due(self, now_ms: float) -> str:
        """The move to make again now, if any."""
        if now_ms > self._next_ms + _COVERED_MS:
            self.code = ""
        if not self.code or now_ms < self._next_ms:
            return ""
        self._next_ms = now_ms + _REPEAT_EVERY_MS
        return self._move
