"""Seeded games on simulated bad lines. Each must end the same on both sides and in its replay.

One in fifty is a whole game between bots. Thinking would make 10,000 of those take three hours, so
the rest are short recorded games, each time on another line, with a cut or a reload on the way.
"""

import argparse
import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache

import game
from game.engine.buttons import HARD, SOFT
from tests.net.test_online import check_agreement
from tests.wire import Side, Wire, bot_game, run

WHOLE_EVERY = 50
RECORDINGS = 100
SKILLED_TICKS = 300


@cache
def recording(seed):
    """Bots clear lines and attack, and then drop pieces until the game ends."""
    mode, options = ("versus", {}) if seed % 5 else ("doubles", {"difficulty": "grandmaster"})
    g, masks = game.new_game(mode, seed=seed, **options), []
    bots = [game.Bot(g, seat, effort=100) for seat in (0, 1)]
    while g.status == "playing":
        drop = (HARD, 0, SOFT, 0)[g.tick % 4]
        masks.append([bot.buttons() if g.tick < SKILLED_TICKS else drop for bot in bots])
        g.step(*masks[-1])
    return mode, options, masks, g.checksum()


def recorded_game(seed):
    dice = random.Random(seed)
    mode, options, masks, checksum = recording(number := dice.randrange(RECORDINGS))
    wire = Wire(seed, dice.uniform(0, 250), dice.uniform(0, 40), dice.choice([0, 0.01]))

    def join(line):
        side = Side(line, mode, options, number, rate=dice.uniform(0.998, 1.002))
        side.buttons = lambda: masks[min(len(side.session.round.own), len(masks) - 1)][line.seat]
        return side

    def have_played(ticks):
        return all(side.session.round and len(side.session.round.own) >= ticks for side in sides)

    sides = [join(line) for line in wire.lines]
    trouble_at, seat = dice.randrange(1, SKILLED_TICKS), dice.randrange(2)
    run(wire, sides, lambda: have_played(trouble_at))
    wire.lines[seat].cut()
    if dice.random() < 0.5:
        sides[seat] = join(wire.lines[seat])
    run(wire, sides, lambda: all(s.session.round and not s.session.in_round for s in sides))
    assert sides[0].session.round.match.game.checksum() == checksum, seed
    return sides


def play(seed):
    sides = recorded_game(seed) if seed % WHOLE_EVERY else bot_game(seed // WHOLE_EVERY)
    check_agreement(sides)
    round_ = sides[0].session.round
    lines = sum(player.lines for player in round_.match.game.players)
    return Counter(games=1, ticks=round_.match.game.tick, rewound=round_.rewound_ticks, lines=lines)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--cores", type=int)
    given = parser.parse_args()
    with ProcessPoolExecutor(given.cores) as pool:
        total = sum(pool.map(play, range(given.games), chunksize=WHOLE_EVERY), Counter())
    print(
        f"{total['games']} of {given.games} games agreed with each other and with their replays: "
        f"{total['lines']} lines in {total['ticks']} ticks, "
        f"and {total['rewound']} more played again after a wrong guess"
    )


if __name__ == "__main__":
    main()
