"""Engine.IO 4 and Socket.IO 3 and 4, by python-socketio."""

import logging
from contextlib import nullcontext
from functools import partial
from typing import Any

import socketio
from aiohttp import web
from engineio.payload import Payload

from hexzones.protocol import limits
from hexzones_gateway.coordinator.transport import (
    LONGEST_BACKLOG,
    PACKETS_A_POLL,
    PING_SECONDS,
    Listener,
    Welcome,
    long_poll,
    refusal,
)

_ADDRESS, _SOCKET = web.RequestKey("address", str), web.RequestKey("socket", object)

# The library logs each bad packet with a traceback, and quotes what the client sent.
_SILENT_LOG = logging.Logger("socketio", logging.CRITICAL)


class Session:
    def __init__(self, engine: Any, sid: str, address: str) -> None:
        self.address = address
        self._engine, self._sid, self._socket = engine, sid, engine.sockets[sid]

    @property
    def backlog(self) -> int:
        return int(self._socket.queue.qsize())

    async def send(self, encoded: str) -> None:
        await self._engine.send(self._sid, encoded)
        if self.backlog > LONGEST_BACKLOG:
            await self.drop()

    async def drop(self) -> None:
        await _drop(self._socket)


async def _drop(socket: Any) -> None:
    """The library's own `disconnect` says goodbye, after which clients stay away."""
    if socket is not None and not socket.closed:
        socket.queue.put_nowait(None)
        await socket.close(wait=False, abort=True)


async def _poll_a_few(socket: Any) -> list[Any]:
    """The library's `poll` takes all that waits. The rest goes back, in its order."""
    packets: list[Any] = await type(socket).poll(socket)
    while len(packets) > PACKETS_A_POLL and not socket.queue.empty():
        packets.append(socket.queue.get_nowait())
        socket.queue.task_done()
    for packet in packets[PACKETS_A_POLL:]:
        socket.queue.put_nowait(packet)
    return packets[:PACKETS_A_POLL]


class Engine4:
    def __init__(self, welcome: Welcome, ping_timeout: float) -> None:
        self._welcome = welcome
        self._listeners: dict[str, Listener] = {}
        self._server = socketio.AsyncServer(
            async_mode="aiohttp",
            async_handlers=False,
            cors_allowed_origins="*",
            max_http_buffer_size=limits.MESSAGE_BYTES,
            ping_interval=PING_SECONDS,
            ping_timeout=ping_timeout,
            logger=_SILENT_LOG,
            engineio_logger=_SILENT_LOG,
        )
        # The library takes 16 packets in a POST, but JavaScript's client sends all that it has.
        Payload.max_decode_packets = LONGEST_BACKLOG
        # After a bad request the library would wait, for ever, until the client has read all.
        self._server.eio.disconnect = lambda sid: _drop(self._server.eio.sockets.get(sid))
        self._server.on("connect", self._connected)
        self._server.on("disconnect", self._disconnected)
        self._server.on("*", self._received)

    async def handle(self, request: web.Request, address: str) -> web.StreamResponse:
        request[_ADDRESS] = address
        socket = self._server.eio.sockets.get(request.query.get("sid"))
        is_poll = request.method == "GET" and request.query.get("transport") == "polling"
        if is_poll and socket is not None:
            socket.poll = partial(_poll_a_few, socket)
        try:
            async with long_poll(request, partial(_drop, socket)) if is_poll else nullcontext():
                response: web.StreamResponse = await self._server.handle_request(request)
        except (ValueError, TypeError, OSError, RecursionError):
            await _drop(socket or request.get(_SOCKET))
            if request.writer.output_size and request.transport is not None:
                request.transport.abort()  # It is a WebSocket by now.
            return refusal(request, 3, "That is no Engine.IO packet.")
        return response

    async def stop(self) -> None:
        for socket in list(self._server.eio.sockets.values()):
            await _drop(socket)
        await self._server.shutdown()

    def _connected(self, sid: str, environ: Any, *_: Any) -> None:
        if sid not in self._listeners:
            engine, request = self._server.eio, environ["aiohttp.request"]
            engine_sid = self._server.manager.eio_sid_from_sid(sid, "/")
            request[_SOCKET] = engine.sockets[engine_sid]
            self._listeners[sid] = self._welcome(Session(engine, engine_sid, request[_ADDRESS]))

    def _received(self, event: Any, sid: str, *arguments: Any) -> None:
        if isinstance(event, str) and sid in self._listeners:
            self._listeners[sid].receive(event, arguments)

    def _disconnected(self, sid: str, *_: Any) -> None:
        if listener := self._listeners.pop(sid, None):
            listener.closed()
