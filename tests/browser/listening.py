"""The music as samples, made by the page's own code. As a command, it writes them to files."""

import base64
import json
import wave

import numpy as np
from PIL import Image

from game.audio import music
from tests.browser.standalone import ROOT, launched

RATE = 32_000
LAP_S = music.BEATS * 60 // music.BEATS_A_MINUTE

# As in play, notes are handed over a little at a time.
RENDER = """async ([score, layers, seconds, sampleRate]) => {
    const context = new OfflineAudioContext({ length: seconds * sampleRate, sampleRate });
    const handOver = (second) => layers.forEach((number) => soundNotes(
        context.destination, score, score.layers[number],
        0, second / score.beat_s, (second + 3) / score.beat_s));
    handOver(0);
    for (let second = 3; second < seconds; second += 3) {
        context.suspend(second - 1).then(() => (handOver(second), context.resume()));
    }
    const samples = (await context.startRendering()).getChannelData(0);
    const reader = new FileReader();
    reader.readAsDataURL(new Blob([samples]));
    await new Promise((done) => (reader.onload = done));
    return reader.result.split(",")[1];
}"""


def rendered(browser, layers, seconds):
    page = browser.new_page()
    page.add_script_tag(path=ROOT / "static/host/music.js")
    text = page.evaluate(RENDER, [json.loads(music.as_json()), layers, seconds, RATE])
    page.close()
    return np.frombuffer(base64.b64decode(text), np.float32)


def decibels(samples):
    return 10 * np.log10(np.mean(np.square(samples), axis=-1) + 1e-20)


def worst_click(samples):
    """The loudest millisecond of all that is over 9 kHz, where the notes have next to nothing."""
    spectrum = np.fft.rfft(samples * np.minimum(1, np.arange(len(samples))[::-1] / RATE))
    spectrum[np.fft.rfftfreq(len(samples), 1 / RATE) < 9000] = 0
    return decibels(np.fft.irfft(spectrum).reshape(-1, RATE // 1000)).max()


def spectrogram(samples):
    """Time across, and up to 4 kHz."""
    windows = np.lib.stride_tricks.sliding_window_view(samples, 4096)[::1600] * np.hanning(4096)
    levels = 20 * np.log10(np.abs(np.fft.rfft(windows))[:, :512] / 1024 + 1e-9)
    return Image.fromarray(np.uint8(np.clip((levels.T[::-1] + 90) * 4, 0, 255)))


def main():
    folder = ROOT / "build/music"
    folder.mkdir(parents=True, exist_ok=True)
    with launched() as browser:
        for name, tension in {"first": (0, False), "all": (99, True)}.items():
            samples = rendered(browser, music.layers_for(*tension), LAP_S + 12)
            with wave.open(str(folder / f"{name}.wav"), "wb") as file:
                file.setparams((1, 2, RATE, 0, "NONE", ""))
                file.writeframes(np.int16(samples * 32767).tobytes())
            spectrogram(samples).save(folder / f"{name}.png")
            figures = np.abs(samples).max(), decibels(samples), worst_click(samples)
            print("{} layers: peak {:.3f}, mean {:.1f} dB, clicks {:.1f} dB".format(name, *figures))


if __name__ == "__main__":
    main()
