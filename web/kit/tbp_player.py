"""An outside engine as a player, by the Tetris Bot Protocol."""

import time
from collections.abc import Callable
from typing import Any

from game.bot.aims import has_usual_pieces
from game.engine.moves.position import Move, Position
from game.engine.rules import Rules
from game.match.match import Match
from web.kit import tbp
from web.kit.program import START_S, ForfeitError, Message, Program, TimeUpError

_ASK_AGAIN_S = 0.01
_SPAWN_ROWS = 2  # Engines differ on where pieces come in, by up to this many rows.


class OutsideEngine:
    """A program that speaks the Tetris Bot Protocol. Implements `Chooser`."""

    def __init__(self, program: Program, rules: Rules, timeout_s: float, think_s: float) -> None:
        self._program, self._rules = program, rules
        self._timeout_s, self._think_s = timeout_s, think_s
        # The position that the engine believes it is in, as a `start` message.
        self._expected: Message = {}
        self._has_topped_out = False

    def begin(self) -> None:
        """Wait for the engine to start, and agree on the rules."""
        rules = self._rules
        if rules.width != tbp.WIDTH or not rules.hold or not has_usual_pieces(rules):
            raise ForfeitError("the protocol knows only the usual pieces, ten columns, and Hold")
        self._await("info", START_S + self._timeout_s)
        self._program.send({"type": "rules", "randomizer": tbp.randomizer_of(rules)})
        self._await("ready", START_S + self._timeout_s)

    def _await(self, kind: str, seconds: float) -> Message:
        for message in self._program.messages(seconds):
            if message.get("type") == "error":
                raise ForfeitError(f"it refused to play: {message.get('reason')!s:.100}")
            if message.get("type") == kind:
                break
        return message

    def _catch_up(self, position: Position, randomizer: Message) -> None:
        """Send the engine the new pieces, or restart it if its position is not the real one.

        That happens when garbage arrives, or when a piece did not land where it was meant to.
        """
        now, known = tbp.from_position(position), len(self._expected.get("queue", ()))
        if self._expected == now | {"queue": now["queue"][:known]}:
            for piece in now["queue"][known:]:
                self._program.send({"type": "new_piece", "piece": piece})
            return
        if self._expected:
            self._program.send({"type": "stop"})
        self._program.send(now | {"randomizer": randomizer})

    def question(self, match: Match, seat: int, position: Position) -> Callable[[], Move]:
        randomizer = tbp.randomizer_state(match.game, seat)
        return lambda: self._choose(position, randomizer)

    def _choose(self, position: Position, randomizer: Message) -> Move:
        offered, suggested = position.moves(), []
        if not self._has_topped_out:
            self._catch_up(position, randomizer)
            time.sleep(self._think_s)
            suggested = self._suggestions(position)
        if not suggested:
            is_low = len(position.field) < position.rules.visible_rows - _SPAWN_ROWS
            if is_low and not self._has_topped_out:
                raise ForfeitError(f"it suggested no move within {self._timeout_s:g} s")
            # The engine sees no way to survive. Stack the pieces up, so that the game ends as lost.
            self._has_topped_out = True
            return max(offered, key=lambda move: min(y for _, y in move.cells))
        for each in suggested:
            if move := tbp.move_among(offered, each):
                self._program.send({"type": "play", "move": each | {"spin": move.spin or "none"}})
                self._expected = tbp.from_position(position.after(move))
                return move
        raise ForfeitError(
            f"it suggested only illegal moves, the first being {suggested[0]!s:.150}"
        )

    def _suggestions(self, position: Position) -> list[Any]:
        """Ask until the engine lists a move, since some list none until they have searched.

        Returns no moves if it has listed none when its time is up, or if every move loses.
        """
        deadline = time.monotonic() + self._timeout_s
        suggested = self._ask(self._timeout_s)
        if suggested or _is_lost(position):
            return suggested
        while not suggested and time.monotonic() + _ASK_AGAIN_S < deadline:
            time.sleep(_ASK_AGAIN_S)
            try:
                suggested = self._ask(deadline - time.monotonic())
            except TimeUpError:
                break
        return suggested

    def _ask(self, seconds: float) -> list[Any]:
        self._program.send({"type": "suggest"})
        moves = self._await("suggestion", seconds).get("moves")
        return moves if isinstance(moves, list) else []

    def close(self) -> None:
        self._program.send({"type": "quit"})
        self._program.close()


def _is_lost(position: Position) -> bool:
    """Return whether every move tops out."""
    return all(
        position.next_after(move) and not position.after(move).piece for move in position.moves()
    )
