"""Refuses rules that the engine cannot play, and says why."""

from collections.abc import Callable
from typing import Any

from game.engine.board import bag
from game.engine.board.field import GREY, KINDS, MAX_WIDTH, Field
from game.engine.board.rotation import RotationSystem, Shape
from game.engine.player import checked_own_state
from game.engine.rivals import MOST_SEATS
from game.engine.rules import INSTANT, Clear, Handling, Lock, Rules
from game.language import phrase, tr

_MANY = 1 << 30
_LARGEST_BOX = 5
_LONGEST_KICK = 3  # A longer kick could jump the margin that a field has around it.
_MOST_CELLS_LEFT_OF_A_PIECE = 3  # See `RotationSystem.piece_at`.
_LIMITS = {
    "seats": (1, MOST_SEATS),
    "width": (2, MAX_WIDTH),
    "visible_rows": (4, 30),
    "hidden_rows": (0, 30),
    "previews": (0, bag.QUEUE_LENGTH),
    "messiness_percent": (0, 100),
    "garbage_cap": (1, _MANY),
    "section_levels": (1, _MANY),
}
_COUNTS = (
    "ghost_below_level",
    "lock_restarts",
    "soft_drop_points",
    "hard_drop_points",
    "garbage_delay_ticks",
    "garbage_every_pieces",
    "goal_lines",
    "goal_level",
    "goal_ticks",
    "goal_garbage_rows",
)
_HOOKS = ("lock_points", "after_lock", "is_won", "is_lost")


def check_number(name: str, value: object, least: int, most: int = _MANY) -> None:
    """Raise ValueError, naming `name`, unless `value` is an int from `least` to `most`."""
    if type(value) is not int or not least <= value <= most:
        if most == _MANY:
            cause = phrase("{name} must be a whole number from {least} up, not {value}")
        else:
            cause = phrase("{name} must be a whole number from {least} to {most}, not {value}")
        raise ValueError(tr(cause, name=name, least=least, most=most, value=repr(value)))


def check_rules(rules: Rules, level: int) -> None:
    """Raise ValueError, naming the cause, unless the engine can play these rules from `level`.

    Each function of the rules is tried a few times, apart from the hooks that need a game in play.
    """
    if not isinstance(rules, Rules):
        raise ValueError(f"rules must return a Rules, not {rules!r:.60}")
    for name, (least, most) in _LIMITS.items():
        check_number(name, getattr(rules, name), least, most)
    for name in _COUNTS:
        check_number(name, getattr(rules, name), 0)
    if rules.lock_delay_ticks is not None or rules.lock_delay_by_level:
        check_number("lock_delay_ticks", rules.lock_delay_ticks, 1)
    if not (rules.handling is None or isinstance(rules.handling, Handling)):
        raise ValueError(f"handling must be a Handling or None, not {rules.handling!r}")
    _check_pieces(rules)
    _check_garbage(rules)
    _check_teams(rules)
    _check_functions(rules, level)
    checked_own_state(rules.own_state)
    try:
        Field.from_picture(rules.start_field, rules.width, rules.height, rules.kinds)
    except ValueError as error:
        raise ValueError(f"start_{error}") from None


def _call(name: str, function: Callable[..., Any], *arguments: object) -> Any:
    try:
        return function(*arguments)
    except Exception as error:
        raise ValueError(f"{name} fails with {type(error).__name__}: {error}") from error


def _check_pieces(rules: Rules) -> None:
    if not isinstance(rules.rotation, RotationSystem) or not rules.rotation.shapes:
        raise ValueError("rotation must be a RotationSystem with at least one piece")
    empty = Field(rules.width, rules.height).solid
    for kind, shapes in rules.rotation.shapes.items():
        if not (isinstance(kind, str) and len(kind) == 1 and "A" <= kind <= "Z"):
            raise ValueError(f"a piece must be named by one capital letter, not {kind!r}")
        _check_shapes(kind, shapes, rules.width)
        _check_kicks(kind, rules)
        for seat in range(rules.seats):
            corner = _call("spawn", rules.spawn, seat, kind)
            if not _is_cell(corner):
                raise ValueError(f"spawn must return (x, y), not {corner!r}")
            piece = rules.rotation.piece(kind, *corner)
            is_near = -_LARGEST_BOX < piece.x < rules.width and 0 <= piece.y < rules.height
            if not is_near or piece.mask() & empty:
                raise ValueError(f"the {kind} piece spawns outside the well, at {corner}")
    t_shapes = rules.rotation.shapes.get("T")
    if rules.t_spins and t_shapes and (t_shapes[0].box, len(t_shapes[0].cells)) != (3, 4):
        raise ValueError("t_spins needs the usual T, of four cells in a box three wide")
    for kind, colour in rules.piece_colours.items():
        if kind not in rules.rotation.shapes or colour not in tuple(KINDS + GREY):
            raise ValueError(f"piece_colours must give one of {KINDS} for a piece, not {kind!r}")


