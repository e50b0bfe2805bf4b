"""A game as one player sees it, in whole moves and with no clock."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from game.engine.board.field import EMPTY, ORIGIN, STRIDE, Cell, Field, bit
from game.engine.board.rotation import Piece
from game.engine.board.spins import extend_chain
from game.engine.buttons import HOLD
from game.engine.moves.motion import TAP_TICKS, Motion, Node, Taps, Timers, taps_slide
from game.engine.moves.reach import Landing, covered, drops, entries, flood
from game.engine.rules import ROW, Handling, Rules
from game.engine.state import State

_STEERING_TICKS = 14 * TAP_TICKS  # Enough to turn a piece and take it from wall to wall.


class Move(NamedTuple):
    """One way to place a piece: where it locks and what that achieves.

    Moves come from `Position.moves`. Pass one to `Game.play` or to `Position.after`.
    """

    piece: str  # The piece's letter.
    cells: tuple[Cell, ...]  # Sorted, as (x, y) from the lower left.
    hold: bool  # Whether Hold is pressed first, so that `piece` is the one that it brings.
    spin: str  # "full" or "mini" for a spin, or else "".
    lines: int  # How many rows the move clears.
    attack: int  # The garbage rows that it would send in Versus, before any are cancelled.

    @property
    def mask(self) -> int:
        """The move's cells as a bitboard, in the layout of `Field.solid`."""
        return sum(bit(*cell) for cell in self.cells)

    @property
    def landing(self) -> Landing:
        """The move's bitboard and spin, as the move generator gives them."""
        return self.mask, self.spin


