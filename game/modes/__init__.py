"""The catalogue of modes, and `new_game`, which starts a game of one.

Each file in this folder defines one mode, which is named after the file.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any

from game.engine.board import bag
from game.engine.board.field import Field
from game.engine.game import Game
from game.engine.player import Player
from game.engine.rule_checks import check_number
from game.engine.rules import TICK, TICKS_PER_SECOND, Handling, Rules
from game.language import listed, phrase, tr
from game.modes.parts.mode import Mode
from game.modes.parts.options import Value, not_among

RULES_VERSION = 2  # Increase it whenever the same buttons would give a different game.
_GARBAGE_STREAM = 100  # The seed's stream for garbage holes. Pieces use the seat's number.
_FOR_EVER_TICKS = 1 << 29
_MOST_COUNTED = 1000  # The limit on a starting combo, and on waiting garbage rows.
_MOST_SECONDS = 3600
MAX_QUEUE = 1000
MAX_HANDLING_CENTITICKS = 60 * TICK


def discover(folder: Path, package: str) -> dict[str, Mode]:
    """Import each mode in a package's folder, and return them by name in menu order."""
    names = sorted(path.stem for path in folder.glob("[!_.]*") if path.suffix in (".py", ".pyc"))
    found = {name: import_module(f"{package}.{name}").MODE for name in names}
    return {name: found[name] for name in sorted(found, key=lambda name: found[name].place)}


CATALOGUE = discover(Path(__file__).parent, __name__)
MODES = tuple(CATALOGUE)
# The mode in which a position that names no mode, such as a fumen, is opened.
SANDBOX = next(name for name, mode in CATALOGUE.items() if mode.sandbox)


def rules_for(
    mode: str,
    version: int = RULES_VERSION,
    still: bool = False,
    seconds: int = 0,
    /,
    **options: Value,
) -> Rules:
    """Return a mode's rules, with the defaults for any `options` that are not given.

    `version`, `still` and `seconds` are `new_game`'s `rules_version`, `still` and `seconds`. Equal
    arguments give the same object. Raises ValueError for an unknown mode or option, for a value
    that an option does not offer, and for rules that the engine cannot play.
    """
    if not isinstance(mode, str) or mode not in CATALOGUE:
        raise not_among("mode", CATALOGUE, mode)
    known = {option.name: option for option in CATALOGUE[mode].options}
    for name, value in options.items():
        if name not in known:
            raise ValueError(tr("{name} is not an option of {mode}", name=name, mode=mode))
        known[name].check(value)
    chosen = {name: options.get(name, known[name].default) for name in known}
    return _rules(mode, version, still, seconds, **chosen)


def _rules(mode: str, version: int, still: bool, seconds: int, /, **options: Value) -> Rules:
    # The cache is keyed by the `Mode` too, since an outside mode's file may be loaded again.
    return _rules_of(CATALOGUE[mode], mode, version, still, seconds, **options)


@lru_cache(maxsize=256)  # Custom's options can make any number of different rules.
def _rules_of(
    about: Mode, mode: str, version: int, still: bool, seconds: int, /, **options: Value
) -> Rules:
    still_valid = [last for last in about.earlier_rules if last >= version]
    make = about.earlier_rules[min(still_valid)] if still_valid else about.rules
    rules = about.checked(make(**options))
    if still:
        rules = _without_time_pressure(rules)
    if seconds:
        rules = replace(rules, goal_ticks=seconds * TICKS_PER_SECOND)
    remake = partial(_rules, mode, version, still, seconds, **options)
    return replace(rules, mode=mode, aim=about.aim_for(rules), remake=remake)


@lru_cache(maxsize=8)
def one_well_of(rules: Rules) -> Rules:
    """Return the rules for the first seat alone, while its rivals play on other devices.

    Raises ValueError unless these are rules for rivals.
    """
    if rules.shared_field:
        raise ValueError(f"apart is for games between rivals, and {rules.mode} has none")
    return replace(
        rules,
        seats=1,
        shared_field=True,
        team_numbers=(),
        garbage_percents=rules.garbage_percents[:1],
        has_distant_rivals=True,
        remake=partial(one_well_of, rules),
    )


def _without_time_pressure(rules: Rules) -> Rules:
    """Return these rules for one player, with no gravity, no lock timer and no goal."""
    return replace(
        rules,
        seats=1,
        shared_field=True,
        team_numbers=(),
        invisible=False,  # A set position cannot be remembered, so it has to be seen.
        gravity=lambda level: 0,
        lock_delay_ticks=rules.lock_delay_ticks and _FOR_EVER_TICKS,
        lock_delay_by_level=None,
        soft_drop_locks=rules.soft_drop_locks or not (rules.hard_drop and rules.hard_drop_locks),
        garbage_percents=(),
        garbage_interval_ticks=None,
        must_clear=False,
        is_won=None,
        is_lost=None,
        goal_lines=0,
        goal_level=0,
        goal_ticks=0,
        goal_garbage_rows=0,
    )


