"""What eight wells and seven computers cost, with no browser: `python -m tests.bench.crowd`."""

from functools import partial
from time import process_time

import game
from game.engine.state import State
from game.view.board.readout import Readout, WellTag
from game.view.board.stage import Stage, Style
from game.view.render.canvas import Canvas
from game.view.render.viewport import Viewport
from tests.bench import FRAME_MS, interleaved, report
from tests.rig import Rig

ROUNDS = 3
TICKS = 1200
SCREENS = {"1280x720": Viewport(1280, 720, 1), "a phone": Viewport(780, 1688, 2)}


def recorded():
    """Return every tick of eight players at two pieces a second, each in a well of their own."""
    games = [game.new_game("marathon", seed=seat) for seat in range(8)]
    bots = [game.Bot(each, ticks_per_piece=30, strength="medium") for each in games]
    ticks = []
    for _ in range(TICKS):
        events = [each.step(bot.buttons()) for each, bot in zip(games, bots, strict=True)]
        ticks.append(([each.players[0].copy() for each in games], events[0]))
    return ticks


def drawing_ms(ticks, viewport, view, seats):
    """Return the mean time to draw a frame in which the first player has the focus."""
    rules = game.new_game("versus", seats=8).rules if seats > 1 else game.new_game("marathon").rules
    stage, canvas = Stage(viewport, rules, Style(view, focus=0)), Canvas(viewport.size)
    tags = tuple(WellTag(f"Player {seat}", is_target=seat == 1) for seat in range(seats))
    readout = Readout("Versus", (("Time", "0:00"),), "", (), tags=tags if seats > 1 else ())
    canvas.show(stage.sprites(State(rules, ticks[0][0][:seats]), readout, 0))
    began = process_time()
    for tick, (players, events) in enumerate(ticks):
        stage.notice(events, tick * FRAME_MS)
        stage.advance(tick * FRAME_MS)
        canvas.show(stage.sprites(State(rules, players[:seats]), readout, tick * FRAME_MS))
    return (process_time() - began) * 1000 / TICKS


def thinking_ms(computers):
    """Return the mean time of a tick against so many Masters, who have no worker to help them."""
    session = Rig(mode="versus", seats=computers + 1, strength="master", seed=3).session
    match, began = session.match, process_time()
    while match.game.tick < TICKS and not match.game.outcome:
        match.step(session.seating.masks(match.game, 0))
    return (process_time() - began) * 1000 / match.game.tick


def main():
    ms = interleaved(ROUNDS, one=partial(thinking_ms, 1), seven=partial(thinking_ms, 7))
    figure = f"{ms['seven'] / ms['one']:.2f} times one ({ms['seven']:.2f} ms a tick)"
    report("Seven Masters", figure, "at most 3", ms["seven"] <= 3 * ms["one"])
    ticks = recorded()
    for name, viewport in SCREENS.items():
        for view in ("neon", "flat"):
            draw = partial(drawing_ms, ticks, viewport, view)
            ms = interleaved(ROUNDS, solo=partial(draw, 1), eight=partial(draw, 8))
            ratio = ms["eight"] / ms["solo"]
            figure = f"{ratio:.2f} times one ({ms['eight']:.2f} and {ms['solo']:.2f} ms a frame)"
            report(f"Drawing eight wells, {name}, {view}", figure, "at most 1.5", ratio <= 1.5)


if __name__ == "__main__":
    main()
