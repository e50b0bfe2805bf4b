"""Which keys do what. Keys go by physical position, under the names that browsers give them."""

from collections.abc import Mapping

from game.engine import buttons

Layout = Mapping[str, tuple[str, ...]]  # An action, and the codes that do it.

BUTTONS = {
    "left": buttons.LEFT,
    "right": buttons.RIGHT,
    "soft": buttons.SOFT,
    "hard": buttons.HARD,
    "cw": buttons.CW,
    "ccw": buttons.CCW,
    "flip": buttons.FLIP,
    "hold": buttons.HOLD,
}


def _layout(**actions: str) -> Layout:
    return {action: tuple(codes.split()) for action, codes in actions.items()}


DEFAULTS: dict[str, Layout] = {
    "keyboard": _layout(
        left="ArrowLeft",
        right="ArrowRight",
        soft="ArrowDown",
        hard="Space",
        cw="KeyX ArrowUp",
        ccw="KeyZ",
        flip="KeyA",
        hold="KeyC ShiftLeft ShiftRight",
        pause="KeyP Escape",
        restart="KeyR",
        mute="KeyM",
        view="KeyV",
    ),
}
