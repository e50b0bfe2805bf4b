"""Long work, done a frame's share at a time so that the page stays alive."""

from time import perf_counter
from typing import Generic, TypeVar

from game.bot.work import Work

T = TypeVar("T")
_SHARE_S = 0.012


class Slices(Generic[T]):
    result: T  # Once `run` has said that it is done.

    def __init__(self, work: Work[T]) -> None:
        self._work = work
        self.nodes = 0
        self.done = False

    def run(self, share_s: float = _SHARE_S) -> bool:
        """True once the work is done. What the work raises is passed on."""
        until = perf_counter() + share_s
        try:
            while not self.done and perf_counter() < until:
                self.nodes += next(self._work)
        except StopIteration as end:
            self.result, self.done = end.value, True
        return self.done
