"""Turning a search into buttons, a tick at a time.

Nothing is taken on trust from one tick to the next. The ranking is kept while the stack and the
piece are the same, and the route while it still leads to its landing from where the piece is now.
"""

from game.bot import partner as manners
from game.bot.motion import DOWN, TAP_TICKS, Motion, Node, Route, is_fast
from game.bot.search import Option, Search, Work, by_preference, check_seat
from game.engine.buttons import CCW, CW, HARD, HOLD, SOFT
from game.engine.field import ORIGIN
from game.engine.player import Player
from game.engine.rules import TICK
from game.engine.state import PLAYING, State

NODES_PER_TICK = 100
_MOST_THINK_TICKS = 40
_MOST_PAUSE_TICKS = 8  # Between taps: about six a second, as an unhurried person manages.
# Changes of mind over one piece are limited, so that two computers cannot dance for ever.
_MOST_RETREATS = 12
_MOST_RETURNS = 4


class Bot:
    """Plays one seat. Call `buttons` once a tick, before `Game.step`.

    `ticks_per_piece` is the least time from one lock to the next, as far as gravity allows.
    `game` may be pointed at another game at any tick.
    """

    def __init__(self, game: State, seat: int = 0, ticks_per_piece: int = 0) -> None:
        check_seat(game, seat)
        if type(ticks_per_piece) is not int or ticks_per_piece < 0:
            raise ValueError(
                f"ticks_per_piece must be a whole number from 0, not {ticks_per_piece!r}"
            )
        self.game = game
        self.seat = seat
        self.ticks_per_piece = ticks_per_piece
        self._situation: tuple[object, ...] = ()
        self._work: Work[list[Option]] | None = None
        self._options: list[Option] = []
        self._target = 0
        self._route: Route = ()
        self._claim = 0  # The partner's, when the target was last weighed.
        self._search_tick = 0
        self._pieces = -1
        self._piece_ticks = self._idle_ticks = self._changes = 0
        self._moved = self._hurried = False

    def buttons(self) -> int:
        """The mask to hold for this tick."""
        game = self.game
        player = game.players[self.seat]
        if game.status != PLAYING:
            return 0
        self._keep_time(player)
        if player.piece is None and not is_fast(player):
            return 0  # The spawn shows one more piece, and there will be time to use it.
        kinds = (player.piece.kind if player.piece else "") + player.queue
        situation = self._situation_of(player, kinds, player.hold)
        if situation != self._situation or game.tick < self._search_tick:
            self._situation, self._search_tick = situation, game.tick
            self._work = Search(game, self.seat).options()
            self._target = 0
        if self._work:
            self._think(self._work)
            return 0
        buttons = self._play(player) if player.piece else self._pre_rotation()
        if buttons and player.piece:
            self._idle_ticks = 0
            self._moved = True
        return buttons

    def _situation_of(self, player: Player, kinds: str, hold: str | None) -> tuple[object, ...]:
        rules = self.game.rules
        stops = [manners.at_stop(rules, each) for each in self.game.players]
        return rules, player.field.solid, player.pieces, kinds[:2], hold, stops

    def _keep_time(self, player: Player) -> None:
        """Counts its own ticks, because the game's clock jumps on a rollback or an undo."""
        if player.pieces != self._pieces:
            self._pieces = player.pieces
            self._piece_ticks = self._idle_ticks = self._changes = 0
            self._moved = self._hurried = False
        self._piece_ticks += 1
        self._idle_ticks += player.piece is not None

    def _think(self, work: Work[list[Option]]) -> None:
        nodes = 0
        try:
            while nodes < NODES_PER_TICK:
                nodes += next(work)
        except StopIteration as done:
            self._work = None
            self._options = done.value

    def _partner(self) -> Player | None:
        return next(iter(self.game.partners(self.game.players[self.seat])), None)

    def _pre_rotation(self) -> int:
        options = by_preference(self._options, manners.claim(self.game.rules, self._partner()))
        return options[0].route[0] & (CW | CCW) if options and options[0].route else 0

    def _play(self, player: Player) -> int:
        game, piece = self.game, player.piece
        assert piece
        if player.held & ~SOFT:
            return 0  # A button must come up before it counts again.
        if self._options and self._options[0].hold and not player.hold_used:
            return self._hold(player, piece.kind)
        motion = Motion(game.rules, player, piece.kind, player.field.solid, game.obstacles(player))
        node = motion.live(player, piece)
        landed = node[1] == node[2]
        if landed and self._route[:1] == (DOWN,):
            self._route = self._route[1:]
        if not self._on_course(motion, node):
            self._choose(motion, node)
        if not self._target:
            return 0
        if self._may_wait(player, motion, node):
            return 0
        if not self._route:
            return SOFT if landed and not game.rules.hard_drop_locks else HARD
        if (move := self._route[0]) == DOWN:
            return self._down(player)
        self._route = self._route[1:]
        return move

    def _hold(self, player: Player, kind: str) -> int:
        """Swap pieces, and keep the part of the ranking that is about the one coming in."""
        if self._idle_ticks <= _think_ticks(self.ticks_per_piece) and _has_time(self.game, player):
            return 0
        self._options = [option for option in self._options if option.hold]
        self._situation = self._situation_of(player, (player.hold or "") + player.queue, kind)
        return HOLD

    def _down(self, player: Player) -> int:
        if not self.game.rules.hard_drop_locks:
            return HARD
        # Each press moves a row, so tapping beats holding a slow soft drop.
        return 0 if player.held and player.handling.soft_centiticks > 2 * TICK else SOFT

    def _on_course(self, motion: Motion, node: Node) -> bool:
        if not self._target or motion.follow(node, self._route) >> ORIGIN != self._target:
            return False
        claim = manners.claim(self.game.rules, self._partner())
        if claim == self._claim:
            return True
        # The partner has moved: over this landing, or perhaps away from a better one.
        self._claim = claim
        if self._changes >= (_MOST_RETREATS if self._target & claim else _MOST_RETURNS):
            return True
        if not self._options or by_preference(self._options, claim)[0].cells == self._target:
            return True
        self._changes += 1
        return False

    def _choose(self, motion: Motion, node: Node) -> None:
        """Aim for the best landing that can still be reached."""
        self._claim = manners.claim(self.game.rules, self._partner())
        options = [option for option in self._options if option.piece.kind == motion.kind]
        ranks = {option.cells: n for n, option in enumerate(by_preference(options, self._claim))}
        best = len(ranks) + 1
        self._target, self._route = 0, ()
        for landing, _, route in motion.explore([(node, ())]):
            if landing and (rank := ranks.get(landing >> ORIGIN, len(ranks))) < best:
                best, self._target, self._route = rank, landing >> ORIGIN, route
                if rank == 0:
                    break

    def _may_wait(self, player: Player, motion: Motion, node: Node) -> bool:
        """Pace: think, tap at an even rate, then hover. Never at the cost of the landing."""
        rules, pace, crossing = self.game.rules, self.ticks_per_piece, False
        if partner := self._partner():
            self._hurried = self._hurried or manners.in_the_way(rules, player, partner)
            if self._hurried:
                return False
            crossing = bool(self._target & manners.far_side(rules, self.seat)[1])
            if self._route or not crossing:
                pace = max(pace, manners.dawdle_ticks(rules, player, partner))
        if not self._route:
            return self._piece_ticks < pace
        pause = min(pace // 16, _MOST_PAUSE_TICKS)
        if self._route[0] == DOWN:
            early = self._piece_ticks < pace
        elif self._moved:
            early = self._idle_ticks < pause + TAP_TICKS
        elif crossing:
            # It does its waiting at home, rather than hover on the partner's side.
            early = self._piece_ticks < pace - len(self._route) * (pause + TAP_TICKS)
        else:
            early = self._idle_ticks <= _think_ticks(pace)
        return early and motion.follow(node, self._route, pause + 1) >> ORIGIN == self._target


def _has_time(game: State, player: Player) -> bool:
    """Whether the piece will still be in the air after a tap or two."""
    return not is_fast(player) and game.ghost(player) != player.piece


def _think_ticks(pace: int) -> int:
    return min(pace // 4, _MOST_THINK_TICKS)
