"""A frame that catches up must not spend the time that the bot's worker was given."""

import pytest

from game.bot import evaluation
from game.match.pacer import TICK_MS
from tests.bot.worker import SlowWorker
from tests.rig import Rig, ScriptedHost

VERSUS = {"mode": "versus", "players": "human,computer", "strength": "expert", "seed": "3"}
STALL_MS = 5.9 * TICK_MS


def played(monkeypatch, frames_ms, worker_frames=2):
    """The checksum, the placements that the page rated, and the most ticks it was behind."""
    worker = SlowWorker(lambda frame: worker_frames)
    rated, place, behind = [], evaluation.Judge.place, 0
    with monkeypatch.context() as patch:
        patch.setattr(ScriptedHost, "worker", worker)
        rig = Rig(**VERSUS)
        for number, code in enumerate(["ArrowLeft", "KeyZ", "KeyX", "Space"] * 4):
            rig.down(code, at=1005 + 300 * number)
            rig.up(code, at=1055 + 300 * number)

        def frame(after_ms):
            worker.now += 1
            rig.frame(after_ms)

        for _ in range(60):
            frame(TICK_MS)
        patch.setattr(
            evaluation.Judge, "place", lambda *a: rated.append(worker.working) or place(*a)
        )
        for frame_ms in frames_ms:
            frame(frame_ms)
            behind = max(behind, int(rig.now_ms / TICK_MS + 0.01) - rig.game.tick)
        while rig.game.tick < 480 and rig.now_ms < 481.5 * TICK_MS:
            frame(TICK_MS)
    assert rig.game.tick == 480  # All the time that it was behind has been made up.
    assert rig.game.players[0].pieces == 4
    return rig.game.checksum(), rated.count(False), behind


@pytest.mark.parametrize(
    ("frames_ms", "most_behind"),
    [([2 * TICK_MS] * 180, 0), ([STALL_MS, STALL_MS, 1.2 * TICK_MS] * 25, 15)],
    ids=["30 Hz", "stalls"],
)
def test_slow_frames_leave_the_search_to_the_worker(monkeypatch, frames_ms, most_behind):
    smooth, _, _ = played(monkeypatch, [])
    checksum, rated, behind = played(monkeypatch, frames_ms)
    assert (checksum, rated) == (smooth, 0)
    assert behind <= most_behind


def test_a_silent_worker_holds_the_game_back_by_a_quarter_of_a_second_at_most(monkeypatch):
    smooth, _, _ = played(monkeypatch, [])
    checksum, rated, behind = played(monkeypatch, [STALL_MS] * 60, worker_frames=10_000)
    assert checksum == smooth
    assert rated > 0
    assert 0 < behind <= 15
