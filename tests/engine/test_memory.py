"""A long session does not keep everything that it has ever played."""

import gc
import weakref

import game
from game.coach.steps import fewest_to


def test_rules_that_are_no_longer_played_are_freed():
    def play(number):
        g = game.new_game(
            "custom",
            seed=1,
            width=6 + number % 10,
            height=10 + number // 10 % 10,
            previews=number // 100,
        )
        bot = game.Bot(g)
        while not g.players[0].piece:
            g.step(0)
        bot.buttons()
        fewest_to(g.rules, g.players[0].piece)
        return weakref.ref(g.rules)

    first = play(0)
    for number in range(1, 600):
        play(number)
    gc.collect()
    assert first() is None
