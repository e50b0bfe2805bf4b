"""Puzzles: the worst moves of a review, as JSON data that can be stored and played again."""

import json
import re
from collections.abc import Mapping
from typing import Any
from zlib import crc32

from game.bot.aims import COMBO, aim_at
from game.bot.work import Work
from game.coach.move_loss import HOLE
from game.coach.proof.trial import as_seen
from game.coach.reasons import Reason
from game.coach.review import Review, Reviewed
from game.coach.setups import may_be_an_opener
from game.coach.steps import steps_to
from game.coach.turns import Turn
from game.coach.verdicts import GOOD, LEAST_LOSS, MISTAKE, Examiner, Finding
from game.coach.wording.reasons import is_known
from game.engine.board.field import EMPTY
from game.engine.moves.position import Move
from game.engine.rules import Rules
from game.language import tr
from game.match.setup import Setup
from game.text.documents import parse

FROM_A_GAME = 3  # The most puzzles that one game gives.
_APART_PIECES = 4  # Puzzles are this far apart, since one slip often leads to more like it.
_MOST_HOLES = 5
# Above this percentage of the visible rows, a game is being lost and has little to teach.
_MOST_HEIGHT_PERCENT = 75
_AIMS = (*HOLE, COMBO)


def costliest(review: Review) -> dict[str, dict[str, Any]]:
    """Return puzzles for a review's worst moves, each under a key made from its position."""
    taken: dict[int, dict[str, Any]] = {}
    for number, found in sorted(enumerate(review.moves), key=lambda pair: _rank(pair[1])):
        seen = found.position
        is_fair = 100 * len(seen.field) <= _MOST_HEIGHT_PERCENT * seen.rules.visible_rows
        is_new = all(abs(number - other) >= _APART_PIECES for other in taken)
        if len(taken) < FROM_A_GAME and found.loss >= LEAST_LOSS[MISTAKE] and is_fair and is_new:
            puzzle = _as_data(found, review.replay.setup)
            if found.better and _can_be_shown(_setup(puzzle), found.better):
                taken[number] = puzzle
    return {f"{crc32(json.dumps(each['position']).encode()):08x}": each for each in taken.values()}


def _can_be_shown(setup: Setup, move: Move) -> bool:
    """Return whether a move can be made with nothing falling.

    Where a soft drop locks, only gravity can land a piece that is then to be tucked.
    """
    return bool(steps_to(setup.start(), move.piece, move.cells, move.spin, move.hold))


def _empty_field(rules: Rules) -> list[str]:
    """Return an empty field for `new_game`, which takes no rows to mean the mode's own stack."""
    return [EMPTY * rules.width] if rules.start_field else []


def _rank(found: Reviewed) -> tuple[bool, float]:
    """Sort by loss, but put ruined stacks last, because every move on them loses much."""
    return found.position.holes > _MOST_HOLES and found.aim != "digging", -found.loss


def _as_data(found: Reviewed, setup: Setup) -> dict[str, Any]:
    seen = found.position
    position = {
        "field": seen.field or _empty_field(seen.rules),
        "queue": f"{seen.piece}{seen.next}",
        "hold": seen.hold,
        "combo": seen.combo,
        "back_to_back": seen.back_to_back,
        "incoming": seen.incoming,
    }
    data: dict[str, Any] = {"mode": setup.mode, "options": dict(setup.options), "aim": found.aim}
    data |= {"position": position, "played": found.move, "better": found.better}
    why = found.why or Reason("")
    data["reason"] = f"{why.kind}/{why.number}/{why.next_piece}"
    return dict(json.loads(json.dumps(data)))


def stored_reason(puzzle: Mapping[str, Any]) -> Reason | None:
    """Return what was wrong with a puzzle's move, or None if `check_again` must work it out.

    Older puzzles hold English words here, and those are never shown.
    """
    found = re.fullmatch(r"(\w+)/([0-9]{1,3})/(.?)", puzzle["reason"])
    why = Reason(found[1], number=int(found[2]), next_piece=found[3]) if found else None
    return why if why and is_known(why) else None


def _setup(puzzle: Mapping[str, Any]) -> Setup:
    start = {"seed": 0, "handling": [], "position": puzzle["position"] | {"still": True}}
    return Setup.from_json({**puzzle, **start})


def _move(data: list[Any]) -> Move:
    """Read a move that was stored as JSON. Raises ValueError or TypeError if it is damaged."""
    piece, cells, hold, spin, lines, attack = data
    if hold not in (False, True) or spin not in ("", "mini", "full"):
        raise ValueError("that is no move")
    return Move(piece, tuple((x, y) for x, y in cells), hold, spin, int(lines), int(attack))


def opens(puzzle: Mapping[str, Any]) -> bool:
    """Return whether a stored puzzle is intact, and is of a mode that this game has."""
    try:
        game = _setup(puzzle).start()
        width, height = game.rules.width, game.rules.height
        for move in (_move(puzzle["played"]), _move(puzzle["better"])):
            if not all(0 <= x < width and 0 <= y < height for x, y in move.cells):
                return False
            game.rules.rotation.covering(move.piece, move.mask)
    except (ValueError, TypeError, KeyError, OverflowError):
        return False
    return puzzle["aim"] in _AIMS and not game.outcome


def set_up(puzzle: Mapping[str, Any]) -> tuple[Setup, Move, Move]:
    """Return a puzzle's setup, the move that was played and the better move."""
    return _setup(puzzle), _move(puzzle["played"]), _move(puzzle["better"])


def check_again(puzzle: Mapping[str, Any]) -> Work[Finding]:
    """Judge the move of an older puzzle. A good verdict makes it unsound, unless it was proved."""
    setup, played, _ = set_up(puzzle)
    trial = as_seen(setup.start(), 0)
    position = trial.position()
    if may_be_an_opener(position):  # Only the rest of the game could tell, and that is not kept.
        return Finding(GOOD)
    offered = {(move.piece, move.landing): move for move in reversed(position.moves())}
    yield len(offered)
    if not (move := offered.get((played.piece, played.landing))):
        return Finding(GOOD)
    return (yield from Examiner().examine(Turn(position, move, 0, trial), puzzle["aim"]))


def position_to_try(setup: Setup, position: Mapping[str, Any], found: Reviewed | None) -> str:
    """Return a position of a game as text, with the coach's aim and better move if it has any."""
    rules = setup.start().rules
    start = {"field": _empty_field(rules), **position, "still": True}
    data = setup.to_json() | {"position": start, "handling": [], "aim": aim_at(rules, 0)}
    return json.dumps(data | ({"aim": found.aim, "better": found.better} if found else {}))


def read_position_to_try(text: str) -> tuple[Setup, str, Move | None]:
    """Return the game, aim and better move that `position_to_try` wrote, or raise ValueError.

    The move is left out if it cannot be made with nothing falling.
    """
    data = parse(text)
    setup = Setup.from_json(data)
    game, better = setup.start(), data.get("better")
    aim = data.get("aim") or game.rules.aim
    is_playable = aim in _AIMS and setup.position.get("still") and not game.outcome
    if not is_playable or (better and not opens(data | {"aim": aim, "played": better})):
        raise ValueError(tr("its position is damaged"))
    return setup, aim, _move(better) if better and _can_be_shown(setup, _move(better)) else None
