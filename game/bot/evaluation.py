"""How good a placement is, and how good the stack that it leaves.

The base is Thiery and Scherrer's BCTS, its weights in hundredths so that every platform ranks
alike. A stack here is `Field.solid` without walls or margins: cell (x, y) is bit y * STRIDE + x.
"""

from functools import cache

from game.bot.motion import is_fast
from game.engine.field import KINDS, ORIGIN, STRIDE
from game.engine.player import Player
from game.engine.rules import Clear, Rules

_LANDING_HEIGHT = -1263
_ERODED_CELL = 660
_ROW_TRANSITION = -922
_COLUMN_TRANSITION = -1977
_HOLE = -1308
_WELL_CELL = -1049
_HOLE_DEPTH = -161
_ROW_WITH_HOLES = -2404

FATAL = -1_000_000
_NEAR_SPAWN = -3000
_UPHILL = -900  # A step up on the way out from the spawn, which a fast piece cannot climb.

_ROW_SENT = 2500
_BURN = -6000  # For each row of a small clear, which could have been part of a quad.
_IN_THE_WELL = -5000
_SAFE_ROWS = 12  # Above this, waiting garbage included, it stops stacking and digs.


@cache
def column(height: int) -> int:
    """Column 0. Multiplying it by one row's bits repeats that row all the way up."""
    return sum(1 << y * STRIDE for y in range(height))


def covered(stack: int) -> int:
    """Every cell that has a filled cell somewhere above it."""
    stack >>= STRIDE
    stack |= stack >> STRIDE
    stack |= stack >> 2 * STRIDE
    stack |= stack >> 4 * STRIDE
    stack |= stack >> 8 * STRIDE
    return stack | stack >> 16 * STRIDE


class Judge:
    """Scores for one player on the field as it stands. Higher is better."""

    def __init__(self, rules: Rules, player: Player) -> None:
        width = rules.width
        self._ones = ones = column(min(rules.height, rules.visible_rows + 4))
        self._floor = (1 << width) - 1
        self._inside = ones * self._floor
        self._carries = ones << width
        self._sides = ones | ones << width + 1
        self._edges = self._inside | self._carries
        self.stack = player.field.solid >> ORIGIN & column(rules.height) * self._floor
        self.walls = player.field.solid ^ self.stack << ORIGIN
        self._rim = 1 << rules.visible_rows * STRIDE if rules.lock_out else 0

        self._spawn = 0
        for seat in range(rules.seats):
            for kind in KINDS:
                self._spawn |= rules.rotation.piece(kind, *rules.spawn(seat, kind)).mask() >> ORIGIN
        self._near_spawn = covered(self._spawn) & ~covered(self._spawn >> 3 * STRIDE)
        self._left, self._right = _slopes(rules, ones) if is_fast(player) else (0, 0)

        self._well = 0
        self._clears = [0] * 5
        if rules.attack:
            self._clears[1:] = (_ROW_SENT * rules.attack(Clear(n)) for n in range(1, 5))
        if (rules.attack or rules.goal_ticks) and not is_fast(player):
            self._stack_for_quads(width, player)

    def _stack_for_quads(self, width: int, player: Player) -> None:
        """While it is safe, keep the lowest column open and wait for an I."""
        if len(player.field.rows) + sum(rows for rows, _ in player.incoming) > _SAFE_ROWS:
            return
        roofed = covered(self.stack)
        if roofed & ~self.stack:
            return
        shafts = [self._ones << x & ~self.stack for x in range(width)]
        self._well = max(reversed(shafts), key=int.bit_count)
        self._clears = [0, _BURN, 2 * _BURN, 3 * _BURN, 4 * _ROW_SENT]

    def place(self, stack: int, cells: int) -> tuple[int, int, int]:
        """The stack after locking these cells, the rows cleared, and the move's own score."""
        bottom = cells & -cells
        middle_twice = (cells.bit_length() - 1) // STRIDE + (bottom.bit_length() - 1) // STRIDE
        score = _LANDING_HEIGHT * middle_twice // 2
        if 0 < self._rim <= bottom:
            score += FATAL
        stack |= cells
        # Adding one to a full row carries into the column past the wall.
        full = stack + self._ones & self._carries
        if not full:
            return stack, 0, score + _IN_THE_WELL * bool(cells & self._well)
        lines = eroded = 0
        while full:
            carry = full.bit_length() - 1
            full ^= 1 << carry
            start = carry - carry % STRIDE
            lines += 1
            eroded += (cells >> start & self._floor).bit_count()
            stack = stack >> start + STRIDE << start | stack & (1 << start) - 1
        return stack, lines, score + _ERODED_CELL * lines * eroded + self._clears[min(lines, 4)]

    def rate(self, stack: int) -> int:
        empty = self._inside & ~stack
        holes = covered(stack) & empty
        # A well that is kept on purpose counts as wall, so that its depth costs nothing.
        kept = self._well & ~holes
        walled = (stack | kept) << 1 | self._sides
        score = _ROW_TRANSITION * ((walled ^ walled >> 1) & self._edges).bit_count()
        score += _COLUMN_TRANSITION * (stack ^ (stack << STRIDE | self._floor)).bit_count()
        wells = walled & walled >> 2 & empty & ~kept
        while wells:
            score += _WELL_CELL * wells.bit_count()
            wells = wells >> STRIDE & empty
        if holes:
            score += _HOLE * holes.bit_count()
            score += _ROW_WITH_HOLES * (holes + self._inside & self._carries).bit_count()
            while holes := holes << STRIDE & stack:
                score += _HOLE_DEPTH * holes.bit_count()
        if self._left:
            steps = stack & (empty >> 1 & self._left | empty << 1 & self._right)
            score += _UPHILL * steps.bit_count()
        if crowding := stack & self._near_spawn:
            score += _NEAR_SPAWN * crowding.bit_count()
        return score + FATAL if stack & self._spawn else score


def _slopes(rules: Rules, ones: int) -> tuple[int, int]:
    """The columns that pieces enter leftwards from the nearest spawn, and those rightwards."""
    centres = [rules.spawn(seat, "T")[0] + 1 for seat in range(rules.seats)]
    left = right = 0
    for x in range(rules.width):
        _, nearest = min((abs(x - centre), centre) for centre in centres)
        left |= (x < nearest) << x
        right |= (x > nearest) << x
    return left * ones, right * ones
