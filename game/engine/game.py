"""Buttons in, events out."""

from game.engine import tick
from game.engine.buttons import ALL
from game.engine.events import Event
from game.engine.player import Player
from game.engine.rules import Rules
from game.engine.spawning import spawn_next
from game.engine.state import PLAYING, State


class Game(State):
    def __init__(self, rules: Rules, players: list[Player]) -> None:
        super().__init__(rules, players)
        for player in players:
            if self.status == PLAYING:
                spawn_next(self, player)

    def step(self, *buttons: int) -> list[Event]:
        """Play one tick, with a mask of held buttons for each seat. A missing mask is 0."""
        players = self.players
        if len(buttons) > len(players):
            raise ValueError(f"buttons: got {len(buttons)} masks for {len(players)} player(s)")
        for mask in buttons:
            if not isinstance(mask, int) or not 0 <= mask <= ALL:
                raise ValueError(f"buttons must be masks of Button values, not {mask!r}")
        if self.status != PLAYING:
            return []
        self.tick += 1
        self.events = []
        for seat, player in enumerate(players):
            if self.status == PLAYING:
                tick.play(self, player, int(buttons[seat]) if seat < len(buttons) else 0)
        return self.events

    def copy(self) -> "Game":
        """An independent snapshot. It shares only what is immutable."""
        twin = Game.__new__(Game)
        twin.__dict__ = self.__dict__.copy()
        twin.players = [player.copy() for player in self.players]
        return twin
