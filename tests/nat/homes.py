"""Two homes, each behind its own NAT, and a small internet between them: all network namespaces.

None has a link to this machine's own network, so no packet can leave them.

    home 0 ── router 0 ── internet ── router 1 ── home 1
"""

import os
import shlex
import subprocess
import time
from contextlib import ExitStack, contextmanager

SERVER = "198.51.100.1"
LINE = "delay 25ms 5ms loss 1%"  # Each way on each home's line: a round trip of 100 ms.
# As a home router does, it lets in only answers to what went out.
RULES = """
table ip router {{
    chain out {{ type nat hook postrouting priority 100; oifname wan masquerade {ports}; }}
    chain own {{ type filter hook input priority 0; iifname wan drop; }}
    chain through {{ type filter hook forward priority 0; iifname wan ct state new drop; }}
}}
"""


def named(place):
    return f"tetraglow-{os.getpid()}-{place}"


def inside(place, *command):
    return ["ip", "netns", "exec", named(place), *map(str, command)]


def run(place, *commands, given=None):
    for command in commands:
        subprocess.run(inside(place, *shlex.split(command)), check=True, input=given, text=True)


def _join(one, name, address, other, other_name, other_address):
    run(one, f"ip link add {name} type veth peer name {other_name} netns {named(other)}")
    for place, link, own in ((one, name, address), (other, other_name, other_address)):
        run(place, f"ip address add {own}/24 dev {link}", f"ip link set {link} up")


@contextmanager
def network(symmetric):
    """A symmetric NAT picks a new port for each destination, which defeats STUN."""
    with ExitStack() as stack:
        for place in ("internet", "router0", "router1", "home0", "home1"):
            subprocess.run(["ip", "netns", "add", named(place)], check=True)
            stack.callback(subprocess.run, ["ip", "netns", "delete", named(place)], check=True)
            run(place, "ip link set lo up", "sysctl -qw net.ipv4.ip_forward=1")
        run("internet", f"ip address add {SERVER}/32 dev lo")
        for n in (0, 1):
            router, home, street, house = f"router{n}", f"home{n}", f"198.18.{n}", f"10.0.{n}"
            _join("internet", f"to{n}", f"{street}.1", router, "wan", f"{street}.2")
            _join(router, "lan", f"{house}.1", home, "eth", f"{house}.2")
            run(home, f"ip route add default via {house}.1")
            run(router, f"ip route add default via {street}.1")
            run(router, f"tc qdisc add dev wan root netem {LINE}")
            run("internet", f"tc qdisc add dev to{n} root netem {LINE}")
            run(router, "nft -f -", given=RULES.format(ports="fully-random" * symmetric))
        yield


@contextmanager
def serving(place, port, *command):
    """Run a program there, from when it listens on this TCP port."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(inside(place, *command), **quiet) as process:
        try:
            while not subprocess.check_output(inside(place, "ss", "-Htln", f"sport = {port}")):
                assert process.poll() is None, f"{command[0]} has stopped"
                time.sleep(0.05)
            yield
        finally:
            process.terminate()
