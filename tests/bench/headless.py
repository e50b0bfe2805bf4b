"""Native speed: random pieces against the `tetris` package, and long replays against short."""

import random
import time
from functools import partial

import game
from game.match.match import Match
from game.match.replay.playback import Playback
from game.match.setup import Setup
from tests.bench import interleaved, peers, report

PIECES = 6000
USUAL_TICKS = 3 * 60 * 60
LEFT, RIGHT, HARD, CW, CCW = (int(game.Button[n]) for n in ("LEFT", "RIGHT", "HARD", "CW", "CCW"))


def moves():
    dice = random.Random(1)
    return [(dice.randrange(4), dice.randint(-4, 4)) for _ in range(PIECES)]


def ours():
    """Through `step`, as taps with a tick between them."""
    g, script, start = game.new_game("sprint"), moves(), time.perf_counter()
    for count, (turns, shift) in enumerate(script):
        spins = ([], [CW], [CW, CW], [CCW])[turns]
        for tap in range(max(len(spins), abs(shift), 1)):
            g.step(0)
            turn = spins[tap] if tap < len(spins) else 0
            g.step(turn | ((LEFT if shift < 0 else RIGHT) if tap < abs(shift) else 0))
        g.step(HARD)
        if g.status != "playing":
            g = game.new_game("sprint", seed=count)
    return PIECES / (time.perf_counter() - start)


def theirs(tetris):
    g, script, start = tetris.BaseGame(), moves(), time.perf_counter()
    for turns, shift in script:
        g.rotate(turns)
        g.drag(shift)
        g.hard_drop()
        if not g.playing:
            g.reset()
    return PIECES / (time.perf_counter() - start)


def bot_buttons(ticks):
    g = game.new_game("practice")
    bot, masks = game.Bot(g, 0, 30), []
    while g.tick < ticks:
        masks.append(bot.buttons())
        g.step(masks[-1])
    return masks


def replay_costs(masks):
    """Seconds a tick to record, to save every two seconds as play does, and to seek."""
    match, recording, saving = Match(Setup("practice")), 0, 0
    for first in range(0, len(masks), 120):
        start = time.perf_counter()
        for mask in masks[first : first + 120]:
            match.step((mask,))
        middle = time.perf_counter()
        match.replay()
        recording, saving = recording + middle - start, saving + time.perf_counter() - middle
    playback = Playback(match.replay())
    playback.read_ahead(len(masks))
    start = time.perf_counter()
    for jump in range(100):
        playback.seek(len(masks) * jump // 101)
    seeking, start = time.perf_counter() - start, time.perf_counter()
    for _ in range(20):
        match.replay().to_text()
    return recording / len(masks), (saving + time.perf_counter() - start) / len(masks), seeking


def run(chromium):
    rate = interleaved(7, ours=ours, theirs=partial(theirs, peers.python_tetris()))
    ratio = rate["ours"] / rate["theirs"]
    figure = (
        f"{ratio:.2f} times tetris ({rate['ours']:.0f} and {rate['theirs']:.0f} pieces a second)"
    )
    report("Headless", figure, "at least 2", ratio >= 2)

    masks = bot_buttons(10 * USUAL_TICKS)
    runs = [(replay_costs(masks[:USUAL_TICKS]), replay_costs(masks)) for _ in range(3)]
    for index, name in enumerate(("record a tick", "save a tick", "seek")):
        ratio = sorted(long[index] / usual[index] for usual, long in runs)[1]
        figure = f"{ratio:.2f} times the cost at 3"
        report(f"To {name} at 30 minutes", figure, "no more, give or take 15%", ratio <= 1.15)
