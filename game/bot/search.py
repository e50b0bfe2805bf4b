"""Ranking a piece's landings by looking one piece further, in slices of counted work."""

from collections.abc import Generator, Iterator
from typing import NamedTuple, TypeVar

from game.bot import partner as manners
from game.bot.evaluation import FATAL, Judge
from game.bot.motion import TAP_TICKS, Motion, Node, Route, is_fast, lowest, taps_slide
from game.bot.reach import blocked, entries, piece_at
from game.engine.buttons import CCW, CW
from game.engine.field import ORIGIN, STRIDE
from game.engine.rotation import Piece
from game.engine.state import PLAYING, State

T = TypeVar("T")
# A computation that yields the cost of each step, so that its caller can stop between any two.
Work = Generator[int, None, T]

# Costs are in nodes: a node is one position expanded or one stack rated.
_SET_UP_NODES = 10
_BEAM = 6
_HURRIED_BEAM = 4
_PRE_ROTATION = {0: (), 1: (CW,), 3: (CCW,)}


class Option(NamedTuple):
    score: int
    hold: bool
    cells: int  # As the evaluation lays them out.
    piece: Piece
    route: Route  # From where the piece was when the search began.


class Suggestion(NamedTuple):
    """Where a piece should rest. With `hold`, it is the piece that Hold brings in."""

    piece: Piece
    hold: bool


