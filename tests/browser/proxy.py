"""A TCP proxy on loopback that delays each direction, and can cut its connections or add TLS."""

import asyncio
import threading
from contextlib import contextmanager, suppress


class Proxy:
    def __init__(self, target_port, one_way_s, tls=None):
        self._tls = tls
        self._target_port, self._one_way_s = target_port, one_way_s
        self._loop = asyncio.new_event_loop()
        self._writers = set()
        self._open = asyncio.Event()
        self._open.set()

    async def _pump(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                self._loop.call_later(
                    self._one_way_s, lambda d=data: writer.is_closing() or writer.write(d)
                )
        self._loop.call_later(self._one_way_s + 0.01, writer.close)

    async def _serve(self, reader, writer):
        await self._open.wait()
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target_port)
        self._writers |= {writer, far_writer}
        await asyncio.gather(self._pump(reader, far_writer), self._pump(far_reader, writer))

    def cut(self):
        """Drop every connection. New ones hang until `mend`."""
        self._loop.call_soon_threadsafe(self._open.clear)
        for writer in list(self._writers):
            self._loop.call_soon_threadsafe(writer.close)

    def mend(self):
        self._loop.call_soon_threadsafe(self._open.set)

    @contextmanager
    def running(self):
        thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        thread.start()
        starting = asyncio.start_server(self._serve, "127.0.0.1", 0, ssl=self._tls)
        server = asyncio.run_coroutine_threadsafe(starting, self._loop).result()
        try:
            yield server.sockets[0].getsockname()[1]
        finally:
            asyncio.run_coroutine_threadsafe(self._close(server), self._loop).result()
            self._loop.call_soon_threadsafe(self._loop.stop)
            thread.join()
            self._loop.close()

    async def _close(self, server):
        server.close()
        for writer in self._writers:
            writer.close()
        await asyncio.gather(
            *asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True
        )
