"""Describing a move as the key presses that a person would make, and playing those presses."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from game.engine.board.field import Field, bit
from game.engine.board.rotation import Piece
from game.engine.board.spins import spin_test
from game.engine.buttons import CCW, CW, FLIP, HARD, HOLD, LEFT, RIGHT, SOFT
from game.engine.moves.reach import Landing, entries
from game.engine.rules import Rules
from game.engine.state import State

# A step is one press. This gives the name of each step, and the button that it presses.
STEPS = {
    "hold": HOLD,
    "cw": CW,
    "ccw": CCW,
    "left": LEFT,
    "right": RIGHT,
    "far-left": LEFT,  # Kept down until the piece stops.
    "far-right": RIGHT,
    "flip": FLIP,
    "down": SOFT,  # Kept down until the piece lands.
    "row": SOFT,  # One tap.
    "drop": HARD,  # A sonic drop does not lock the piece, so "lock" follows it.
    "lock": SOFT,  # Kept down until the piece locks.
    "early-cw": CW,  # Kept down until the next piece has come in.
    "early-ccw": CCW,
}
_QUARTERS = {"cw": 1, "ccw": 3, "flip": 2}
# Each shift's direction, and the most columns that it moves.
_SHIFTS = {"left": (-1, 1), "right": (1, 1), "far-left": (-1, 99), "far-right": (1, 99)}

Steps = tuple[str, ...]


def shortest(
    rules: Rules, solid: int, piece: Piece, landing: Landing, half_turns: bool = True
) -> Steps | None:
    """Return the fewest steps that lock `piece` at `landing`, or None if there is no way.

    Gravity and the lock delay are ignored. Lowering the piece is tried only if nothing else works.
    """
    usual = [*_SHIFTS, "cw", "ccw"]
    if rules.half_turns and half_turns:
        usual.append("flip")
    lower = "drop" if rules.hard_drop and not rules.hard_drop_locks else "down"
    # The steps that lock the piece as soon as it lands, so that nothing can follow them.
    locking = ("down", "row") if rules.soft_drop_locks and rules.lock_delay_ticks else ()
    for moves in (usual, [*usual, lower], [*usual, lower, "row"]):
        queue: list[tuple[Piece, int | None, Steps]] = [(piece, None, ())]
        seen = {(piece, "")}
        for here, kick, steps in queue:
            rows = here.room_below(solid)
            spin = "" if rows else _spin(rules, solid, here, kick)
            if (here.moved(0, -rows).mask(), spin) == landing:
                return (*steps, *_ending(rules, rows))
            for move in moves:
                there, kick = _after(rules, solid, here, move)
                if move in locking and not there.room_below(solid, 1):
                    continue
                key = there, _spin(rules, solid, there, kick)
                if there != here and key not in seen:
                    seen.add(key)
                    queue.append((there, kick, (*steps, move)))
    return None


def _ending(rules: Rules, rows: int) -> Steps:
    """Return the steps that lock a piece that is `rows` above its landing."""
    if rules.hard_drop and rules.hard_drop_locks:
        return ("drop",)
    return ("drop", "lock") if rows and rules.hard_drop else ("lock",)


@lru_cache(maxsize=512)
def fewest_to(rules: Rules, piece: Piece) -> Steps:
    """Return the finesse steps for this piece's columns and orientation.

    They start from the spawn, on an empty field, and use no half turn.
    """
    floor = Field(rules.width, rules.height).solid
    landing = piece.moved(0, -piece.room_below(floor)).mask(), ""
    return shortest(rules, floor, entries(rules, 0, piece.kind, floor)[0], landing, False) or ()


def _spin(rules: Rules, solid: int, piece: Piece, kick: int | None) -> str:
    test = spin_test(rules, piece.kind)
    return test(solid, piece.state, piece.position, kick) if test else ""


def _after(rules: Rules, solid: int, piece: Piece, step: str) -> tuple[Piece, int | None]:
    if step in _SHIFTS:
        way, most = _SHIFTS[step]
        return piece.moved(way * piece.room_beside(solid, way, most), 0), None
    if step not in _QUARTERS:
        return piece.moved(0, -piece.room_below(solid, 1 if step == "row" else 99)), None
    turned, kick = rules.rotation.turn(piece, _QUARTERS[step], solid) or (piece, 0)
    return turned, 0 if step == "flip" else kick


def steps_to(
    game: State, kind: str, cells: Iterable[tuple[int, int]], spin: str = "", hold: bool = False
) -> Steps | None:
    """Return the fewest steps that lock the first seat's piece on `cells`, or None if none do.

    They start from where the piece is now. With `hold`, they start by holding it, and then move the
    `kind` that comes in.
    """
    player, solid = game.players[0], game.field.solid
    starts = entries(game.rules, 0, kind, solid)[:1] if hold else [player.piece]
    landing = sum(bit(*cell) for cell in cells), spin
    found = shortest(game.rules, solid, starts[0], landing) if starts and starts[0] else None
    return ("hold", *found) if found and hold else found


def masks_of(game: State, step: str) -> Iterator[int]:
    """Yield one mask per tick that performs a step for the first seat, ending with a release.

    The caller must step the game with each mask before asking for the next.
    """
    player, button = game.players[0], STEPS[step]
    while player.piece is None and not game.outcome:
        yield button if step.startswith("early") else 0
    if not step.startswith("early"):
        placed = player.pieces
        yield button
        while player.pieces == placed and player.piece and not game.outcome:
            solid, piece = game.field.solid, player.piece
            if step.startswith("far"):
                direction, _ = _SHIFTS[step]
                goes_on = piece.room_beside(solid, direction, 1)
            else:
                goes_on = step == "lock" or (step == "down" and piece.room_below(solid, 1))
            if not goes_on:
                break
            yield button
    yield 0
