import cmath
from array import array

import pytest

from game.audio.sounds import SOUNDS
from game.audio.synth import RATE
from tests.rig import Memory, Rig


def samples_of(name):
    samples = array("h", SOUNDS[name].samples()[0])
    return [value / 32768 for value in samples]


def strength(samples, hertz):
    turn = -2j * cmath.pi * hertz / RATE
    return abs(sum(value * cmath.exp(turn * n) for n, value in enumerate(samples)))


@pytest.mark.parametrize("name", SOUNDS)
def test_a_sound_is_quiet_and_starts_and_ends_without_a_click(name):
    samples = samples_of(name)
    assert max(map(abs, samples)) == pytest.approx(SOUNDS[name].peak, rel=0.01)
    assert max(map(abs, samples)) < 0.35
    assert samples[0] == samples[-1] == 0
    assert max(map(abs, samples[:3] + samples[-20:])) < 0.01


@pytest.mark.parametrize(("name", "hertz"), [("move", 440), ("turn", 659), ("spawn", 330)])
def test_a_bleep_is_a_triangle_at_its_pitch(name, hertz):
    samples = samples_of(name)
    loudest = max(range(200, 1000, 10), key=lambda trial: strength(samples, trial))
    assert loudest == pytest.approx(hertz, abs=10)
    first, second, third = (strength(samples, hertz * n) for n in (1, 2, 3))
    assert second / first < 0.03
    assert third / first == pytest.approx(1 / 9, abs=0.02)


@pytest.mark.parametrize(
    ("name", "chord", "absent"),
    [("level", (440, 554.4, 659.3), 523.3), ("lost", (110, 130.8, 164.8), 146.8)],
)
def test_a_level_is_a_high_major_chord_and_the_end_a_low_minor_one(name, chord, absent):
    samples = samples_of(name)
    assert min(strength(samples, hertz) for hertz in chord) > 8 * strength(samples, absent)


def test_a_lock_is_noise():
    samples = samples_of("lock")
    spectrum = [strength(samples, hertz) for hertz in range(100, 1100, 20)]
    assert max(spectrum) < 4 * sum(spectrum) / len(spectrum)


def test_sounds_that_overlap_cannot_clip():
    rig = Rig()
    mixed = [0.0] * 3 * RATE
    for step in range(20):
        rig.host.played.clear()
        for name in reversed(SOUNDS):
            rig.app.ui.speaker.play(name, step * 30)
        for name, _ in rig.host.played:
            for n, value in enumerate(
                array("h", rig.host.sounds[name].samples()[0]), step * 30 * RATE // 1000
            ):
                mixed[n] += abs(value) / 32768
    assert 0.4 < max(mixed) <= 1


def test_play_sounds_until_muted_and_the_choice_is_kept():
    storage = Memory()
    rig = Rig(storage, mode="tetraglow", queue="TI", field="XXX....XXX")
    rig.tap("ArrowLeft KeyX KeyC Space")
    heard = {name for name, _ in rig.host.played}
    assert heard == {"move", "turn", "hold", "spawn", "lock", "clear1"}
    rig.tap("KeyM")
    rig = Rig(storage, mode="tetraglow")
    rig.tap("ArrowLeft Space")
    assert rig.host.played == []


def test_volume_is_saved():
    storage = Memory()
    rig = Rig(storage)
    rig.choose("Settings")
    rig.select("Sound")
    rig.tap("ArrowRight ArrowRight ArrowRight ArrowRight")
    rig = Rig(storage, mode="classic")
    rig.tap("ArrowLeft")
    assert rig.host.played == [("move", 1)]
