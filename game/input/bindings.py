"""Which keys and gamepad buttons do what.

Keys go by physical position, under the names that browsers give them. Gamepad buttons are
numbered as in the browsers' standard mapping: 0 is A, 1 is B, 2 is X, 12 to 15 are the D-pad.
"""

from collections.abc import Mapping

from game.engine import buttons

Keymap = Mapping[str, tuple[str, ...]]  # An action, and the codes that do it.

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


def _layout(**actions: str) -> Keymap:
    return {action: tuple(codes.split()) for action, codes in actions.items()}


_ARROWS = {"left": "ArrowLeft", "right": "ArrowRight", "soft": "ArrowDown"}
_COMMANDS = {"pause": "KeyP Escape", "restart": "KeyR", "mute": "KeyM", "view": "KeyV"}

DEFAULTS: dict[str, Keymap] = {
    "keyboard": _layout(
        **_ARROWS,
        hard="Space",
        cw="KeyX ArrowUp",
        ccw="KeyZ",
        flip="KeyA",
        hold="KeyC ShiftLeft ShiftRight",
        **_COMMANDS,
        undo="KeyU Backspace",
        redo="KeyY",
        suggest="KeyH",
    ),
    "doubles": _layout(**_ARROWS, hard="KeyX", cw="ArrowUp", ccw="KeyZ", **_COMMANDS),
    "left": _layout(
        left="KeyA",
        right="KeyD",
        soft="KeyS",
        hard="KeyW",
        cw="KeyG",
        ccw="KeyF",
        flip="KeyT",
        hold="KeyR",
        pause="Escape",
    ),
    "right": _layout(
        **_ARROWS, hard="ArrowUp", cw="Period", ccw="Comma", flip="KeyL", hold="KeyM", pause="KeyP"
    ),
    "pad": _layout(
        left="Button14 Axis0- HatLeft",
        right="Button15 Axis0+ HatRight",
        soft="Button13 Axis1+ HatDown",
        hard="Button2 Button12 HatUp",
        cw="Button1",
        ccw="Button0",
        flip="Button3",
        hold="Button4 Button5",
        pause="Button9",
        restart="",
        mute="",
        view="",
        undo="Button6",
        redo="Button7",
        suggest="Button8",
    ),
}


def layout_of(name: str, changes: Mapping[str, list[str]]) -> Keymap:
    """The layout `keyboard`, say, or `pad:` and a pad's name, with the player's changes."""
    defaults = DEFAULTS[name.partition(":")[0]]
    return {action: tuple(changes.get(action, codes)) for action, codes in defaults.items()}


def settled(name: str, changes: Mapping[str, list[str]]) -> Keymap:
    """The layout as it is played: in a clash, the player's own choice beats a default."""
    chosen = {code for codes in changes.values() for code in codes}
    return {
        action: tuple(code for code in codes if action in changes or code not in chosen)
        for action, codes in layout_of(name, changes).items()
    }


def clashes(action: str, layout: Keymap, neighbour: Keymap | None = None) -> list[str]:
    """The other actions that share a code with this one, a neighbour's on the same keys too."""
    codes = set(layout[action])
    own = [other for other in layout if other != action and codes & set(layout[other])]
    return own + [other for other, theirs in (neighbour or {}).items() if codes & set(theirs)]
