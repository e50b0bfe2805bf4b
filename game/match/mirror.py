"""A copy of a match in another interpreter, kept in step by its buttons.

Both sides then list the same moves, so an answer is only a move's place in that list.
"""

from typing import Any

from game.engine.position import Move, Position
from game.match.match import Match
from game.match.setup import Setup


class Feed:
    def __init__(self) -> None:
        self._match: Match | None = None
        self._sent = 0

    def question(self, match: Match, seat: int) -> dict[str, Any]:
        """All that has happened since the last one."""
        question: dict[str, Any] = {"seat": seat}
        if match is not self._match:
            self._match, self._sent, question["setup"] = match, 0, match.setup.to_json()
        question["masks"] = [tape.masks[self._sent :] for tape in match.tapes]
        self._sent = match.game.tick
        return question


class Mirror:
    def position(self, question: dict[str, Any]) -> Position:
        if "setup" in question:
            self._game = Setup.from_json(question["setup"]).start()
        for masks in zip(*question["masks"], strict=True):
            self._game.step_recorded(masks)
        return self._game.position(question["seat"])


def move_at(position: Position, place: object) -> Move:
    moves = position.moves()
    if type(place) is not int or not 0 <= place < len(moves):
        raise ValueError("its answer is not one of the moves")
    return moves[place]
