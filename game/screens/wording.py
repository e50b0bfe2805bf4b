"""Figures and keys, put into words."""

from collections.abc import Sequence

from game.engine.rules import Rules
from game.input.bindings import Keymap
from game.input.labels import Labels
from game.match.replay.format import clock
from game.store.records import Record
from game.view.board.hud import Rows

_ARROWS = {"left": "ArrowLeft", "right": "ArrowRight", "soft": "ArrowDown"}
_D_PAD = {"left": "Button14", "right": "Button15", "soft": "Button13"}


def number(value: int) -> str:
    return f"{value:,}".replace(",", " ")


def best(record: Record | None) -> str:
    if record is None:
        return "—"
    return clock(record["ticks"]) if record["by"] == "time" else number(record["score"])


def key_for(action: str, layout: Keymap, label: Labels) -> str:
    codes = layout.get(action)
    return label(codes[0]) if codes else ""


def hint(layouts: Sequence[Keymap], label: Labels, rules: Rules) -> str:
    """The controls in one line."""
    if len(layouts) > 1:
        return " • ".join(
            f"{seat}P {part}"
            for seat, layout in enumerate(layouts, 1)
            for part in _in_pairs(_hint_parts(layout, label, rules, brief=True))
        )
    return " • ".join(_hint_parts(layouts[0], label, rules, brief=False))


def _in_pairs(parts: list[str]) -> list[str]:
    return [", ".join(parts[:2]), ", ".join(parts[2:])]


def _hint_parts(layout: Keymap, label: Labels, rules: Rules, brief: bool) -> list[str]:
    def keys(*actions: str) -> str:
        return "/".join(filter(None, (key_for(action, layout, label) for action in actions)))

    firsts = {action: next(iter(layout[action]), "") for action in _ARROWS}
    moves = "Arrows" if firsts == _ARROWS else "D-pad" if firsts == _D_PAD else keys(*_ARROWS)
    parts = [
        (moves, "move" if brief else "move/drop"),
        (keys("ccw", "cw"), "rotate"),
        (keys("flip") * rules.half_turns, "half turn"),
        (keys("hard"), "hard drop" if rules.hard_drop_locks else "sonic drop"),
        (keys("hold") * rules.hold, "hold"),
    ]
    if rules.mode == "practice":
        parts += [(keys("undo", "redo"), "undo/redo"), (keys("suggest"), "hint")]
    if not brief:
        parts += [(keys("pause"), "pause"), (keys("restart"), "restart")]
    return [f"{key} {words}" for key, words in parts if key]


def key_list(layout: Keymap, label: Labels, rules: Rules, brief: bool = False) -> Rows:
    def keys(action: str, most: int = 2) -> str:
        codes = layout.get(action, ())[: 1 if brief else most]
        return ", ".join(label(code) for code in codes if code in codes[:1] or "Axis" not in code)

    both_ways = [("Rotate right", keys("cw")), ("Rotate left", keys("ccw"))]
    rows = [
        ("Move", f"{keys('left', 1)}, {keys('right', 1)}"),
        *([("Rotate", f"{keys('ccw')}, {keys('cw')}")] if brief else both_ways),
        ("Half turn", keys("flip") * rules.half_turns),
        ("Soft drop", keys("soft")),
        ("Hard drop" if rules.hard_drop_locks else "Sonic drop", keys("hard")),
        ("Hold", keys("hold") * rules.hold),
    ]
    if rules.mode == "practice":
        rows += [("Undo, redo", f"{keys('undo', 1)}, {keys('redo', 1)}"), ("Hint", keys("suggest"))]
    if not brief:
        rows += [("Pause", keys("pause")), ("Restart", keys("restart"))]
    return tuple(row for row in rows if row[1])


def key_lists(layouts: Sequence[Keymap], label: Labels, rules: Rules) -> Rows:
    if len(layouts) == 1:
        return key_list(layouts[0], label, rules)
    return tuple(
        (f"{seat}P {action.lower()}", keys)
        for seat, layout in enumerate(layouts, 1)
        for action, keys in key_list(layout, label, rules, brief=True)
    )
