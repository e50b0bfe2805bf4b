"""Whether a review can be trusted: `python -m tests.bench.coach`. `run` times it in the page."""

from collections import Counter
from itertools import pairwise
from statistics import mean

import game
from game.bot import STRENGTHS
from game.match.replay import formats
from tests.bench import report
from tests.bench.bots import each
from tests.coach.games import by_bot

MODES = [("practice", {}), ("ultra", {}), ("sprint", {}), ("dig", {"rows": 100}), ("tetraglow", {})]
SEEDS = range(500, 508)
STRONGER_EFFORT = 5000
LONGEST_FRAME = """window.longest = 0;
(function watch(last) {
    requestAnimationFrame((now) => {
        longest = Math.max(longest, now - (last ?? now));
        watch(now);
    });
})();"""


def verdicts(mode, options, seed, effort, plant_every):
    text, planted = by_bot(mode, seed, 100, effort=effort, plant_every=plant_every, **options)
    moves = game.review(text).moves
    return Counter(moves[n].verdict for n in (planted if plant_every else range(len(moves))))


def flagged(seeds, effort, plant_every):
    total = Counter()
    for mode, options in MODES:
        rows = ((mode, options, seed, effort, plant_every) for seed in seeds)
        counts = sum(each(verdicts, *rows), Counter())
        print(f"  {mode}: {dict(counts)}")
        total += counts
    return 1 - total["good"] / total.total(), total.total()


def accuracy(strength, seed):
    return game.review(by_bot("practice", seed, 150, strength)[0]).accuracy


def main():
    share, count = flagged(SEEDS, 0, 10)
    report("Planted bad drops flagged", f"{share:.1%} of {count}", "90%", share >= 0.9)
    share, count = flagged(SEEDS[:2], STRONGER_EFFORT, 0)
    report("A stronger search's moves flagged", f"{share:.1%} of {count}", "3%", share <= 0.03)
    means = {name: mean(each(accuracy, *((name, seed) for seed in SEEDS))) for name in STRENGTHS}
    figure = ", ".join(f"{name} {value:.1f}" for name, value in means.items())
    report("Accuracy", figure, "in order", all(a < b for a, b in pairwise(means.values())))


def run(chromium):
    """An erring player's game, since each mistake gets a second, longer search."""
    text, _ = by_bot("practice", 1, 200, "easy")
    page = chromium.game(formats.read(text).to_link(""))
    page.keyboard.press("Space")
    page.evaluate("tetraglow.state()")
    page.evaluate(LONGEST_FRAME)
    page.keyboard.press("c")
    start, times = page.evaluate("performance.now()"), []
    for sign in ("Better:", None):
        done = (
            f"mirror.textContent.includes('{sign}')"
            if sign
            else "localStorage['tetraglow.puzzles']"
        )
        page.wait_for_function(done, polling=50, timeout=60_000)
        times.append((page.evaluate("performance.now()") - start) / 1000)
    longest = page.evaluate("longest")
    assert dict(page.evaluate("tetraglow.state().hud.rows"))["Piece"].endswith("/200")
    figure = (
        f"{times[1]:.1f} s, the first finding at {times[0]:.1f}, the longest frame {longest:.0f} ms"
    )
    report("A review of 200 pieces", figure, "15 s", times[1] < 15)
    page.close()


if __name__ == "__main__":
    main()
