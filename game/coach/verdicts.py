"""The verdict on one move.

The bot's searches only raise a suspicion. A move is marked if a short search and a long one both
prefer another, and the engine then bears out a gain that can be counted. See `game.coach.proof`.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from game.bot.aims import COMBO
from game.bot.beam import Ply
from game.bot.combos import ComboSearch
from game.bot.steering import is_fast_at
from game.bot.work import Work
from game.coach.combos import shortfall
from game.coach.move_loss import LossMeter, Plan
from game.coach.proof.claims import PLAN_PIECES, Claim, Measure, Prover
from game.coach.reasons import Reason, reason
from game.coach.stacks import Stack
from game.coach.turns import Turn, moves_within_reach
from game.engine.moves.position import Move
from game.engine.moves.reach import Landing
from game.language import phrase

GOOD, INACCURACY, MISTAKE, BLUNDER = VERDICTS = ("good", "inaccuracy", "mistake", "blunder")
# Translators: the coach's verdicts on a bad move, from the mildest to the worst, as in chess.
TITLES = {INACCURACY: phrase("Inaccuracy"), MISTAKE: phrase("Mistake"), BLUNDER: phrase("Blunder")}
LEAST_LOSS = {BLUNDER: 2.0, MISTAKE: 0.6, INACCURACY: 0.35}  # The unit is the cost of one hole.
TOLERANCE = LEAST_LOSS[INACCURACY]
_MOST_FOR_A_SUBTLETY = 0.55  # Harm that is hidden or brief is at most an inaccuracy.
_DOUBT = 0.15  # If a move covers a hole, this estimated loss is enough for the long search.
_REPAIR = 0.3  # Added for a needless hole, even if the search finds a way to mend it.
_SAFE_ROOM_ROWS = 6  # A stack is safe with this many visible rows above it.
# The search is shallower under fast gravity, where pieces cannot go everywhere.
_PLIES, _HURRIED_PLIES = 6, 3


class Finding(NamedTuple):
    """The verdict on a move, and the grounds for it."""

    verdict: str  # One of `VERDICTS`.
    why: Reason | None = None  # What is wrong with the move, or what excuses it.
    better: Move | None = None
    loss: float = 0  # How much the move gave up, in holes.
    claim: Claim | None = None  # What `better` was proved to gain.


class Examiner:
    """Judges moves. It keeps its searches' set-up, so use one examiner for many moves."""

    def __init__(self) -> None:
        self._meter = cache(LossMeter)
        self._combos = cache(ComboSearch)

    def examine(self, turn: Turn, aim: str, later: Sequence[Move] = ()) -> Work[Finding]:
        """Judge a turn's move as a way to play for this aim.

        `later` holds the player's next moves, if they are known. They may show what it was for.
        """
        position, move = turn.position, turn.move
        if move.hold and not (position.hold or position.next):
            return Finding(GOOD)  # The player could not see which piece Hold would bring.
        if not position.piece:
            return Finding(GOOD)  # The piece had room to come in only by being turned early.
        if aim != COMBO:
            return (yield from self._by_loss(turn, aim, later))
        found = yield from shortfall(self._combos(position.rules), turn)
        return _marked(*found) if found else Finding(GOOD)

    def _by_loss(self, turn: Turn, aim: str, later: Sequence[Move]) -> Work[Finding]:
        position, move = turn.position, turn.move
        rules, meter = position.rules, self._meter(position.rules, aim)
        stack = Stack(rules, meter.judge, meter.judge.stack_of(position.stack))
        covers = stack.covered_by(move) > 0 and not stack.after(move).has_slot
        estimate = yield from meter.estimate(position, move, later)
        is_clean = not covers and len(position.field) <= rules.visible_rows - _SAFE_ROOM_ROWS
        if estimate >= TOLERANCE and aim == "survival" and is_clean:
            # The survival weights alone would fault every well that is kept open for a quad.
            for_score = yield from self._meter(rules, "score").estimate(position, move, later)
            if for_score < TOLERANCE:
                estimate = for_score
        if estimate < (_DOUBT if covers else TOLERANCE):
            return Finding(GOOD, loss=estimate)
        suspect = _Suspect(turn, meter, later, estimate if covers else None)
        return (yield from suspect.finding(stack, self._meter(rules, "speed")))


