"""The search for rules in which every piece must clear a line.

Few placements clear one, and they lead to few stacks: about forty in a well four wide. So this
search tries every order of the pieces in view, and remembers what each piece can do on each stack.
"""

from game.bot.evaluation import Judge
from game.bot.skills import Skill
from game.bot.steering import motion_for, pieces_in_view, starts_for
from game.bot.work import Candidate, Work
from game.engine.board.field import ORIGIN
from game.engine.moves.reach import flood_from_spawn
from game.engine.player import Player
from game.engine.rules import Rules

CLEAR = 10_000  # The score of one more piece that clears. Chances are fractions of it.
_UNSEEN_PIECES = 4  # How far the bot looks past the previews, taking every piece as equally likely.
_FLOOD_NODES = 5
_MOST_FLOODS = 600  # In one search. A well four wide with three cells in it needs about half.
_MOST_REMEMBERED = 50_000


class ComboSearch:
    """Finds how long a combo can go on. Keep one for many searches, since it remembers stacks.

    Stacks are in the layout of `game.bot.evaluation`, and a *spare* is as in `LineState`.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.judge = Judge(rules, {})
        self._after: dict[tuple[int, str], list[int]] = {}
        self._scores: dict[tuple[int, str, str, int], int] = {}
        self._floods = 0

    @property
    def is_cut_short(self) -> bool:
        """Whether this search has met too many stacks, so that its scores may be too low."""
        return self._floods > _MOST_FLOODS

    def begin(self) -> None:
        """Start a new search, with a fresh allowance of work."""
        if self.is_cut_short or len(self._scores) > _MOST_REMEMBERED:
            self._after, self._scores = {}, {}
        self._floods = 0

    def candidates(self, player: Player, skill: Skill) -> Work[list[Candidate]]:
        """Find every landing that this piece or the one from Hold can reach, best first."""
        self.begin()
        rules, stack = self._rules, self.judge.stack_of(player.field)
        in_play = player.piece.kind if player.piece else player.queue[0]
        seen = (in_play if player.piece else "") + player.queue[: rules.previews]
        may_hold = rules.hold and skill.holds
        spare, pieces = pieces_in_view(seen[: 1 + skill.previews], player.hold, may_hold)
        found: dict[tuple[str, int], Candidate] = {}
        for kind, kept in choices(pieces[0], spare).items():
            if (hold := kind != in_play) and player.hold_used:
                continue
            motion = motion_for(rules, player, kind, player.field.solid)
            for landing, route in motion.explore(starts_for(rules, player, motion, not hold)):
                yield 1
                if landing and (kind, landing[0]) not in found:
                    score = yield from self.score_of(stack, landing[0], kept, pieces[1:])
                    found[kind, landing[0]] = Candidate(score, hold, kind, landing, route)
        return sorted(found.values(), key=lambda candidate: (-candidate.score, candidate.hold))

    def score_of(
        self, stack: int, mask: int, spare: str, pieces: str, unseen: int = _UNSEEN_PIECES
    ) -> Work[int]:
        """Score a lock on `mask`: `CLEAR` if it clears, and as much for each piece that can follow.

        Those are `pieces`, and then `unseen` random ones.
        """
        after, lines = self.judge.cleared(stack | mask >> ORIGIN)
        return CLEAR + (yield from self._score(after, spare, pieces, unseen)) if lines else 0

    def _score(self, stack: int, spare: str, pieces: str, unseen: int) -> Work[int]:
        if not (pieces or unseen):
            return 0
        if (key := (stack, spare, pieces, unseen)) not in self._scores:
            coming, total = pieces[:1] or self._rules.kinds, 0
            later = (pieces[1:], unseen) if pieces else ("", unseen - 1)
            for piece in coming:
                best = 0
                for kind, kept in choices(piece, spare).items():
                    for after in (yield from self._stacks_after(stack, kind)):
                        best = max(best, CLEAR + (yield from self._score(after, kept, *later)))
                total += best
            self._scores[key] = total // len(coming)
            yield 1
        return self._scores[key]

    def _stacks_after(self, stack: int, kind: str) -> Work[list[int]]:
        """Return each stack that this piece can leave by clearing a line."""
        if (stack, kind) not in self._after:
            self._floods += 1
            if self.is_cut_short:
                return []
            landings = flood_from_spawn(self._rules, kind, self.judge.walls | stack << ORIGIN)
            results = {self.judge.cleared(stack | mask >> ORIGIN) for mask, _ in landings}
            self._after[stack, kind] = sorted({after for after, lines in results if lines})
            yield _FLOOD_NODES
        return self._after[stack, kind]


def choices(piece: str, spare: str) -> dict[str, str]:
    """Return each piece that can be played, with the spare that playing it leaves."""
    return {piece: spare, spare: piece} if spare else {piece: ""}