def _check_shapes(kind: str, shapes: tuple[Shape, ...], width: int) -> None:
    if not isinstance(shapes, tuple) or [type(shape) for shape in shapes] != [Shape] * 4:
        raise ValueError(f"the {kind} piece needs one, two or four pictures, read by `shapes`")
    for shape in shapes:
        if not shape.cells or len(shape.cells) != len(shapes[0].cells):
            raise ValueError(f"the {kind} piece must have the same number of cells in every state")
        columns = [x for x, _ in shape.cells]
        if shape.box > _LARGEST_BOX or max(columns) >= shape.box:
            raise ValueError(f"the {kind} piece needs a square box, at most {_LARGEST_BOX} wide")
        if min(columns) > _MOST_CELLS_LEFT_OF_A_PIECE:
            raise ValueError(f"the {kind} piece must be nearer the middle of its box")
        if max(columns) - min(columns) >= width:
            raise ValueError(f"the {kind} piece does not fit a width of {width}")


def _check_kicks(kind: str, rules: Rules) -> None:
    for before in range(4):
        for quarters in (1, 2, 3) if rules.half_turns else (1, 3):
            kicks = _call("kicks", rules.rotation.kicks, kind, before, (before + quarters) % 4)
            if not isinstance(kicks, tuple | list) or not all(map(_is_short_kick, kicks)):
                raise ValueError(
                    f"kicks must be (x, y) offsets of at most {_LONGEST_KICK}, not {kicks!r:.60}"
                )


def _is_cell(value: Any) -> bool:
    return isinstance(value, tuple) and len(value) == 2 and type(value[0]) is type(value[1]) is int


def _is_short_kick(value: Any) -> bool:
    return _is_cell(value) and abs(value[0]) <= _LONGEST_KICK >= abs(value[1])


def _check_garbage(rules: Rules) -> None:
    if rules.garbage_percents and len(rules.garbage_percents) != rules.seats:
        raise ValueError(f"garbage_percents needs one entry for each of {rules.seats} seat(s)")
    for percent in rules.garbage_percents:
        check_number("each of garbage_percents", percent, 0, 1000)
    rises = rules.garbage_every_pieces or rules.garbage_interval_ticks or rules.goal_garbage_rows
    if rises and rules.has_partners:
        raise ValueError("garbage cannot rise on a field that several players share")


def _check_teams(rules: Rules) -> None:
    if rules.shared_field and rules.seats > 2:
        raise ValueError("one well has at most two seats; for more, set shared_field=False")
    if not rules.team_numbers:
        return
    if rules.shared_field or len(rules.team_numbers) != rules.seats:
        raise ValueError("team_numbers needs one entry for each seat, and shared_field=False")
    for team in rules.team_numbers:
        check_number("each of team_numbers", team, 0, MOST_SEATS - 1)
    if len(set(rules.team_numbers)) == 1:
        raise ValueError("team_numbers needs at least two teams")


def _check_functions(rules: Rules, level: int) -> None:
    for lines in range(1, 5):
        _check_results(rules, level, Clear(lines))
    dealing = "randomizer", bag.refill, "", 0, rules.randomizer, rules.kinds
    if _call(*dealing) != _call(*dealing):
        raise ValueError("randomizer must take all its chance from `roll`, or replays cannot work")
    for name in _HOOKS:
        if not (getattr(rules, name) is None or callable(getattr(rules, name))):
            raise ValueError(f"{name} must be a function or None")


def _check_results(rules: Rules, level: int, clear: Clear) -> None:
    lock = Lock(rules.kinds[0], ((0, 0),), clear, 1, level, 0, 0, 0)
    samples: dict[str, tuple[tuple[object, ...], int, int]] = {  # Arguments, least and most.
        "gravity": ((level,), 0, INSTANT),
        "points": ((clear, level), -_MANY, _MANY),
        "next_level": ((level, 8, clear.lines % 4), 0, _MANY),
        "attack": ((clear,), 0, _MANY),
    }
    optional = {
        "entry_delay_ticks": ((lock,), 0, _MANY),
        "lock_delay_by_level": ((level,), 1, _MANY),
        "garbage_interval_ticks": ((100 * (clear.lines % 4),), 1, _MANY),
    }
    samples |= {name: each for name, each in optional.items() if getattr(rules, name) is not None}
    for name, (arguments, least, most) in samples.items():
        result = _call(name, getattr(rules, name), *arguments)
        check_number(f"the result of {name}", result, least, most)
