"""Rooms at full play rate through one relay on loopback: loss, added delay, memory and CPU.

Both measurements cross two sockets and one other process, under the same load: player to relay to
partner, and player to a stock `websockets` echo server and back. Memory and CPU come from /proc.
"""

import argparse
import asyncio
import json
import multiprocessing
import os
import struct
import time
from contextlib import AsyncExitStack, contextmanager, suppress
from pathlib import Path
from statistics import quantiles

from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from tests.relay.clients import hello, token
from web.relay import Limits, running

MESSAGES_PER_S = 65
# A sequence number and the time of sending, padded to the 60 bytes of a message in play.
MESSAGE = struct.Struct("<Id48x")
CATCH_UP_MESSAGES = 20
DRAIN_S = 5


def relay_process(pipe):
    with running() as port:
        pipe.send(port)
        pipe.recv()


def echo_process(pipe):
    async def echo(socket):
        async for message in socket:
            await socket.send(message)

    async def listen():
        async with serve(echo, "127.0.0.1", 0, compression=None) as server:
            pipe.send(server.sockets[0].getsockname()[1])
            await asyncio.to_thread(pipe.recv)

    asyncio.run(listen())


@contextmanager
def started(target):
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=target, args=(theirs,), daemon=True)
    process.start()
    theirs.close()
    try:
        yield process.pid, ours.recv()
    finally:
        process.terminate()
        process.join()


def memory_mib(pid, name):
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(name)) / 1024


def cpu_s(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


async def open_room(cleanup, port, seated):
    url = f"ws://127.0.0.1:{port}/?room={token()}"
    pair = [
        await cleanup.enter_async_context(connect(url, compression=None, proxy=None))
        for _ in range(2)
    ]
    if seated:
        for seat, socket in enumerate(pair):
            await socket.send(json.dumps(hello(create=seat == 0)))
            assert json.loads(await socket.recv())["seat"] == seat
        assert json.loads(await pair[0].recv()) == {"peer": True}
    return pair


async def talk(sockets, count):
    """Spread the sends evenly, since real players do not share a frame clock."""
    start = time.perf_counter()
    for turn in range(count * len(sockets)):
        number, player = divmod(turn, len(sockets))
        early_s = start + turn / len(sockets) / MESSAGES_PER_S - time.perf_counter()
        # When catching up, stop now and then to read, or our own lateness would count as delay.
        if early_s > 0 or turn % CATCH_UP_MESSAGES == 0:
            await asyncio.sleep(early_s)
        with suppress(ConnectionClosed):
            await sockets[player].send(MESSAGE.pack(number, time.perf_counter()))


async def hear(socket, count, delays_ms):
    """Only messages in sequence count, so disorder shows as loss."""
    with suppress(ConnectionClosed):
        for expected in range(count):
            message = await socket.recv()
            if isinstance(message, str):
                return
            number, sent_at = MESSAGE.unpack(message)
            if number != expected:
                return
            delays_ms.append((time.perf_counter() - sent_at) * 1000)


async def play(port, rooms, count, seated):
    delays_ms = []
    async with AsyncExitStack() as cleanup:
        sockets = [each for _ in range(rooms) for each in await open_room(cleanup, port, seated)]
        hearing = [asyncio.create_task(hear(socket, count, delays_ms)) for socket in sockets]
        start = time.perf_counter()
        await talk(sockets, count)
        elapsed_s = time.perf_counter() - start
        await asyncio.wait(hearing, timeout=DRAIN_S)
    return delays_ms, elapsed_s


def measure(name, target, rooms, seconds):
    count = seconds * MESSAGES_PER_S
    with started(target) as (pid, port):
        empty_mib, cpu_before_s = memory_mib(pid, "VmRSS"), cpu_s(pid)
        delays_ms, elapsed_s = asyncio.run(play(port, rooms, count, target is relay_process))
        peak_mib, core = memory_mib(pid, "VmHWM"), (cpu_s(pid) - cpu_before_s) / elapsed_s
    sent = 2 * rooms * count
    lost = sent - len(delays_ms)
    cuts = quantiles(delays_ms, n=100)
    print(
        f"{name}: {sent} messages at {sent / elapsed_s:.0f}/s, {lost} lost\n"
        f"  delay: median {cuts[49]:.2f} ms, p99 {cuts[98]:.2f} ms, most {max(delays_ms):.1f} ms\n"
        f"  memory: {empty_mib:.1f} MiB empty, {peak_mib:.1f} MiB at peak; {core:.0%} of a core"
    )
    return lost, cuts[49], cuts[98]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=100)
    parser.add_argument("--seconds", type=int, default=15)
    options = parser.parse_args()
    if not (1 <= options.rooms <= Limits().rooms and 1 <= options.seconds <= 300):
        parser.error(f"--rooms is 1 to {Limits().rooms}, and --seconds is 1 to 300")
    _, echo_median, echo_p99 = measure("echo", echo_process, options.rooms, options.seconds)
    lost, median, p99 = measure("relay", relay_process, options.rooms, options.seconds)
    print(f"added delay: median {median - echo_median:+.2f} ms, p99 {p99 - echo_p99:+.2f} ms")
    raise SystemExit(1 if lost else 0)


if __name__ == "__main__":
    main()
