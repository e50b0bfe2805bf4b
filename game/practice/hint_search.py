"""Moves to follow: a hint, or a perfect clear. Both are looked for between frames."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.bot.work import Work
from game.engine.board.field import EMPTY, Cell
from game.engine.game import Game
from game.language import tr
from game.match.frame_budget import BudgetedWork
from game.modes import SANDBOX, rules_for

_SHARE_S = 0.008
_PIECES_SEARCHED = 11  # Ten fill four rows, and one more may stay in Hold.
# The solver plays by Practice's rules, so its moves suit only rules that agree on these.
_SOLVER_NEEDS = ("width", "visible_rows", "rotation", "half_turns", "hold")

Filled = frozenset[Cell]


def filled(picture: Sequence[str]) -> Filled:
    """Return the filled cells of a field's picture."""
    rows = enumerate(reversed(picture))
    return frozenset((x, y) for y, row in rows for x, cell in enumerate(row) if cell != EMPTY)


class PlannedMove(NamedTuple):
    """A placement that the player is shown."""

    stack: Filled  # The stack that it is played on.
    piece: str
    cells: tuple[Cell, ...]
    spin: str = ""

    def needs_hold(self, game: Game) -> bool | None:
        """Say whether Hold must be pressed first, or return None if it cannot be played now."""
        player = game.players[0]
        if not player.piece or self.stack != filled(game.field.picture()):
            return None
        if player.piece.kind == self.piece:
            return False
        return (not player.hold_used and (player.hold or player.queue[0]) == self.piece) or None


class HintSearch:
    """A search for one good move, or with `to_clear` for a perfect clear, and what it found."""

    def __init__(self, game: Game, to_clear: bool) -> None:
        self.to_clear = to_clear
        self.moves: list[PlannedMove] = []
        self.limit = ""  # Why the search stopped short, if it did.
        self._pieces = game.players[0].pieces
        self._hold_used = game.players[0].hold_used
        work = (_perfect_clear if to_clear else _hint)(game.copy())
        self._search: BudgetedWork[list[PlannedMove]] | None = BudgetedWork(work)

    @property
    def nodes(self) -> int | None:
        """How many positions have been tried, or None once the search is over."""
        return self._search.nodes if self._search else None

    def think(self) -> None:
        """Search for this frame's share of time."""
        try:
            if self._search and self._search.run(_SHARE_S):
                self.moves, self._search = self._search.result, None
        except ValueError as error:
            self.limit, self._search = str(error), None

    def placed(self, game: Game) -> int:
        """Return how many pieces have been placed since the search was asked for."""
        return game.players[0].pieces - self._pieces

    def is_where_it_began(self, game: Game) -> bool:
        """Say whether the player has neither placed nor held a piece since."""
        return not self.placed(game) and game.players[0].hold_used == self._hold_used

    def next_move(self, game: Game) -> PlannedMove | None:
        """Return the next planned move, if the player has kept to those before it."""
        placed = self.placed(game)
        move = self.moves[placed] if 0 <= placed < len(self.moves) else None
        return move if move and move.needs_hold(game) is not None else None


def _hint(game: Game) -> Work[list[PlannedMove]]:
    from game.bot.planner import Planner
    from game.bot.skills import SKILLS

    yield 0  # Loading the bot may have used up this frame's time.
    planner, rules = Planner(SKILLS["expert"]), game.rules
    options = yield from planner.options(game, 0, planner.effort(rules, game.players[0]))
    if not options:
        return []
    best = options[0]
    mask, spin = best.landing
    return _planned(game, [(best.kind, rules.rotation.covering(best.kind, mask).cells(), spin)])


def _perfect_clear(game: Game) -> Work[list[PlannedMove]]:
    """Search with pieces beyond the previews too, since the bags to come are decided."""
    from game.coach.solver import search

    yield 0
    player, rules, usual = game.players[0], game.rules, rules_for(SANDBOX)
    if any(getattr(rules, name) != getattr(usual, name) for name in _SOLVER_NEEDS):
        raise ValueError(
            tr("perfect clears can be found only with Practice's well, pieces and Hold")
        )
    queue = (player.piece.kind if player.piece else "") + player.queue
    dealer = player.bag_state
    while len(queue) < _PIECES_SEARCHED:
        more, dealer = rules.randomizer(rules.kinds, queue, dealer)
        queue += more
    moves = yield from search(
        game.field, queue[:_PIECES_SEARCHED], player.hold, may_hold=not player.hold_used
    )
    return _planned(game, [(move.piece, move.cells, move.spin) for move in moves or ()])


def _planned(game: Game, moves: Iterable[tuple[str, tuple[Cell, ...], str]]) -> list[PlannedMove]:
    field, planned = game.field, []
    for piece, cells, spin in moves:
        planned.append(PlannedMove(filled(field.picture()), piece, cells, spin))
        field = field.with_cells(cells, piece).cleared()
    return planned