@dataclass(frozen=True, repr=False)
class Position:
    """What one player sees of a game at one moment. Get one from `Game.position`.

    `moves` lists what can be played, and `after` looks ahead without touching the game. A position
    is immutable, hashable and picklable, and `print` draws it. Two positions are equal if they look
    the same: the timers of the piece in play are not compared.
    """

    rules: Rules
    field: tuple[str, ...]  # The stack as rows of text, from top to bottom.
    hold: str | None  # The letter of the piece in Hold.
    next: str  # The letters of the previews that the mode shows.
    combo: int  # How many locks in a row have cleared.
    back_to_back: bool  # Whether the last clear was a quad or a spin.
    incoming: int  # Rows of garbage that are waiting.
    level: int
    _piece: Piece | None
    _hold_used: bool
    _seat: int
    _handling: Handling
    _partner: int  # The mask of a partner's piece.
    chain: int  # As `Player.chain`.
    _lines: int = dataclasses.field(compare=False)
    stack: Field = dataclasses.field(compare=False)
    _timers: Timers = dataclasses.field(compare=False)
    _buttons_down: bool = dataclasses.field(compare=False)  # Releasing them takes a tick.

    @classmethod
    def of(cls, game: State, seat: int) -> "Position":
        """Return the position of the player in `seat`, which must be a seat of the game."""
        player, rules = game.players[seat], game.rules
        piece = None if game.outcome or player.top_out else player.piece
        return cls(
            rules,
            tuple(player.field.picture()),
            player.hold,
            player.queue[: rules.previews],
            player.clears_in_a_row,
            player.back_to_back,
            sum(rows for rows, _ in player.incoming),
            player.level,
            piece,
            player.hold_used,
            seat,
            player.handling,
            game.obstacles(player) ^ player.field.solid,
            player.chain,
            player.lines,
            player.field,
            Timers.of(player, piece) if piece else Timers(),
            bool(player.held),
        )

    @property
    def piece(self) -> str | None:
        """The letter of the piece in play.

        It is None once the game is over, between two pieces, and when `after` has used up the
        previews.
        """
        return self._piece.kind if self._piece else None

    @cached_property
    def heights(self) -> tuple[int, ...]:
        """The height of each column in rows, from left to right. An empty column's is 0."""
        if not self.field:
            return (0,) * self.rules.width
        columns = map("".join, zip(*self.field, strict=True))
        return tuple(len(column.lstrip(EMPTY)) for column in columns)

    @property
    def holes(self) -> int:
        """The number of empty cells that have a filled cell somewhere above them."""
        return sum(self.heights) - sum(row.bit_count() for row in self.stack.rows)

    def moves(self) -> list[Move]:
        """Return every distinct move that buttons can make now, with those that use Hold last.

        Tucks and spins are included, as far as gravity, the lock delay and the player's handling
        allow. The list is empty if no piece is in play.
        """
        return list(self._moves)

    @cached_property
    def _moves(self) -> dict[Move, None]:
        return _recent_moves(self, self._timers, self._buttons_down)

    def _find_moves(self) -> dict[Move, None]:
        plain = [self.move_to(kind, each, False) for kind, each in self._landings(hold=False)]
        held = [self.move_to(kind, each, True) for kind, each in self._landings(hold=True)]
        if self.hold == self.piece:  # Swapping two of a kind changes nothing.
            same = set(plain)
            held = [move for move in held if move._replace(hold=False) not in same]
        return dict.fromkeys(sorted(plain) + sorted(held))

    def move_to(self, kind: str, landing: Landing, hold: bool) -> Move:
        """Return the `Move` that locks a `kind` at `landing`, without checking that it can."""
        mask, spin = landing
        cells = tuple(sorted(self.rules.rotation.covering(kind, mask).cells()))
        rows, full = dict(enumerate(self.stack.rows)), (1 << self.rules.width) - 1
        for x, y in cells:
            rows[y] = rows.get(y, 0) | 1 << x
        lines = list(rows.values()).count(full)
        perfect = lines > 0 and set(rows.values()) <= {0, full}
        clear, _, _ = extend_chain(lines, spin, perfect, self.combo, self.back_to_back, self.chain)
        return Move(kind, cells, hold, spin, lines, self.rules.attack(clear) if lines else 0)

    def _start(self, hold: bool) -> tuple[Motion, Piece, Node] | None:
        """Return the simulation, piece and node at the first moment that the piece can be moved.

        With `hold`, the piece is the one that Hold brings in. Returns None if there is none.
        """
        if self._piece is None:
            return None
        motion = self._motion(self._piece.kind)
        node = motion.start(self._piece, self._timers, self._buttons_down)
        if not hold:
            return motion, self._piece, node
        kind = self.hold or self.next[:1]
        may_hold = self.rules.hold and not self._hold_used and not motion.is_locked(node)
        piece = self._entering(kind, self.stack) if may_hold else None
        if piece is None:
            return None
        motion = self._motion(kind)
        return motion, piece, motion.start(piece, Timers(), TAP_TICKS)

    def _motion(self, kind: str) -> Motion:
        solid, gravity = self.stack.solid, self.rules.gravity(self.level)
        return Motion(
            self.rules, self._handling, gravity, kind, solid, solid | self._partner, self.level
        )

    def _entering(self, kind: str, stack: Field) -> Piece | None:
        pieces = entries(self.rules, self._seat, kind, stack.solid) if kind else []
        return next((piece for piece in pieces if piece.state == 0), None)

    def _landings(self, hold: bool) -> Iterator[tuple[str, Landing]]:
        """Yield the piece's letter with each landing that taps can reach in time.

        The flood lists what is reachable given unlimited time. Plain drops through open air need no
        further check; every other landing is confirmed by finding a route to it.
        """
        if not (start := self._start(hold)):
            return
        motion, piece, node = start
        solid = self.stack.solid | self._partner
        doubtful = set(flood(self.rules, piece.kind, solid, [(piece.state, 1 << piece.position)]))
        sure = {(mask, "") for mask in self._sure_drops(piece)}
        yield from ((piece.kind, landing) for landing in sure)
        if straight_down := motion.landing(node):
            doubtful.add(straight_down)
        doubtful -= sure
        if not doubtful:
            return
        for landing, _ in motion.explore([(node, ())], thorough=True):
            if landing in doubtful:
                yield piece.kind, landing
                doubtful.remove(landing)
                if not doubtful:
                    return

    def _sure_drops(self, piece: Piece) -> list[int]:
        """Return the mask of every plain drop, if there is time and room to steer to them all."""
        rules, stack = self.rules, self.stack
        sinks = 1 + rules.gravity(self.level) * _STEERING_TICKS // ROW
        in_the_open = (
            len(stack.rows) < piece.y - sinks and piece.y + piece.shape.box <= rules.height
        )
        if self._partner or taps_slide(self._handling) or not in_the_open:
            return []
        cells = sum(row << ORIGIN + y * STRIDE for y, row in enumerate(stack.rows))
        return drops(rules.rotation.shapes[piece.kind], stack.solid | covered(cells))

    def route(self, move: Move) -> Taps:
        """Return the buttons to tap for `move`, after releasing any held and before the drop.

        Raises ValueError if `move` is not one of `moves()`.
        """
        move = self._on_offer(move)
        start = self._start(move.hold)
        assert start
        motion, _, node = start
        routes = motion.explore([(node, (HOLD,) if move.hold else ())], thorough=True)
        wanted = move.landing
        return next(route for landing, route in routes if landing == wanted)

    def _on_offer(self, move: Move) -> Move:
        # Swapping two of a kind changes nothing, so only the plain move is listed.
        if isinstance(move, Move) and self.hold == self.piece and move not in self._moves:
            move = move._replace(hold=False)
        if not isinstance(move, Move) or move not in self._moves:
            raise ValueError(f"move must be one of this position's moves(), not {move!r:.200}")
        return move

    def after(self, move: Move) -> "Position":
        """Return the position that follows `move`. Neither this position nor the game changes.

        What the player cannot see stays unknown: `next` grows shorter, and no garbage is added.
        Raises ValueError if `move` is not one of `moves()`.
        """
        rules = self.rules
        stack = self.stack.with_cells(self._on_offer(move).cells, move.piece).cleared()
        _, combo, back_to_back = extend_chain(
            move.lines, move.spin, False, self.combo, self.back_to_back
        )
        queue, lines = self.next_after(move), self._lines + move.lines
        locked_out = rules.lock_out and min(y for _, y in move.cells) >= rules.visible_rows
        is_over = locked_out or (rules.must_clear and not move.lines)
        piece = None if is_over else self._entering(queue[:1], stack)
        level = rules.next_level(self.level, self._lines, move.lines)
        is_won = 0 < rules.goal_lines <= lines or 0 < rules.goal_level <= level
        chain = self.chain
        if move.lines and rules.counts_chains:
            chain = chain + 1 if back_to_back else 0
        return replace(
            self,
            field=tuple(stack.picture()),
            hold=self.piece if move.hold else self.hold,
            next=queue[1:] if piece else queue,
            combo=combo,
            back_to_back=back_to_back,
            incoming=max(0, self.incoming - move.attack),
            level=level,
            _piece=None if is_won else piece,
            _hold_used=False,
            _partner=0,
            chain=chain,
            _lines=lines,
            stack=stack,
            _timers=Timers(),
            _buttons_down=True,
        )

    def next_after(self, move: Move) -> str:
        """Return the previews that `move` leaves: an empty Hold takes the first of them."""
        return self.next[1:] if move.hold and not self.hold else self.next

    def __repr__(self) -> str:
        return (
            f"<Position of {self.rules.mode}: {self.piece} on {'/'.join(self.field) or 'nothing'}>"
        )

    def __str__(self) -> str:
        about = [
            f"Piece {self.piece or '-'}",
            f"hold {self.hold or '-'}",
            f"next {self.next or '-'}",
        ]
        if self.combo:
            about.append(f"combo {self.combo}")
        if self.back_to_back:
            about.append("back-to-back")
        if self.incoming:
            about.append(f"incoming {self.incoming}")
        rows = [f"|{row}|" for row in (EMPTY * self.rules.width, *self.field)]
        return "\n".join([", ".join(about), *rows, f"+{'-' * self.rules.width}+"])


@lru_cache(maxsize=4)
def _recent_moves(position: Position, timers: Timers, buttons_down: bool) -> dict[Move, None]:
    """Return a position's moves, so that `Game.play` need not find again those just listed.

    The other arguments only complete the cache's key, since equal positions may differ in them.
    """
    return position._find_moves()