class Search:
    """Works on a snapshot, since the game moves on between slices."""

    def __init__(self, game: State, seat: int) -> None:
        self._rules = rules = game.rules
        self._player = player = game.players[seat].copy()
        self._partner = next((p.copy() for p in game.partners(game.players[seat])), None)
        self._judge = Judge(rules, player)
        self._pieces = (player.piece.kind if player.piece else "") + player.queue[: rules.previews]
        self._awkward = is_fast(player) or taps_slide(player)
        self._far = manners.far_side(rules, seat) if self._partner else []
        self._clear_worth = self._needed = 0

    def options(self) -> Work[list[Option]]:
        """Every landing that the piece, or the one from hold, can reach; the best first."""
        yield _SET_UP_NODES
        rules, player = self._rules, self._player
        if self._partner:
            self._clear_worth = manners.clear_worth(rules, player, self._partner)
            self._needed = yield from self._partners_spot()
        options = yield from self._first(self._pieces[0], hold=False)
        other = player.hold or self._pieces[1:2]
        if rules.hold and not player.hold_used and other != self._pieces[0]:
            options += yield from self._first(other, hold=True)
        options.sort(key=_best_first)
        # Without restarts of the lock delay, a fast piece has no time to spare for a second look.
        if options and self._pieces[1:] and (rules.lock_restarts or not is_fast(player)):
            options = yield from self._deepened(options)
        return options

    def _first(self, kind: str, hold: bool) -> Work[list[Option]]:
        judge, player = self._judge, self._player
        motion = self._motion(kind, judge.stack)
        if player.piece and not hold:
            starts: list[tuple[Node, Route]] = [(motion.live(player, player.piece), ())]
        else:
            starts = self._entries(motion, judge.stack)
        options: dict[int, Option] = {}
        for landing, node, route in motion.explore(starts):
            yield 1
            if (cells := landing >> ORIGIN) not in options:
                stack, score = self._place(judge.stack, cells)
                piece = piece_at(self._rules, kind, node[0], node[2])
                options[cells] = Option(score + judge.rate(stack), hold, cells, piece, route)
                yield 1
        return list(options.values())

    def _deepened(self, options: list[Option]) -> Work[list[Option]]:
        """Rescore the best few by their best sequel. The rest keep their order below those."""
        beam = _HURRIED_BEAM if self._awkward else _BEAM
        deep = []
        for option in options[:beam]:
            stack, score = self._place(self._judge.stack, option.cells)
            best = 2 * FATAL
            for kind in self._sequels(option.hold):
                best = max(best, (yield from self._best_score(stack, kind)))
            deep.append(option._replace(score=score + best + FATAL * (option.score < FATAL)))
        offset = min(option.score for option in deep) - options[len(deep) - 1].score - 1
        deep.sort(key=_best_first)
        return deep + [Option(option.score + offset, *option[1:]) for option in options[beam:]]

    def _sequels(self, hold: bool) -> list[str]:
        """The kinds that could be played next: the queue's, and the one in hold."""
        held = self._player.hold
        following = self._pieces[2 if hold and not held else 1]
        spare = self._pieces[0] if hold else held
        return [following, spare] if spare and spare != following else [following]

    def _best_score(self, stack: int, kind: str) -> Work[int]:
        best = 2 * FATAL
        seen = set()
        for cells in self._steered(stack, kind) if self._awkward else self._drops(stack, kind):
            yield 1
            if cells not in seen:
                seen.add(cells)
                after, score = self._place(stack, cells)
                best = max(best, score + self._judge.rate(after))
                yield self._awkward
        return best

    def _place(self, stack: int, cells: int) -> tuple[int, int]:
        stack, lines, score = self._judge.place(stack, cells)
        if self._partner:
            score += self._clear_worth if lines else manners.trespass(cells, self._far)
            if cells & self._needed:
                score += manners.NEEDED_SPOT
        return stack, score

    def _partners_spot(self) -> Work[int]:
        """Where the partner's piece fits best, judged as this player would from that seat."""
        partner, judge = self._partner, self._judge
        assert partner
        far = manners.far_side(self._rules, partner.seat)
        clear_worth = max(0, manners.clear_worth(self._rules, partner, self._player))
        best = (2 * FATAL, 0)
        kind = partner.piece.kind if partner.piece else partner.queue[0]
        for cells in self._drops(judge.stack, kind):
            stack, lines, score = judge.place(judge.stack, cells)
            score += clear_worth * bool(lines) + manners.trespass(cells, far)
            best = max(best, (score + judge.rate(stack), cells))
            yield 1
        return manners.spot_and_above(self._rules, best[1])

    def _motion(self, kind: str, stack: int) -> Motion:
        solid = self._judge.walls | stack << ORIGIN
        return Motion(self._rules, self._player, kind, solid, solid)

    def _entries(self, motion: Motion, stack: int) -> list[tuple[Node, Route]]:
        solid = self._judge.walls | stack << ORIGIN
        return [
            (motion.entering(piece, TAP_TICKS), _PRE_ROTATION[piece.state])
            for piece in entries(self._rules, self._player.seat, motion.kind, solid)
        ]

    def _steered(self, stack: int, kind: str) -> Iterator[int]:
        motion = self._motion(kind, stack)
        return (landing >> ORIGIN for landing, _, _ in motion.explore(self._entries(motion, stack)))

    def _drops(self, stack: int, kind: str) -> Iterator[int]:
        """Straight drops from the top: far cheaper than steering, and as good when it is slow."""
        rules = self._rules
        solid = self._judge.walls | stack << ORIGIN
        outlines = set()
        for shape in rules.rotation.shapes[kind]:
            outline = shape.mask // (shape.mask & -shape.mask)
            if outline in outlines:
                continue
            outlines.add(outline)
            closed = blocked(shape, solid)
            top = ORIGIN + (rules.height - shape.box) * STRIDE
            for at in range(top - 2, top + rules.width):
                if not closed >> at & 1:
                    yield shape.mask << lowest(closed, at) >> ORIGIN


def _best_first(option: Option) -> int:
    return -option.score


def by_preference(options: list[Option], claim: int) -> list[Option]:
    """Best first, once the spot that a partner's piece is over has been set aside."""
    return sorted(options, key=lambda o: -o.score - manners.CLAIMED_SPOT * bool(o.cells & claim))


def check_seat(game: State, seat: int) -> None:
    if not isinstance(game, State):
        raise ValueError(f"game must come from new_game, not {game!r}")
    if type(seat) is not int or not 0 <= seat < len(game.players):
        raise ValueError(f"seat must be from 0 to {len(game.players) - 1}, not {seat!r}")


def suggest(game: State, seat: int = 0) -> Suggestion | None:
    """Where the bot would put this player's piece, or None when no piece is in play."""
    check_seat(game, seat)
    player = game.players[seat]
    if game.status != PLAYING or player.piece is None:
        return None
    work = Search(game, seat).options()
    try:
        while True:
            next(work)
    except StopIteration as done:
        claim = manners.claim(game.rules, next(iter(game.partners(player)), None))
        best = by_preference(done.value, claim)[0]
        return Suggestion(best.piece, best.hold)
