"""Undo and redo, a piece at a time. The recording keeps only the line that survives."""

from game.match.match import Match


class Undo:
    def __init__(self, match: Match) -> None:
        self._match = match
        self.undone: list[list[list[int]]] = []  # For each undone piece, each seat's buttons.

    def forget_undone(self) -> None:
        """A piece has been placed, so what was undone no longer follows."""
        self.undone.clear()

    def undo(self) -> bool:
        """Take back a hold made with this piece; otherwise the piece before it."""
        match, moments = self._match, self._match.moments
        if match.game.players[0].hold_used:
            match.rewind(moments[-1])
        elif len(moments) > 1:
            start, end = moments[-2].game.tick, moments[-1].game.tick
            self.undone.append([tape.masks[start:end] for tape in match.tapes])
            match.rewind(moments[-2])
        else:
            return False
        return True

    def redo(self) -> bool:
        if not self.undone:
            return False
        self._match.rewind(self._match.moments[-1])
        for masks in zip(*self.undone.pop(), strict=True):
            self._match.step(masks)
        return True