def new_game(
    mode: str = "tetraglow",
    *,
    seed: int = 0,
    queue: str | Sequence[str] = "",
    field: Sequence[str] = (),
    level: int | Sequence[int] | None = None,
    handling: Handling | Sequence[Handling] | None = None,
    rules_version: int = RULES_VERSION,
    hold: str | None = None,
    combo: int = 0,
    back_to_back: bool = False,
    incoming: int = 0,
    still: bool = False,
    seconds: int = 0,
    apart: bool = False,
    **options: Value,
) -> Game:
    """Start a game, with its first piece in play.

    Args:
        mode: One of `game.MODES`. `game.new_game` also takes a `Mode`, or a mode file's path.
        seed: Decides the pieces and the garbage holes. From 0 to 2**64 - 1.
        queue: The letters of the first pieces, at most 1,000. Random pieces follow them.
        field: The starting stack, as rows from top to bottom. "." is empty, "#" is garbage, and a
            piece's letter is a cell of that colour. The default is the mode's, usually empty.
        level: The starting level. The default is the mode's first.
        handling: A `Handling`. It has no effect in a mode that fixes its own.
        rules_version: An earlier version plays as replays of that version do.
        hold: The letter of the piece in Hold, in a mode that has Hold.
        combo: How many locks in a row have already cleared lines.
        back_to_back: Whether the last clear was a quad or a T-spin.
        incoming: Rows of garbage that are already waiting.
        still: If true, the game has one player, and no gravity, lock timer or goal.
        seconds: Ends the game, as won, after this long. Only for modes played for score.
        apart: If true, a game between rivals has only its first seat, as in an online room.
        **options: The mode's own options, such as `lines=20` for Sprint.

    `queue`, `level` and `handling` take either one value for everyone, or a list with one value for
    each player. Raises ValueError, naming the argument, if one is bad.

    >>> game = new_game("sprint", queue="IOT", lines=20)
    >>> game.position().piece
    'I'
    """
    check_number("rules_version", rules_version, 1, RULES_VERSION)
    _check_switches(back_to_back=back_to_back, still=still, apart=apart)
    check_number("seconds", seconds, 0, _MOST_SECONDS)
    rules = rules_for(mode, rules_version, still, seconds, **options)
    if apart:
        rules = one_well_of(rules)
    if seconds and CATALOGUE[mode].ranking_for(rules).by != "score":
        raise ValueError(f"seconds is for games that are played for score, and {mode} is a race")
    if hold is not None and not (rules.hold and hold in tuple(rules.kinds)):
        # Translators: The first "hold" is a link's parameter, and stays in English.
        cause = phrase("hold must be one of {pieces} in a mode with Hold")
        raise ValueError(tr(cause, pieces=listed(list(rules.kinds))))
    check_number("combo", combo, 0, _MOST_COUNTED)
    check_number("incoming", incoming, 0, _MOST_COUNTED)
    levels = rules.levels or CATALOGUE[mode].levels
    check_number("seed", seed, 0, bag.MAX_SEED)
    picture = rules.start_field if field in ((), []) else field
    start = Field.from_picture(picture, rules.width, rules.height, rules.kinds)
    queues = _by_seat("queue", queue, rules.seats)
    first_levels = _by_seat("level", levels[0] if level is None else level, rules.seats)
    handlings = _by_seat("handling", Handling() if handling is None else handling, rules.seats)
    players = []
    for seat in range(rules.seats):
        _check_queue(queues[seat], rules.kinds)
        check_number("level", first_levels[seat], levels[0], rules.goal_level or levels[-1])
        _check_handling(handlings[seat])
        # Rivals on fields of their own get the same pieces and holes; partners get a bag each.
        dealer = bag.stream(seed, seat if rules.shared_field else 0)
        pieces, bag_state = bag.refill(queues[seat], dealer, rules.randomizer, rules.kinds)
        players.append(
            Player(
                seat=seat,
                handling=rules.handling or handlings[seat],
                field=start,
                queue=pieces,
                bag_state=bag_state,
                garbage_state=bag.stream(seed, _GARBAGE_STREAM),
                level=first_levels[seat],
                gravity=rules.gravity(first_levels[seat]),
                hold=hold,
                clears_in_a_row=combo,
                back_to_back=back_to_back,
                incoming=((incoming, seed % rules.width),) if incoming else (),
            )
        )
    return Game(rules, players)


def _by_seat(name: str, value: Any, seats: int) -> list[Any]:
    """Return the argument called `name` as a list with one value for each seat."""
    if isinstance(value, Handling) or not isinstance(value, list | tuple):
        return [value] * seats
    if len(value) != seats:
        raise ValueError(f"{name} has {len(value)} entries for {seats} player(s)")
    return list(value)


def _check_switches(**switches: object) -> None:
    for name, value in switches.items():
        if not isinstance(value, bool):
            raise ValueError(f"{name} must be True or False, not {value!r}")


def _check_queue(queue: object, kinds: str) -> None:
    if not isinstance(queue, str) or queue.strip(kinds) or len(queue) > MAX_QUEUE:
        # Translators: "queue" is a link's parameter, and stays in English.
        cause = phrase("queue must be a string of at most {most} letters from {pieces}")
        raise ValueError(tr(cause, most=MAX_QUEUE, pieces=kinds))


def _check_handling(handling: object) -> None:
    if not isinstance(handling, Handling) or not isinstance(handling.recharge, bool):
        raise ValueError(f"handling must be a game.Handling, not {handling!r}")
    for name, value in handling._asdict().items():
        if name.endswith("_centiticks"):
            check_number(f"handling {name}", value, 0, MAX_HANDLING_CENTITICKS)
