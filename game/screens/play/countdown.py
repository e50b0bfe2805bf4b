"""Three, two, one, go."""

from math import ceil

from game.screens.ui import Ui
from game.view.board.stage import Stage

_BEATS = 3
_BEAT_MS = 450.0
_GO_HEAD_START_MS = 800.0  # "GO" is shown as already fading, because play has begun under it.


class Countdown:
    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._go_ms: float | None = None
        self._beat = 0

    def update(self, stage: Stage, now_ms: float) -> bool:
        """True while it lasts."""
        self._go_ms = self._go_ms or now_ms + _BEATS * _BEAT_MS
        beat = max(0, ceil((self._go_ms - now_ms) / _BEAT_MS - 1e-6))
        if beat != self._beat:
            self._beat = beat
            stage.announce(str(beat or "GO"), now_ms if beat else now_ms - _GO_HEAD_START_MS)
            self._ui.sound("count" if beat else "go")
            self._ui.stale = True
        return beat > 0
