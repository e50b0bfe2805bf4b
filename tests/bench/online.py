"""200 seeded bot games on simulated bad lines. Each must end the same on both sides."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests.net.test_online import check_agreement
from tests.wire import bot_game

GAMES = 200


def play(seed):
    sides = bot_game(seed)
    check_agreement(sides)
    round_ = sides[0].session.round
    return Counter(games=1, ticks=round_.match.game.tick, rewound=round_.rewound_ticks)


def main():
    with ProcessPoolExecutor() as pool:
        total = sum(pool.map(play, range(GAMES)), Counter())
    print(
        f"{total['games']} of {GAMES} games agreed with each other and with their replays: "
        f"{total['ticks']} ticks, and {total['rewound']} more played again after a wrong guess"
    )


if __name__ == "__main__":
    main()
