"""Who is let in: from which pages, and how many from one address."""

from collections import Counter
from collections.abc import Iterable, Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from urllib.parse import urlsplit

from web.relay.limits import Limits
from web.relay.wire import Close, RefusedError

Network = IPv4Network | IPv6Network

_USUAL_PORTS = {"http": 80, "https": 443}
_ONE_HOME_BITS = 64  # An IPv6 customer has at least a /64 to pick addresses from.
_THIS_MACHINE = (ip_network("127.0.0.1"), ip_network("::/64"))


def origin_of(url: str) -> str:
    """As a browser writes it. Raises ValueError if the address has none."""
    if url == "null":  # What a page opened from a file sends.
        return url
    parts = urlsplit(url)
    if parts.scheme not in _USUAL_PORTS or not parts.hostname:
        raise ValueError(f"{url!r} is not an http:// or https:// address")
    host = (
        f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname.encode("idna").decode()
    )
    port = "" if parts.port in (None, _USUAL_PORTS[parts.scheme]) else f":{parts.port}"
    return f"{parts.scheme}://{host}{port}"


class Door:
    def __init__(self, limits: Limits, origins: Iterable[str], proxies: Iterable[str]) -> None:
        self._limits = limits
        self._origins = set(map(origin_of, origins))
        self._proxies = [ip_network(each, strict=False) for each in proxies]
        self.unseated: Counter[Network] = Counter()
        self.rooms: Counter[Network] = Counter()

    def check_origin(self, origins: Sequence[str]) -> None:
        """Only a browser names one. Any other program could name whichever it liked."""
        if self._origins and not self._origins.issuperset(origins):
            raise RefusedError(Close.FOREIGN_PAGE)

    def is_proxy(self, address: str) -> bool:
        return any(_plain(address) in network for network in self._proxies)

    def client(self, peer: str, forwarded_for: Sequence[str] = ()) -> Network:
        """Each proxy adds who called it. Entries before the first stranger's could be made up."""
        hops = [hop.strip() for header in forwarded_for for hop in header.split(",")]
        try:
            while hops and self.is_proxy(peer):
                peer = hops.pop()
            address = _plain(peer)
        except ValueError:
            raise RefusedError(Close.MALFORMED) from None
        return ip_network((address, _ONE_HOME_BITS) if address.version == 6 else address, False)

    def most_unseated(self, client: Network) -> int:
        limits = self._limits
        return limits.unseated if client in _THIS_MACHINE else limits.unseated_per_address

    def most_rooms(self, client: Network) -> int:
        """This machine may be a proxy that was not named, with many players behind it."""
        most = self._limits.rooms_per_address
        return max(most, self._limits.rooms // 2) if client in _THIS_MACHINE else most


def _plain(text: str) -> IPv4Address | IPv6Address:
    address = ip_address(text)
    return (address.ipv4_mapped if isinstance(address, IPv6Address) else None) or address


def count_out(counts: Counter[Network], client: Network) -> None:
    """Addresses come and go without end, so none is kept at zero."""
    counts[client] -= 1
    if not counts[client]:
        del counts[client]
