"""Rooms at full play rate through one relay on loopback: loss, added delay, memory and CPU.

Both measurements cross two sockets and one other process, under the same load: player to relay to
partner, and player to a stock `websockets` echo server and back. Memory and CPU come from /proc.
"""

import argparse
import asyncio
import multiprocessing
import os
import resource
import selectors
import struct
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from statistics import quantiles

from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from tests.relay.clients import Relay
from tests.wire import Side, Wire, run
from web.relay import Limits, running

# A sequence number and the time of sending, padded to the 60 bytes of a message in play.
MESSAGE = struct.Struct("<Id48x")
BINARY = 0x82
# A client must mask its frames, and a mask of zeros leaves the payload as it is.
FRAME_HEAD = bytes([BINARY, 0x80 | MESSAGE.size, 0, 0, 0, 0])
DRAIN_S = 5


def messages_a_second():
    """From each of two players who place two pieces a second, in a minute of Versus."""
    wire = Wire()
    sides = [Side(line, "versus", {}, 1, 30) for line in wire.lines]
    run(
        wire,
        sides,
        lambda: wire.now_ms > 60_000 or (sides[0].session.round and not sides[0].session.in_round),
    )
    return wire.messages / 2 / (wire.now_ms / 1000)


def relay_process(pipe):
    with running(limits=Limits(rooms_per_address=Limits.rooms)) as port:
        pipe.send(port)
        pipe.recv()


def echo_process(pipe):
    async def echo(socket):
        with suppress(ConnectionClosed):
            async for message in socket:
                await socket.send(message)

    async def listen():
        async with serve(echo, "127.0.0.1", 0, compression=None, ping_interval=None) as server:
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


class Player:
    """Frames are packed by hand: a stock client costs more than the relay, and would hide it."""

    def __init__(self, client):
        self.sock = client.sock
        self.unread = bytearray()
        self.expected = 0

    def talk(self, number):
        with suppress(ConnectionError):
            self.sock.sendall(FRAME_HEAD + MESSAGE.pack(number, time.perf_counter()))

    def hear(self, delays_ms):
        """False once closed. Only messages in sequence count, so disorder shows as loss."""
        try:
            data = self.sock.recv(65536)
        except ConnectionError:
            return False
        self.unread += data
        while len(self.unread) >= 2 and len(self.unread) >= (end := 2 + self.unread[1]):
            if self.unread[0] == BINARY:
                number, sent_at = MESSAGE.unpack(self.unread[2:end])
                if number == self.expected:
                    self.expected += 1
                    delays_ms.append((time.perf_counter() - sent_at) * 1000)
            del self.unread[:end]
        return bool(data)


def play(players, count, rate):
    """Spread the sends evenly, since real players do not share a frame clock."""
    delays_ms = []
    total = count * len(players)
    with selectors.DefaultSelector() as selector:

        def listen(wait_s):
            for key, _ in selector.select(wait_s):
                if not key.data.hear(delays_ms):
                    selector.unregister(key.fileobj)

        for player in players:
            selector.register(player.sock, selectors.EVENT_READ, player)
        start = time.perf_counter()
        for turn in range(total):
            due = start + turn / len(players) / rate
            # Read even when behind, or our own lateness would count as delay.
            listen(0)
            while (early_s := due - time.perf_counter()) > 0:
                listen(early_s)
            number, index = divmod(turn, len(players))
            players[index].talk(number)
        finish = time.perf_counter()
        while len(delays_ms) < total and time.perf_counter() < finish + DRAIN_S:
            listen(0.1)
    return delays_ms, finish - start


def measure(name, target, rooms, seconds, rate):
    count = round(seconds * rate)
    with started(target) as (pid, port), ExitStack() as cleanup:
        empty_mib, cpu_before_s = memory_mib(pid, "VmRSS"), cpu_s(pid)
        server = Relay(port, cleanup)
        if target is relay_process:
            clients = [client for _ in range(rooms) for client in server.pair()]
        else:
            clients = [server.open() for _ in range(2 * rooms)]
        delays_ms, elapsed_s = play([Player(client) for client in clients], count, rate)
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
    parser.add_argument("--rooms", type=int, default=400)
    parser.add_argument("--seconds", type=int, default=15)
    options = parser.parse_args()
    if not (1 <= options.rooms <= Limits().rooms and 1 <= options.seconds <= 300):
        parser.error(f"--rooms is 1 to {Limits().rooms}, and --seconds is 1 to 300")
    load = options.rooms, options.seconds, messages_a_second()
    print(f"Each player sends {load[2]:.1f} messages a second.")
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    _, echo_median, echo_p99 = measure("echo", echo_process, *load)
    lost, median, p99 = measure("relay", relay_process, *load)
    print(f"added delay: median {median - echo_median:+.2f} ms, p99 {p99 - echo_p99:+.2f} ms")
    raise SystemExit(1 if lost else 0)


if __name__ == "__main__":
    main()
