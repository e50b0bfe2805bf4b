"""A request for a game: what is played, and by whom."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from game.bot import STRENGTHS
from game.match.setup import Setup
from game.modes import CATALOGUE, rules_for
from game.view.looks.catalogue import VIEWS

# Who can take a seat, besides a gamepad by its name.
ANYONE = "any"  # The only person playing, on whichever device they touch.
KEYS = "keys"  # The whole keyboard, beside someone on a gamepad.
LEFT_KEYS = "left"
RIGHT_KEYS = "right"
COMPUTER = "computer"

USUAL_STRENGTH = list(STRENGTHS)[1]


@dataclass(frozen=True)
class Request:
    mode: str
    options: Mapping[str, Any] = field(default_factory=dict)
    position: Mapping[str, Any] = field(default_factory=dict)  # `new_game`'s queue, field, level.
    seed: int | None = None  # None draws a new one for every restart.
    view: str = ""
    players: tuple[str, ...] = ()  # Seats not named go to one person, then to the computer.
    strength: str = USUAL_STRENGTH

    @property
    def seats(self) -> tuple[str, ...]:
        count = rules_for(self.mode, **self.options).seats
        return (*self.players, *(ANYONE, COMPUTER)[len(self.players) :])[:count]

    @property
    def variant(self) -> list[str]:
        """Words for the choices that make one game of a mode unlike another."""
        words = []
        for name, choices in CATALOGUE[self.mode].options.items():
            value = self.options.get(name, choices[0])
            if value is not False:
                words.append(
                    name if value is True else f"{value} {name}" if name == "rows" else value
                )
        return (
            [*words, self.strength] if self.mode == "versus" and COMPUTER in self.seats else words
        )

    @property
    def title(self) -> str:
        return " · ".join([CATALOGUE[self.mode].title, *map(str.capitalize, self.variant)])

    @property
    def category(self) -> str:
        """Which record the game competes for, if any."""
        prepared = self.position.keys() - ({"level"} if self.mode == "marathon" else set())
        computers = self.seats.count(COMPUTER)
        unranked = self.mode == "practice" or (self.mode == "versus" and not computers)
        if prepared or unranked or computers == len(self.seats):
            return ""
        return "/".join([self.mode, *self.variant])

    def to_json(self) -> dict[str, Any]:
        data = asdict(self)
        return {name: data[name] for name in ("seed", "view", "players", "strength")}

    @classmethod
    def resuming(cls, setup: Setup, data: Mapping[str, Any]) -> "Request":
        """The request for a game that exists already. Whatever `data` lacks takes its default."""
        players, strength = data.get("players"), data.get("strength")
        named = isinstance(players, list | tuple) and all(isinstance(p, str) for p in players)
        return cls(
            setup.mode,
            setup.options,
            setup.position,
            None if data.get("seed") is None else setup.seed,
            str(data["view"]) if data.get("view") in VIEWS else "",
            tuple(data["players"]) if named else (),
            strength if strength in tuple(STRENGTHS) else USUAL_STRENGTH,
        )
