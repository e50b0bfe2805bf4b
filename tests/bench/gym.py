"""The Gymnasium environment beside `tetris-gymnasium`: `python -m tests.bench.gym`.

Each makes random legal placements, and gives a mask and the features of every placement's result.
"""

import subprocess
import sys
import time
from functools import partial

import gymnasium
import numpy as np

from tests.bench import interleaved, peers, report

PEER = "tetris-gymnasium==0.3.1"
SECONDS = 2


def theirs():
    folder = peers.FOLDER / "gymnasium"
    if not folder.exists():
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--target", folder]
        subprocess.run(
            [*pip, PEER, "opencv-python-headless", f"numpy=={np.__version__}"], check=True
        )
    sys.path.append(str(folder))
    from tetris_gymnasium.envs import Tetris
    from tetris_gymnasium.wrappers.grouped import GroupedActionsObservations
    from tetris_gymnasium.wrappers.observation import FeatureVectorObservation

    env = Tetris(gravity=False)
    return GroupedActionsObservations(env, observation_wrappers=[FeatureVectorObservation(env)])


def rate(env):
    dice, count, start = np.random.default_rng(1), 0, time.perf_counter()
    observation, info = env.reset(seed=1)
    while (seconds := time.perf_counter() - start) < SECONDS:
        legal = np.flatnonzero(
            info["action_mask"] if "action_mask" in info else observation["action_mask"]
        )
        observation, _, is_over, _, info = env.step(legal[dice.integers(len(legal))])
        count += 1
        if is_over:
            observation, info = env.reset()
    return count / seconds


def main():
    ours = gymnasium.make("game.gym:TetraGlow-v1", features=True).unwrapped
    rates = interleaved(5, ours=partial(rate, ours), theirs=partial(rate, theirs()))
    ratio = rates["ours"] / rates["theirs"]
    figure = f"{ratio:.1f} times ({rates['ours']:.0f} and {rates['theirs']:.0f} a second)"
    report("Placements", figure, "5", ratio >= 5)


if __name__ == "__main__":
    main()
