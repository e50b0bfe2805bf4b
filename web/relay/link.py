"""One WebSocket, held to the limits on size, rate, backlog and silence.

This drives the sans-I/O layer of `websockets`. Its asyncio server makes a sender wait for a slow
reader, and hides pings, fragments and unfinished handshakes from any limit.
"""

import asyncio
import logging
import socket
from abc import ABC, abstractmethod
from typing import cast

from websockets.frames import DATA_OPCODES, CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from web.relay.limits import KIB, Bucket, Limits
from web.relay.wire import Close, RefusedError

REQUEST_BYTES = 32 * KIB
# Left alone, the kernel would hold megabytes for a slow reader before the relay saw a backlog.
KERNEL_BACKLOG_BYTES = 64 * KIB
# In small reads a flood is cut off before most of it is parsed, and none needs a large allocation.
SLICE_BYTES = 4 * KIB
# nginx hangs up as soon as the relay does, and a client still sending then misses its close code.
LINGER_S = 0.5
# The library's debug log shows codes and keys, so it gets a logger that no configuration reaches.
SILENT = logging.Logger(__name__, logging.CRITICAL + 1)


class Link(asyncio.BufferedProtocol, ABC):
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._loop = asyncio.get_running_loop()
        self._websocket = ServerProtocol(max_size=limits.message_bytes, logger=SILENT)
        self._heard_at = now = self._loop.time()
        self._frames = Bucket(limits.messages_per_s, limits.burst_messages, now)
        self._bytes = Bucket(limits.bytes_per_s, limits.burst_bytes, now)
        self._request_bytes = 0
        self._slice = bytearray(SLICE_BYTES)
        self._message = bytearray()
        self._is_text = False
        self._ended = False
        self._transport: asyncio.Transport
        self._timer: asyncio.TimerHandle

    @abstractmethod
    def opened(self, request: Request) -> None:
        """The handshake is done. May raise `RefusedError`."""

    @abstractmethod
    def received(self, message: bytes, is_text: bool) -> None:
        """A whole message has come. May raise `RefusedError`."""

    @abstractmethod
    def at_fault(self, why: Close) -> None:
        """The other end broke a rule, and the link is about to close."""

    @abstractmethod
    def ended(self, code: int | None) -> None:
        """No more messages will pass either way. Called once, with the other end's close code."""

    def send(self, message: str | bytes) -> None:
        if self._websocket.state is not State.OPEN:
            return
        if isinstance(message, str):
            self._websocket.send_text(message.encode())
        else:
            self._websocket.send_binary(message)
        self._flush()

    def close(self, why: Close) -> None:
        self._end()
        if self._websocket.state is State.OPEN:
            self._websocket.send_close(why.code, why.reason)
            self._flush()
        elif self._websocket.state is State.CONNECTING:
            self._transport.close()

    def abort(self) -> None:
        self._end()
        self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._timer = self._loop.call_later(self._limits.ping_s, self._keep_alive)
        sock = transport.get_extra_info("socket")
        try:
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BACKLOG_BYTES)
        except OSError:
            self.abort()

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._slice

    def buffer_updated(self, nbytes: int) -> None:
        self._heard_at = self._loop.time()
        if not (self._websocket.eof_sent or self._transport.is_closing()):
            self._read(bytes(self._slice[:nbytes]))

    def eof_received(self) -> None:
        self._end()

    def connection_lost(self, exc: Exception | None) -> None:
        self._end()
        self._timer.cancel()

    def _read(self, data: bytes) -> None:
        if self._websocket.state is State.CONNECTING:
            self._request_bytes += len(data)
            if self._request_bytes > REQUEST_BYTES:
                self.abort()
                return
        self._websocket.receive_data(data)
        events = self._websocket.events_received()
        now = self._heard_at
        if not (self._bytes.take(len(data), now) and self._frames.take(len(events), now)):
            self._refuse(Close.TOO_FAST)
            # Stop parsing, or the flood would go on for as long as the closing handshake.
            self._websocket.fail(CloseCode.ABNORMAL_CLOSURE)
        for event in events:
            if self._ended:
                break
            try:
                if isinstance(event, Request):
                    self._shake_hands(event)
                elif isinstance(event, Frame) and event.opcode in DATA_OPCODES:
                    self._assemble(event)
            except RefusedError as refusal:
                self._refuse(refusal.why)
        if self._websocket.parser_exc:
            # The library has already chosen the close code: 1009, or 1002 for a broken frame.
            self._refuse(Close.MALFORMED)
        self._flush()
        if self._websocket.eof_sent:
            self._end()

    def _shake_hands(self, request: Request) -> None:
        if self._websocket.eof_sent:
            return
        self._websocket.send_response(self._websocket.accept(request))
        if self._websocket.state is State.OPEN:
            self.opened(request)
        else:
            self._end()

    def _assemble(self, frame: Frame) -> None:
        if frame.opcode is not Opcode.CONT:
            self._is_text = frame.opcode is Opcode.TEXT
        self._message += frame.data
        if frame.fin:
            message = bytes(self._message)
            self._message.clear()
            self.received(message, self._is_text)

    def _refuse(self, why: Close) -> None:
        if not self._ended:
            self.at_fault(why)
            self._flush()
            self.close(why)

    def _flush(self) -> None:
        for data in self._websocket.data_to_send():
            if self._transport.is_closing():
                return
            if data:
                self._transport.write(data)
            elif self._websocket.close_sent and not self._websocket.close_rcvd:
                self._loop.call_later(LINGER_S, self._half_close)
            else:
                self._half_close()
        if not self._ended and self._transport.get_write_buffer_size() > self._limits.backlog_bytes:
            self.close(Close.SLOW_READER)

    def _half_close(self) -> None:
        # A full close with input unread would send a reset, which can lose the close code.
        try:
            self._transport.write_eof()
        except OSError:
            self.abort()

    def _keep_alive(self) -> None:
        left_s = self._heard_at + self._limits.silence_s - self._loop.time()
        if left_s <= 0:
            # No close code: to a player who is only cut off, this must look like any other drop.
            self.abort()
            return
        self._timer = self._loop.call_later(min(left_s, self._limits.ping_s), self._keep_alive)
        is_quiet = self._limits.silence_s - left_s >= self._limits.ping_s / 2
        if is_quiet and self._websocket.state is State.OPEN:
            self._websocket.send_ping(b"")
            self._flush()

    def _end(self) -> None:
        if not self._ended:
            self._ended = True
            self._timer.cancel()
            self._timer = self._loop.call_later(self._limits.close_s, self._transport.abort)
            theirs = self._websocket.close_rcvd
            self.ended(theirs.code if theirs else None)
