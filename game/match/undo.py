"""Undo and redo, a piece at a time. The recording keeps only the line that survives."""

from game.engine.events import Event
from game.match.match import Match, Moment


class Undo:
    def __init__(self, match: Match) -> None:
        """A match that is already under way is played again, so that all of it can be undone."""
        self._match = match
        again = Match(match.setup)
        self._moments: list[Moment] = [again.moment()]
        for masks in zip(*(tape.masks for tape in match.tapes), strict=True):
            if _has_lock(again.step(masks)):
                self._moments.append(again.moment())
        self._undone: list[list[bytes]] = []  # For each undone piece, each seat's buttons.

    def notice(self, events: list[Event]) -> None:
        if _has_lock(events):
            self._moments.append(self._match.moment())
            self._undone.clear()

    def undo(self) -> bool:
        """Take back a hold made with this piece; otherwise the piece before it."""
        match = self._match
        if not match.game.players[0].hold_used:
            if len(self._moments) == 1:
                return False
            start, end = self._moments[-2].game.tick, self._moments.pop().game.tick
            self._undone.append([bytes(tape.masks[start:end]) for tape in match.tapes])
        match.rewind(self._moments[-1])
        return True

    def redo(self) -> bool:
        if not self._undone:
            return False
        self._match.rewind(self._moments[-1])
        for masks in zip(*self._undone.pop(), strict=True):
            self._match.step(masks)
        self._moments.append(self._match.moment())
        return True


def _has_lock(events: list[Event]) -> bool:
    return any(event.kind == "lock" for event in events)
