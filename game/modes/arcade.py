"""Arcade: the rules of the 1998 arcade game, with the sonic drop of Doubles.

The scoring, the grades and the entry delay are tetris.wiki's. The gravity table, the line-clear
delay and the times for Grand Master are those of NullpoMino's Grade Mania, whose grades agree.
"""

from bisect import bisect_right
from typing import NamedTuple

from game.engine.game import Game
from game.engine.player import Player
from game.engine.rules import ROW, TICK, TICKS_PER_SECOND, Clear, Handling, Lock, Rules
from game.language import phrase
from game.modes.parts import figures, ranking
from game.modes.parts.mode import Mode
from game.modes.rulesets import randomizers
from game.modes.rulesets.arika import ARIKA
from game.modes.rulesets.basics import from_level
from game.modes.rulesets.pieces import centred

GOAL = 999
ENTRY_TICKS = 30
CLEAR_TICKS = 41
_SPEEDS = (  # In 1/256 row a tick, from each level on.
    {0: 4, 30: 6, 35: 8, 40: 10, 50: 12, 60: 16, 70: 32, 80: 48, 90: 64, 100: 80, 120: 96}
    | {140: 112, 160: 128, 170: 144, 200: 4, 220: 32, 230: 64, 233: 96, 236: 128, 239: 160}
    | {243: 192, 247: 224, 251: 256, 300: 512, 330: 768, 360: 1024, 400: 1280, 420: 1024}
    | {450: 768, 500: 5120}
)
_GRADES = (*"987654321", *(f"S{number}" for number in range(1, 10)))
_GRADE_SCORES = (  # The score that earns each grade after the first.
    *(400, 800, 1_400, 2_000, 3_500, 5_500, 8_000, 12_000),
    *(16_000, 22_000, 30_000, 40_000, 52_000, 66_000, 82_000, 100_000, 120_000),
)
# For Grand Master: each level to reach, with the least score and the most seconds on reaching it.
_CHECKPOINTS = ((300, 12_000, 255), (500, 40_000, 450), (GOAL, 126_000, 810))
_GRAND_MASTER = 10_000_000  # Added to the score in the ranking, so that the grade comes first.


class Standing(NamedTuple):
    """What Arcade keeps between pieces."""

    combo: int = 1  # The factor that the clears in a row have built up.
    checkpoints: int = 0  # How many of the conditions for Grand Master have been met.
    section_ends: tuple[int, ...] = ()  # The tick at which each hundred levels were finished.


def _next_stop(level: int) -> int:
    return min(GOAL, level // 100 * 100 + 100)


def _next_level(level: int, lines: int, cleared: int) -> int:
    """Add a level for each line, and then one for the next piece unless it would end a section."""
    level = min(GOAL, level + cleared)
    return level + 1 if level + 1 < _next_stop(level) else level


def _points(clear: Clear, level: int, dropped: int = 0, combo: int = 1) -> int:
    points = (-(-(level + clear.lines) // 4) + dropped) * clear.lines * _combo(combo, clear)
    return 4 * points if clear.perfect else points


def _combo(before: int, clear: Clear) -> int:
    return before + 2 * clear.lines - 2 if clear.lines else 1


def _lock_points(player: Player, lock: Lock) -> int:
    """Score a clear. A row of a sonic drop counts as the tick of soft drop that it saves."""
    return _points(lock.clear, lock.level, lock.soft_ticks + lock.hard_rows, player.own.combo)


def _after_lock(player: Player, lock: Lock) -> Standing:
    combo, checkpoints, ends = player.own
    for level, score, seconds in _CHECKPOINTS:
        is_in_time = lock.tick <= seconds * TICKS_PER_SECOND
        if lock.level < level <= player.level and player.score >= score and is_in_time:
            checkpoints += 1
    if lock.level < _next_stop(lock.level) <= player.level:
        ends += (lock.tick,)
    return Standing(_combo(combo, lock.clear), checkpoints, ends)


def _merit(game: Game) -> int:
    player = game.players[0]
    return player.score + (_GRAND_MASTER if player.own.checkpoints == len(_CHECKPOINTS) else 0)


def _grade(merit: int) -> str:
    return "GM" if merit >= _GRAND_MASTER else _GRADES[bisect_right(_GRADE_SCORES, merit)]


def _grade_and_score(merit: int) -> str:
    score = merit % _GRAND_MASTER
    return f"{_grade(merit)} ({figures.spaced(score)})" if score else _grade(merit)


def _level_and_stop(now: figures.Reading) -> str:
    """Return the level and the next stop, or the goal if Custom has set a nearer one."""
    level, goal = now.player.level, now.game.rules.goal_level or GOAL
    return f"{level} / {min(_next_stop(level), goal)}"


def _section_time(now: figures.Reading) -> str:
    """Return the time in this section. Results has a row for each, so it is hidden at the end."""
    began = max(now.player.own.section_ends, default=0)
    return "" if now.game.outcome else figures.clock(now.game.tick - began, 0)


def _last_section_time(now: figures.Reading) -> str:
    ends: tuple[int, ...] = now.player.own.section_ends
    began, ended = (0, 0, *ends)[-2:]
    return figures.clock(ended - began, 1) if ended and not now.game.outcome else ""


RULES = Rules(
    hidden_rows=1,
    previews=1,
    ghost_below_level=100,
    hold=False,
    rotation=ARIKA,
    randomizer=randomizers.history,
    handling=Handling(15 * TICK, TICK, TICK),
    spawn=centred(ARIKA, inside=True),
    entry_delay_ticks=lambda lock: ENTRY_TICKS + (CLEAR_TICKS if lock.clear.lines else 0),
    pre_rotation=True,
    gravity=lambda level: from_level(_SPEEDS, level) * (ROW // 256),
    lock_delay_ticks=30,
    soft_drop_locks=True,
    hard_drop_locks=False,
    points=_points,
    next_level=_next_level,
    goal_level=GOAL,
    section_levels=100,
    own_state=Standing(),
    lock_points=_lock_points,
    after_lock=_after_lock,
)

MODE = Mode(
    title=phrase("Arcade"),
    summary=phrase("Climb to level 999 and earn a grade"),
    emblem="T",
    place=80,
    rules=lambda: RULES,
    levels=range(GOAL),
    hud=(
        figures.Figure(
            phrase("Grade"), lambda now: _grade(_merit(now.game)), spotlight=True, name="grade"
        ),
        figures.Figure(phrase("Level"), _level_and_stop, name="level"),
        figures.TIME,
        figures.SCORE,
        figures.Figure(phrase("Section"), _section_time, runs=True, name="section"),
        # Translators: The time that the previous hundred levels took.
        figures.Figure(phrase("Last section"), _last_section_time, name="last_section"),
    ),
    ranking=ranking.most(phrase("Grade"), _merit, _grade_and_score),
    medals=ranking.scores(2_000, 12_000, 40_000, 120_000, _GRAND_MASTER),
    look="flat",
    theme="cabinet",
    countdown=True,
)
