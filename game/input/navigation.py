"""Menu moves. Their keys are fixed, so no remapping can lock a player out of the menus."""

_MOVES = {
    "up": "ArrowUp KeyW",
    "down": "ArrowDown KeyS",
    "left": "ArrowLeft KeyA",
    "right": "ArrowRight KeyD",
    "choose": "Enter NumpadEnter Space",
    "back": "Escape Backspace",
}
MOVE_OF = {code: move for move, codes in _MOVES.items() for code in codes.split()}

_REPEAT_AFTER_MS = 350.0
_REPEAT_EVERY_MS = 60.0


class Repeater:
    """Repeats a held direction."""

    def __init__(self) -> None:
        self.code = ""
        self._next_ms = 0.0

    def press(self, time_ms: float, code: str) -> None:
        self.code = "" if MOVE_OF.get(code, "back") in ("choose", "back") else code
        self._next_ms = time_ms + _REPEAT_AFTER_MS

    def release(self, code: str) -> None:
        if code == self.code:
            self.code = ""

    def due(self, now_ms: float) -> str:
        """The move to make again now, if any."""
        if not self.code or now_ms < self._next_ms:
            return ""
        self._next_ms = now_ms + _REPEAT_EVERY_MS
        return MOVE_OF[self.code]
