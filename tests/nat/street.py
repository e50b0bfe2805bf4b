"""A line with delay and loss between two TUN devices, for kernels that have no netem."""

import asyncio
import fcntl
import os
import random
import struct
import sys

DELAY_S, JITTER_S, LOSS = 0.0225, 0.005, 0.01  # Each way. Two lines make a trip of 100 ms.
TUNSETIFF, TUN_WITH_BARE_PACKETS = 0x400454CA, 0x1001


def device(name):
    tun = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(tun, TUNSETIFF, struct.pack("16sH", name.encode(), TUN_WITH_BARE_PACKETS))
    return tun


def main(*names):
    loop, dice, ends = asyncio.new_event_loop(), random.Random(1), [device(name) for name in names]

    def carry(source, target):
        packet = os.read(source, 65536)
        if dice.random() >= LOSS:
            loop.call_later(DELAY_S + dice.random() * JITTER_S, os.write, target, packet)

    loop.set_exception_handler(lambda *_: None)  # A packet for an end that is not up yet is lost.
    loop.add_reader(ends[0], carry, *ends)
    loop.add_reader(ends[1], carry, *ends[::-1])
    print("ready", flush=True)
    loop.run_forever()


if __name__ == "__main__":
    main(*sys.argv[1:])
