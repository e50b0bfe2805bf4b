"""The rewards that the environment offers. Each is a function of one `Step`."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.engine.events import Event
from game.engine.game import Game
from game.engine.rules import Clear
from game.gym import arrays

# With these costs even random play earns a little, so that topping out early never pays.
_HOLE_COST = 0.25
_BUMP_COST = 0.05


class Step(NamedTuple):
    """One step of the environment: the game before it and after it, and what happened."""

    before: Game
    after: Game
    events: Sequence[Event]


Reward = Callable[[Step], float]


def _gain_in(counter: str) -> Reward:
    return lambda step: (
        getattr(step.after.players[0], counter) - getattr(step.before.players[0], counter)
    )


_lines, _pieces = _gain_in("lines"), _gain_in("pieces")


def _attack(step: Step) -> float:
    attack, chain = step.after.rules.attack, step.before.players[0].chain
    return sum(
        attack(Clear(it.lines, it.spin, it.back_to_back, it.combo, it.perfect, chain))
        for it in step.events
        if it.kind == "clear"
    )


def _untidiness(game: Game) -> float:
    filled = arrays.board(game.field, arrays.letters_of(game.rules)) > 0
    holes, bumpiness = arrays.holes_and_bumpiness(filled)
    return _HOLE_COST * holes + _BUMP_COST * bumpiness


def _shaped(step: Step) -> float:
    if step.after.field is step.before.field:
        return 0
    return _pieces(step) + _lines(step) + _untidiness(step.before) - _untidiness(step.after)


REWARDS: dict[str, Reward] = {
    "shaped": _shaped,
    "lines": _lines,
    "score": _gain_in("score"),
    "attack": _attack,
    "pieces": _pieces,
}
