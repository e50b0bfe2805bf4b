"""`make bench`, or some parts of it: `python -m tests.bench cpu start`."""

import sys

from tests.bench import clear, coach, cpu, frames, headless, latency, phone, regress, rewind, start
from tests.browser.standalone import built_game

PARTS = {
    part.__name__.rpartition(".")[2]: part.run
    for part in (cpu, latency, start, headless, clear, rewind, frames, coach)
}
PARTS |= {
    "phone-start": phone.starts,
    "phone-frames": phone.missed,
    "regress-start": regress.starts,
    "regress-play": regress.plays,
    "regress-versus": regress.versus,
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"No part {', '.join(unknown)}. The parts are: {' '.join(PARTS)}")
with built_game() as chromium:
    print(f"Chromium {chromium.browser.version}")
    for name in sys.argv[1:] or PARTS:
        PARTS[name](chromium)
