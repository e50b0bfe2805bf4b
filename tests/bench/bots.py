"""How well and how fast the bot plays: `python -m tests.bench.bots [PART ...] [--seeds N]`."""

import argparse
import platform
from itertools import pairwise
from time import thread_time

import game
from game.bot import STRENGTHS
from tests.bot.matches import leaves, ticks

TICKS_A_MINUTE = 3600
LONGEST_DUEL_TICKS = 30 * TICKS_A_MINUTE


def seated(g, *paces):
    return [game.Bot(g, seat, pace) for seat, pace in enumerate(paces)]


def counts(seeds):
    print("Placements of IOLJ by depth:", [leaves([], "IOLJ"[:depth]) for depth in range(1, 5)])


def doubles(seeds):
    for title, options, slow in [
        ("Full Master", {"difficulty": "master"}, 0),
        ("Full Grandmaster", {"difficulty": "grandmaster"}, 0),
        ("Quick Novice, one bot slowed to 3 s", {"difficulty": "novice", "quick": True}, 180),
    ]:
        wins = gap = 0
        for seed in range(seeds):
            g = game.new_game("doubles", seed=seed, **options)
            for _ in ticks(g, seated(g, *((slow, 0) if seed % 2 else (0, slow)))):
                gap = max(gap, abs(g.players[0].level - g.players[1].level))
            wins += g.status == "won"
        print(f"Doubles, {title}: won {wins} of {seeds}; widest gap {gap} levels")


def alone(seeds):
    games, lasted = max(1, seeds // 5), 0
    for seed in range(games):
        g = game.new_game("tetraglow", seed=seed)
        lasted += any(g.players[0].lines >= 1000 for _ in ticks(g, seated(g, 0)))
    print(f"TetraGlow: 1,000 lines on {lasted} of {games} seeds")


def versus(seeds):
    games = max(1, seeds // 5)
    for name, pace in STRENGTHS.items():
        pieces, sent, minutes = map(
            sum, zip(*(unopposed(s, pace) for s in range(games)), strict=True)
        )
        print(f"{name}: {pieces / minutes / 60:.2f} pieces/s, {sent / minutes:.1f} rows sent/min")
    for weaker, stronger in pairwise(STRENGTHS):
        wins = undecided = 0
        for seed in range(games):
            g, seat = game.new_game("versus", seed=seed), seed % 2
            paces = [STRENGTHS[stronger], STRENGTHS[weaker]][:: -1 if seat else 1]
            for _ in ticks(g, seated(g, *paces), LONGEST_DUEL_TICKS):
                pass
            wins += g.winner == seat
            undecided += g.winner is None
        print(f"{stronger} beat {weaker} in {wins} of {games}; {undecided} undecided")


def unopposed(seed, pace):
    """Pieces, rows sent and minutes, over 100 pieces against a rival that is kept alive."""
    g = game.new_game("versus", seed=seed)
    rival, sent = g.players[1], 0
    for events in ticks(g, seated(g, pace)):
        sent += sum(event.lines for event in events if event.kind == "attack")
        g.players[1] = rival.copy()
        if g.players[0].pieces == 100:
            break
    return g.players[0].pieces, sent, g.tick / TICKS_A_MINUTE


def cost(seeds):
    for mode, options in [
        ("tetraglow", {}),
        ("versus", {}),
        ("marathon", {"level": 20}),
        ("doubles", {"difficulty": "grandmaster"}),
    ]:
        # A run repeats exactly, so the least of three takes the machine's noise out of each tick.
        ms = list(map(min, *(tick_costs(mode, options) for _ in range(3))))
        print(f"A tick of {mode} {options}: mean {sum(ms) / len(ms):.2f} ms, worst {max(ms):.2f}")


def tick_costs(mode, options):
    g = game.new_game(mode, seed=1, **options)
    ms = []

    def timed(bot):
        start = thread_time()
        buttons = bot.buttons()
        ms.append((thread_time() - start) * 1000)
        return buttons

    bots = seated(g, *[0] * len(g.players))
    while g.status == "playing" and g.tick < 3 * TICKS_A_MINUTE:
        g.step(*map(timed, bots))
    return ms


def main():
    parts = {part.__name__: part for part in (counts, doubles, alone, versus, cost)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(parts)}; all by default")
    parser.add_argument("--seeds", type=int, default=50, help="a fifth as many alone and in Versus")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.parts if name not in parts]:
        parser.error(f"no part is called {unknown[0]}")
    print(f"Python {platform.python_version()} on {platform.machine()}")
    for name in arguments.parts or parts:
        parts[name](arguments.seeds)


if __name__ == "__main__":
    main()
