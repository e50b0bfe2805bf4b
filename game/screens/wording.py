"""Figures and keys, put into words."""

from game.input.bindings import Layout
from game.input.labels import Labels
from game.view.hud import Rows

_ARROWS = ("ArrowLeft", "ArrowRight", "ArrowDown")


def number(value: int) -> str:
    return f"{value:,}".replace(",", " ")


def key_for(action: str, layout: Layout, label: Labels) -> str:
    codes = layout.get(action)
    return label(codes[0]) if codes else "(no key)"


def hint(layout: Layout, label: Labels) -> str:
    """The controls in one line."""

    def key(action: str) -> str:
        return key_for(action, layout, label)

    moves = ("left", "right", "soft")
    arrows = all(layout[action][:1] == (code,) for action, code in zip(moves, _ARROWS, strict=True))
    parts = [
        f"{'Arrows' if arrows else '/'.join(map(key, moves))} move/drop",
        f"{key('ccw')}/{key('cw')} rotate",
        f"{key('hard')} hard drop",
        f"{key('hold')} hold",
        f"{key('pause')} pause",
        f"{key('restart')} restart",
    ]
    return " • ".join(parts)


def key_list(layout: Layout, label: Labels) -> Rows:
    def keys(action: str) -> str:
        return ", ".join(map(label, layout[action][:2])) or "(no key)"

    return (
        ("Move", f"{key_for('left', layout, label)}, {key_for('right', layout, label)}"),
        ("Rotate right", keys("cw")),
        ("Rotate left", keys("ccw")),
        ("Soft drop", keys("soft")),
        ("Hard drop", keys("hard")),
        ("Hold", keys("hold")),
        ("Pause", keys("pause")),
        ("Restart", keys("restart")),
    )
