"""An invite and its reply: what two browsers need to find each other, short enough for a chat.

A browser describes itself in SDP, a page of text of which little varies. Only that little travels,
and the other side writes the rest again, so no text from a link ever reaches the browser as it is.
"""

import re
import struct
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import ip_address
from typing import NamedTuple
from zlib import crc32

from game.net.line import GAME_VERSION

VERSION = 1
MOST_ROUTES = 8
_HEAD = struct.Struct(">BBH6s3s32s")  # Version, length, game, room, number, certificate's hash.
_ROUTE = struct.Struct(">BH")  # Kind and form, then port. The address follows.
_CHECK_BYTES = 3
_KINDS = ("host", "srflx", "relay")  # On its own network; as seen from outside; by a TURN server.
_PRIORITIES = (126, 100, 0)  # RFC 8445, section 5.1.2.2.
_IPV4, _IPV6, _NAME = range(3)
_ADDRESS_BYTES = (4, 16, 16)
_CANDIDATE = re.compile(r"(?im)^a=candidate:\S+ 1 udp \d+ (\S+) (\d+) typ (host|srflx|relay)")
_SECRETS = re.compile(rb"([A-Za-z0-9+/]{4,64}):([A-Za-z0-9+/]{22,64})")
_DAMAGED = "it is cut short or altered. Ask for it again"


class Route(NamedTuple):
    kind: str
    address: str
    port: int


class Card(NamedTuple):
    """A browser's way of being reached, for one try at connecting."""

    room: str
    number: str  # Of the invite. Its reply has the same.
    fingerprint: bytes
    user: str
    password: str
    routes: tuple[Route, ...]

    @classmethod
    def from_sdp(cls, room: str, number: str, sdp: str) -> "Card":
        """Raises ValueError if it offers no way in."""
        fields = dict(re.findall(r"(?m)^a=(ice-ufrag|ice-pwd|fingerprint):(?:sha-256 )?(\S+)", sdp))
        found = (Route(kind, at, int(port)) for at, port, kind in _CANDIDATE.findall(sdp))
        routes = [route for route in dict.fromkeys(found) if _packed_address(route.address)]
        if len(fields) < 3 or not routes:
            raise ValueError("no routes")
        # The kinds take turns, so that many of one cannot crowd out the only one of another.
        turns = {
            each: sum(r.kind == each.kind for r in routes[:n]) for n, each in enumerate(routes)
        }
        best = tuple(sorted(routes, key=turns.__getitem__)[:MOST_ROUTES])
        fingerprint = bytes.fromhex(fields["fingerprint"].replace(":", ""))
        return cls(room, number, fingerprint, fields["ice-ufrag"], fields["ice-pwd"], best)

    @property
    def is_local(self) -> bool:
        return all(route.kind == "host" for route in self.routes)

    def sdp(self, is_invite: bool) -> str:
        """The inviter begins the handshake: the other would give up before its reply came."""
        lines = [
            "v=0",
            "o=- 1 1 IN IP4 127.0.0.1",
            "s=-",
            "t=0 0",
            "a=group:BUNDLE 0",
            "m=application 9 UDP/DTLS/SCTP webrtc-datachannel",
            "c=IN IP4 0.0.0.0",
            f"a=ice-ufrag:{self.user}",
            f"a=ice-pwd:{self.password}",
            "a=ice-options:trickle",
            f"a=fingerprint:sha-256 {self.fingerprint.hex(':').upper()}",
            f"a=setup:{'active' if is_invite else 'passive'}",
            "a=mid:0",
            "a=sctp-port:5000",
            "a=max-message-size:262144",
        ]
        return "\r\n".join([*lines, ""])

    def candidates(self) -> list[str]:
        lines = []
        for place, (kind, address, port) in enumerate(self.routes):
            priority = _PRIORITIES[_KINDS.index(kind)] << 24 | 65535 - place << 8 | 255
            base = " raddr 0.0.0.0 rport 0" * (kind != "host")
            lines.append(f"candidate:{place} 1 udp {priority} {address} {port} typ {kind}{base}")
        return lines

    def token(self) -> str:
        body = f"{self.user}:{self.password}\0".encode()
        for kind, address, port in self.routes:
            form, packed = _packed_address(address) or (_IPV4, b"")
            body += _ROUTE.pack(_KINDS.index(kind) << 2 | form, port) + packed
        names = urlsafe_b64decode(self.room), urlsafe_b64decode(self.number)
        thirds = -(-(_HEAD.size + len(body)) // 3)  # Whole groups of base64, so it has no padding.
        data = _HEAD.pack(VERSION, thirds, _game_mark(), *names, self.fingerprint) + body
        data = data.ljust(3 * thirds, b"\xff")
        return urlsafe_b64encode(data + _check(data)).decode()


def _game_mark() -> int:
    return crc32(GAME_VERSION.encode()) & 0xFFFF


def _check(data: bytes) -> bytes:
    return crc32(data).to_bytes(4)[:_CHECK_BYTES]


def read(token: str) -> Card:
    """Any words after it are ignored. Raises ValueError with what is wrong."""
    try:
        version, thirds, _ = urlsafe_b64decode(token[:4])
        whole = urlsafe_b64decode(token[: 4 * thirds + 4])
        data = whole[:-_CHECK_BYTES]
        if whole[-_CHECK_BYTES:] != _check(data):
            raise ValueError
        _, _, mark, room, number, fingerprint = _HEAD.unpack_from(data)
    except (ValueError, struct.error):
        raise ValueError(_DAMAGED) from None
    if (version, mark) != (VERSION, _game_mark()):
        raise ValueError("it is from another version of the game. Reload, both of you")
    secrets, _, rest = data[_HEAD.size :].partition(b"\0")
    found, routes = _SECRETS.fullmatch(secrets), tuple(_routes(rest))
    if not (found and 0 < len(routes) <= MOST_ROUTES):
        raise ValueError(_DAMAGED)
    names = (urlsafe_b64encode(name).decode() for name in (room, number))
    return Card(next(names), next(names), fingerprint, found[1].decode(), found[2].decode(), routes)


def first_whole(tokens: list[str]) -> Card:
    """A link's label may be a shortened copy of it."""
    for token in tokens:
        with suppress(ValueError):
            return read(token)
    return read(max(tokens, key=len))


def _routes(data: bytes) -> Iterator[Route]:
    while len(data) > _ROUTE.size:
        mark, port = _ROUTE.unpack_from(data)
        kind, form = divmod(mark, 4)
        if kind >= len(_KINDS) or form > _NAME or len(data) < _ROUTE.size + _ADDRESS_BYTES[form]:
            raise ValueError(_DAMAGED)
        end = _ROUTE.size + _ADDRESS_BYTES[form]
        yield Route(_KINDS[kind], _address(form, data[_ROUTE.size : end]), port)
        data = data[end:]


def _packed_address(address: str) -> tuple[int, bytes] | None:
    """A name is the random one that a browser gives in place of its local address."""
    if re.fullmatch(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\.local", address):
        return _NAME, bytes.fromhex(address.removesuffix(".local").replace("-", ""))
    try:
        packed = ip_address(address).packed
    except ValueError:
        return None
    return _ADDRESS_BYTES.index(len(packed)), packed


def _address(form: int, packed: bytes) -> str:
    if form != _NAME:
        return str(ip_address(packed))
    digits = packed.hex()
    return f"{digits[:8]}-{digits[8:12]}-{digits[12:16]}-{digits[16:20]}-{digits[20:]}.local"