class _Suspect:
    """A move that the short search dislikes, and the hunt for a plan that is provably better.

    `hole_loss` is the short search's estimate if the move covers a hole, and otherwise None.
    """

    def __init__(
        self, turn: Turn, meter: LossMeter, later: Sequence[Move], hole_loss: float | None
    ) -> None:
        self._turn, self._meter, self._later, self._hole_loss = turn, meter, later, hole_loss
        self._prover: Prover | None = None
        self._clean: dict[Landing, Move] = {}  # The other moves that add no holes.
        self._losses: dict[Landing, float] = {}  # Against the best plan that begins with each.
        self._best_clean: Plan | None = None  # The best plan that begins with a clean move.

    def finding(self, stack: Stack, tidy_meter: LossMeter) -> Work[Finding]:
        """Search for plans, and mark the move if one of them is proved."""
        position, move = self._turn.position, self._turn.move
        yield 1
        others = [each for each in moves_within_reach(position) if each.landing != move.landing]
        yield len(others)
        self._clean = {each.landing: each for each in others if stack.covered_by(each) <= 0}
        found = yield from self._among(others)
        # The best plans may all build overhangs that pay too late to be proved. Against a hole,
        # plans that begin without one are tried next, and then plans that go on without one.
        if not found and self._hole_loss is not None:
            found = yield from self._among(list(self._clean.values()))
            found = found or (yield from self._tidily(tidy_meter))
            found = found or (yield from self._at_once())
        return found or Finding(GOOD, loss=min(max(self._losses.values(), default=0), TOLERANCE))

    def _among(self, others: list[Move]) -> Work[Finding | None]:
        if not others:
            return None
        position, move = self._turn.position, self._turn.move
        is_fast = is_fast_at(position.rules, position.rules.gravity(position.level))
        plies = _HURRIED_PLIES if is_fast else _PLIES
        found = yield from self._meter.compare(position, move, self._later, plies, others)
        for loss, plan in found.plans:
            _, first, _ = plan[0]
            if self._hole_loss is not None and first in self._clean:
                if not self._best_clean or loss > self._best_clean.loss:
                    self._best_clean = Plan(loss, plan)
                loss = max(loss, (loss + self._hole_loss) / 2) + _REPAIR
            self._losses.setdefault(first, loss)
            if loss < TOLERANCE:
                continue
            if not self._prover:
                self._prover = Prover(self._turn, self._meter.aim, found.counting, found.own_line)
                yield from self._prover.prepare()
            if finding := (yield from self._proved(plan, loss)):
                return finding
        return None

    def _tidily(self, tidy_meter: LossMeter) -> Work[Finding | None]:
        """Try clean continuations of the clean moves that the long search prefers."""
        losses, position, move = self._losses, self._turn.position, self._turn.move
        firsts = [it for landing, it in self._clean.items() if losses.get(landing, 0) >= TOLERANCE]
        if not firsts:
            return None
        found = yield from tidy_meter.compare(position, move, (), PLAN_PIECES, firsts)
        for _, plan in found.plans:
            _, first, _ = plan[0]
            if finding := (yield from self._proved(plan, losses[first], only_holes=True)):
                return finding
        return None

    def _at_once(self) -> Work[Finding | None]:
        """Mark a hole that can soon be mended, if the long search finds the repair costly."""
        plan = self._best_clean
        if not (plan and self._prover) or plan.loss < TOLERANCE:
            return None
        return self._explained(
            (yield from self._prover.prove_needless_hole(plan.plies[0])), plan.loss
        )

    def _proved(
        self, plan: Sequence[Ply], loss: float, only_holes: bool = False
    ) -> Work[Finding | None]:
        assert self._prover
        yield 1
        return self._explained((yield from self._prover.prove(plan, only_holes)), loss)

    def _explained(self, claim: Claim | None, loss: float) -> Finding | None:
        if not claim:
            return None
        why = reason(self._turn.position, self._turn.move, claim, self._meter.judge)
        return _marked(why, claim, loss)


def _marked(why: Reason, claim: Claim, loss: float) -> Finding:
    if claim.measure is Measure.ALIVE:
        loss = max(loss, LEAST_LOSS[BLUNDER])
    elif claim.is_brief or not why.is_plain:
        loss = min(loss, _MOST_FOR_A_SUBTLETY)
    verdict = next(name for name, least in LEAST_LOSS.items() if loss >= least)
    return Finding(verdict, why, claim.line[0], loss, claim)
