"""Listening on a background thread, and stopping."""

import asyncio
import socket
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from threading import Thread

from web.relay.door import Door
from web.relay.limits import Limits
from web.relay.rooms import Rooms
from web.relay.visitor import Visitor
from web.relay.wire import Close

USUAL_PORT = 8001
USUAL_LIMITS = Limits()
FAREWELL_S = 0.25
POLL_S = 0.005


@contextmanager
def running(
    host: str = "127.0.0.1",
    port: int = 0,
    limits: Limits = USUAL_LIMITS,
    origins: Iterable[str] = (),
    proxies: Iterable[str] = (),
) -> Iterator[int]:
    """Serve until the block ends, and yield the bound port. Raises OSError if it cannot bind.

    With `origins`, only those pages may connect. `proxies` are believed about who is calling.
    """
    door = Door(limits, origins, proxies)
    _allow_open_files(limits.open_files)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    stop: Future[None] = Future()
    with socket.create_server((host, port), family=family) as listener:
        bound_port = listener.getsockname()[1]
        thread = Thread(
            target=lambda: asyncio.run(_serve(listener, limits, door, stop)),
            name="relay",
            daemon=True,
        )
        thread.start()
        try:
            yield bound_port
        finally:
            stop.set_result(None)
            thread.join()


def _allow_open_files(count: int) -> None:
    """The usual soft limit, 1,024, is too few for a full relay."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = count if hard == resource.RLIM_INFINITY else min(count, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


async def _serve(listener: socket.socket, limits: Limits, door: Door, stop: Future[None]) -> None:
    loop = asyncio.get_running_loop()
    rooms = Rooms(limits, door, loop)
    unseated: set[Visitor] = set()
    server = await loop.create_server(lambda: Visitor(limits, door, rooms, unseated), sock=listener)
    await asyncio.wrap_future(stop)
    server.close()
    rooms.end_all(Close.SHUTDOWN)
    deadline = loop.time() + FAREWELL_S
    while unseated:
        for visitor in list(unseated):
            if loop.time() < deadline:
                visitor.close(Close.SHUTDOWN)
            else:
                visitor.abort()
        await asyncio.sleep(POLL_S)
