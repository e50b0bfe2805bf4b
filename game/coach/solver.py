"""Perfect clears: find each tiling of the empty cells, then an order in which it can be played."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import combinations

from game.bot.work import Work, finish
from game.coach.tilings import Tile, Tilings
from game.engine.board.field import ORIGIN, STRIDE, Cell, Field, bit
from game.engine.moves.position import Move
from game.engine.moves.reach import covered, flood_from_spawn
from game.language import in_prose, tr, tr_count
from game.modes import SANDBOX, new_game, rules_for

MOST_PIECES = 10  # Ten pieces fill four empty rows.
MOST_NODES = 3_000_000
_FLOOD_NODES = 8
_OPEN_ROWS = 14  # Above a stack of up to this height, a piece can be steered anywhere.

_RULES = rules_for(SANDBOX)
_FULL = (1 << _RULES.width) - 1

Placed = tuple[str, tuple[Cell, ...]]  # A piece's letter and its cells.


def solve(field: Sequence[str], queue: str, hold: str | None = None) -> list[Move] | None:
    """Return moves that clear the whole field, or None if these pieces cannot.

    The search uses Practice's rules, and finds any perfect clear of up to ten pieces. The moves are
    ready for `Game.play`.

    Args:
        field: The stack, as rows from top to bottom.
        queue: The letters of the pieces, starting with the one in play.
        hold: The letter of the piece in Hold. A piece that is left in Hold may be played last.

    Raises ValueError if an argument is bad, if the field needs more than ten pieces, or if the
    search reaches its limit of 3,000,000 positions.

    >>> [move.piece for move in solve(["####......", "####......"], "SJLI")]
    ['J', 'L', 'I']
    """
    if isinstance(queue, list | tuple):
        if not all(isinstance(letter, str) for letter in queue):
            raise ValueError(f"queue must be the pieces' letters, such as 'IOT', not {queue!r:.60}")
        queue = "".join(queue)
    game = new_game(SANDBOX, field=field, queue=queue, hold=hold or None)
    return finish(search(game.field, queue, hold or None))


def search(
    field: Field, queue: str, hold: str | None, may_hold: bool = True
) -> Work[list[Move] | None]:
    """Search as `solve` does, in steps that can be spread over frames.

    `may_hold` is False if Hold has already been used for the piece in play.
    """
    spent, work = 0, _lowest_first(field, queue, hold, may_hold)
    while spent < MOST_NODES:
        try:
            nodes = next(work)
        except StopIteration as done:
            moves: list[Move] | None = done.value
            return moves
        spent += nodes
        yield nodes
    raise ValueError(
        tr("the search stopped at its limit of {most} positions", most=in_prose(MOST_NODES))
    )


def _lowest_first(
    field: Field, queue: str, hold: str | None, may_hold: bool
) -> Work[list[Move] | None]:
    """Try each set of rows that could be cleared, starting with the lowest."""
    pieces, tried = (hold or "") + queue if queue else "", False
    for rows in _rows_to_clear(field):
        count, odd = divmod(len(rows) * field.width - sum(map(int.bit_count, field.rows)), 4)
        yield 1
        if odd or not 0 < count <= len(pieces):
            continue
        if count > MOST_PIECES:
            if not tried and len(field.rows) > 4:
                raise ValueError(
                    tr_count(
                        "this field needs {count} piece; the limit is {most}",
                        "this field needs {count} pieces; the limit is {most}",
                        count,
                        most=MOST_PIECES,
                    )
                )
            continue
        tried, tilings = True, Tilings(_RULES.rotation, field, rows, pieces[: count + 1])
        yield from tilings.survey()
        orders = _Orders(field, pieces, queue[0], may_hold)
        streams = deque(tilings.streams())
        while streams:  # Take the streams in turn, since one unplayable tile spoils a whole stream.
            if tiles := next(streams[0], None):
                streams.rotate(-1)
                order = yield from orders.of(tiles)
                if order and (moves := _as_moves(field, queue, hold, order)):
                    return moves
            else:
                streams.popleft()
    return None


def _rows_to_clear(field: Field) -> Iterator[list[int]]:
    """Yield each set of rows that a perfect clear might fill.

    A set has every row with a filled cell, up to four rows above those, and any choice of the empty
    rows under a floating stack.
    """
    top = len(field.rows)
    bare = [y for y, row in enumerate(field.rows) if not row]
    for extra in range(5):
        for count in range(len(bare) + 1):
            for left_out in combinations(bare, count):
                yield [y for y in range(top + extra) if y not in left_out]


class _Orders:
    """Finds an order in which the queue and Hold can play the tiles of a tiling."""

    def __init__(self, field: Field, pieces: str, in_play: str, may_hold: bool) -> None:
        self._field, self._pieces, self._in_play = field, pieces, in_play
        self._first = pieces[:2] if may_hold else in_play
        self._walls = Field(field.width, field.height).solid
        self._floods: dict[tuple[str, int], set[int]] = {}
        self._nodes = 0

    def of(self, tiles: tuple[Tile, ...]) -> Work[list[Placed] | None]:
        """Return a playable order of these tiles, or None if there is none."""
        top = max(len(self._field.rows), *(y + 1 for tile in tiles for _, y in tile.cells))
        rows = [*self._field.rows, *[0] * (top - len(self._field.rows))]
        order = self._go_on(rows, tiles, self._first, set())
        nodes, self._nodes = self._nodes, 0
        yield nodes + len(tiles)
        return order

    def _go_on(
        self, rows: list[int], left: tuple[Tile, ...], at_hand: str, failed: set[int]
    ) -> list[Placed] | None:
        """Return an order for the tiles that are `left`, starting with a piece from `at_hand`.

        Cleared rows stay in `rows`, full, so that every row keeps its number. `failed` holds the
        sets of tiles that have been tried.
        """
        if not left:
            return []
        if (key := sum(tile.mask for tile in left)) in failed:
            return None
        failed.add(key)
        self._nodes += 1
        placed = self._placed(rows)
        cleared = sum(1 << y for y, row in enumerate(rows) if row == _FULL) if placed else 0
        standing = (row for y, row in enumerate(rows) if not cleared >> y & 1)
        stack = sum(row << ORIGIN + y * STRIDE for y, row in enumerate(standing))
        in_play = at_hand[-1] if placed else self._in_play
        for tile in sorted(left, key=lambda tile: tile.kind != in_play):  # Hold only if need be.
            if tile.kind not in at_hand or tile.gaps & ~cleared:
                continue
            # Lower each cell by the number of cleared rows beneath it.
            cells = [(x, y - (cleared % (1 << y)).bit_count()) for x, y in tile.cells]
            if not self._can_rest(tile.kind, sum(bit(*cell) for cell in cells), stack):
                continue
            after = rows.copy()
            for x, y in tile.cells:
                after[y] |= 1 << x
            kept = (at_hand if placed else self._pieces[:2]).replace(tile.kind, "", 1)
            others = tuple(other for other in left if other is not tile)
            rest = self._go_on(after, others, kept + self._pieces[placed + 2 : placed + 3], failed)
            if rest is not None:
                return [(tile.kind, tuple(sorted(cells))), *rest]
        return None

    def _placed(self, rows: list[int]) -> int:
        return (sum(map(int.bit_count, rows)) - sum(map(int.bit_count, self._field.rows))) // 4

    def _can_rest(self, kind: str, mask: int, stack: int) -> bool:
        solid = stack | self._walls
        if not mask >> STRIDE & solid:
            return False
        if not mask & covered(stack) and not stack >> ORIGIN + _OPEN_ROWS * STRIDE:
            return True
        if (kind, stack) not in self._floods:
            self._floods[kind, stack] = {at for at, _ in flood_from_spawn(_RULES, kind, solid)}
            self._nodes += _FLOOD_NODES
        return mask in self._floods[kind, stack]


def _as_moves(field: Field, queue: str, hold: str | None, order: list[Placed]) -> list[Move] | None:
    """Play an order in a real game, and return its moves, or None if one cannot be made in time."""
    # The game needs a piece after the queue. Choose one that differs from the last piece of the
    # order, so that it cannot be played in place of the one that is left in Hold.
    last_kind, _ = order[-1]
    unknown = "O" if last_kind == "I" else "I"
    game = new_game(
        SANDBOX, field=field.picture(), queue=queue[: MOST_PIECES + 1] + unknown, hold=hold
    )
    moves = []
    for piece, cells in order:
        available = game.position().moves()
        fitting = [move for move in available if move.piece == piece and move.cells == cells]
        if not fitting:
            return None
        moves.append(max(fitting, key=lambda move: (not move.hold, move.attack)))
        game.play(moves[-1])
    return moves
