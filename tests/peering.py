"""Browsers that connect directly, on a wire's clock."""

from tests.wire import DROPPED, Line

SDP = """v=0
a=candidate:1 1 udp 2113937151 0f9e8d7c-1b2a-4c3d-8e5f-a0b1c2d3e4f5.local 50000 typ host
a=candidate:2 1 tcp 1518280447 192.168.1.5 9 typ host tcptype active
a=candidate:3 1 UDP 1677729535 203.0.113.7 50001 typ srflx raddr 0.0.0.0 rport 0
a=candidate:4 1 udp 33562367 2001:db8::9 50002 typ relay raddr 203.0.113.7 rport 50001
a=ice-ufrag:{user}
a=ice-pwd:Zm9vYmFyZm9vYmFyZm9v+/12
a=fingerprint:sha-256 {fingerprint}
""".replace("{fingerprint}", ":".join(f"{n:02X}" for n in range(32)))


class Peer(Line):
    reach = "far"

    def __init__(self, wire):
        super().__init__(wire)
        self.user = self.wanted = self.other = None

    def relay_for(self, named_by_link):
        return ""

    def invite(self):
        self.disconnect()
        self.user = f"u{self.wire.dice.getrandbits(32):x}"
        self.put("described", SDP.format(user=self.user))

    def meet(self, sdp, candidates, is_invite):
        if is_invite:
            self.invite()
        self.wanted = sdp.partition("ufrag:")[2].split()[0]
        for other in self.wire.lines:
            is_wanted = isinstance(other, Peer) and (other.user, other.wanted) == (
                self.wanted,
                self.user,
            )
            if is_wanted and not (self.blocked or other.blocked):
                self.other, other.other = other, self
                self.put("open")
                other.put("open")

    def send(self, text, binary):
        if self.other and not (self.is_dark or self.other.is_dark):
            self.other.put("binary" if binary else "text", text)

    def disconnect(self, why=""):
        if why == "closed":
            self.send('{"closed": true}', False)
        if other := self.other:
            other.other = None
            other.put("close", DROPPED)
        self.user = self.wanted = self.other = None
        self.inbox.clear()
