"""A server for Engine.IO 3 and Socket.IO 1 and 2, which python-socketio no longer speaks."""

import asyncio
import json
import secrets
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from aiohttp import WSMsgType, web
from socketio import packet

from hexzones.protocol import limits
from hexzones_gateway.coordinator import framing
from hexzones_gateway.coordinator.transport import (
    LONGEST_BACKLOG,
    PACKETS_A_POLL,
    PING_SECONDS,
    Welcome,
    allow_any_origin,
    long_poll,
    refusal,
)

OPEN, CLOSE, PING, PONG, MESSAGE, UPGRADE, NOOP = "0123456"

_UPGRADE_SECONDS = 10


class Session:
    """One client, on whichever transport."""

    def __init__(
        self, address: str, welcome: Welcome, silence: float, forget: Callable[[], object]
    ) -> None:
        self.address = address
        self.is_read = self.has_websocket = self.is_upgrading = False
        self.closed = asyncio.Event()
        self._outbox = deque([f"{MESSAGE}{packet.CONNECT}"])
        self._changed = asyncio.Event()
        self._silence, self._forget = silence, forget
        self._timer = asyncio.get_running_loop().call_later(silence, self.close)
        self._listener = welcome(self)

    @property
    def backlog(self) -> int:
        return len(self._outbox)

    async def send(self, encoded: str) -> None:
        self._queue(MESSAGE + encoded)

    async def drop(self) -> None:
        self.close()

    def close(self) -> None:
        if not self.closed.is_set():
            self.closed.set()
            self._timer.cancel()
            self._changed.set()
            self._forget()
            self._listener.closed()

    def begin_upgrade(self) -> None:
        self.is_upgrading = True
        self._changed.set()

    async def outgoing(self) -> list[str]:
        """Waits for packets. None come once it is closed, or while it is upgrading."""
        while not (self.closed.is_set() or self.is_upgrading or self._outbox):
            self._changed.clear()
            await self._changed.wait()
        if self.closed.is_set() or self.is_upgrading:
            return []
        return [self._outbox.popleft() for _ in range(min(self.backlog, PACKETS_A_POLL))]

    def receive(self, text: str) -> None:
        if self.closed.is_set():
            return
        self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(self._silence, self.close)
        kind, data = text[:1], text[1:]
        if kind == PING:
            self._queue(PONG + data * (data.isascii() and len(data) < 100))
        elif kind == CLOSE:
            self.close()
        elif kind == MESSAGE:
            self._receive_message(data)

    def _receive_message(self, data: str) -> None:
        try:
            message = packet.Packet(packet.CONNECT, encoded_packet=data)
        except (ValueError, RecursionError):
            return
        namespace = message.namespace or "/"
        if namespace != "/":
            if message.packet_type == packet.CONNECT and namespace.isascii():
                self._queue(f'{MESSAGE}{packet.CONNECT_ERROR}{namespace},"Invalid namespace"')
            return
        match message.packet_type, message.data:
            case packet.DISCONNECT, _:
                self.close()
            case packet.EVENT, [str(name), *arguments]:
                self._listener.receive(name, arguments)
                if message.id is not None:
                    self._queue(f"{MESSAGE}{packet.ACK}{message.id}[]")

    def _queue(self, text: str) -> None:
        self._outbox.append(text)
        self._changed.set()
        if self.backlog > LONGEST_BACKLOG:
            self.close()


class Engine3:
    def __init__(self, welcome: Welcome, ping_timeout: float) -> None:
        self._welcome, self._ping_timeout = welcome, ping_timeout
        self._sessions: dict[str, Session] = {}

    async def handle(self, request: web.Request, address: str) -> web.StreamResponse:
        transport, sid = request.query.get("transport"), request.query.get("sid")
        if transport not in ("polling", "websocket") or "j" in request.query:
            return refusal(request, 0, "Transport unknown: use polling or websocket.")
        session = None if sid is None else self._sessions.get(sid)
        if session is None and (sid is not None or request.method != "GET"):
            return refusal(request, 1, "Session ID unknown")
        if transport == "websocket":
            return await self._websocket(request, session, address)
        if session is None:
            return _polled(request, [self._open(address, ["websocket"])[1]])
        return await (_poll if request.method == "GET" else _post)(request, session)

    async def stop(self) -> None:
        for session in list(self._sessions.values()):
            session.close()

    def _open(self, address: str, upgrades: list[str]) -> tuple[Session, str]:
        sid, silence = secrets.token_urlsafe(15), PING_SECONDS + self._ping_timeout
        session = Session(address, self._welcome, silence, lambda: self._sessions.pop(sid))
        self._sessions[sid] = session
        terms = {
            "sid": sid,
            "upgrades": upgrades,
            "pingInterval": PING_SECONDS * 1000,
            "pingTimeout": round(self._ping_timeout * 1000),
        }
        return session, OPEN + json.dumps(terms, separators=(",", ":"))

    async def _websocket(
        self, request: web.Request, session: Session | None, address: str
    ) -> web.StreamResponse:
        socket = web.WebSocketResponse(max_msg_size=limits.MESSAGE_BYTES, timeout=1)
        if not socket.can_prepare(request).ok or (session and session.has_websocket):
            return refusal(request, 3, "This is no WebSocket handshake, or the session has one.")
        greeting = None
        if session is None:
            session, greeting = self._open(address, [])
        session.has_websocket = True
        try:
            with suppress(ConnectionError):
                await socket.prepare(request)
                if greeting is not None or await _upgrade(socket, session):
                    await _exchange_packets(socket, session, greeting)
                    if request.transport is not None:
                        request.transport.abort()  # socketIO-client crashes on a close frame.
        finally:
            session.has_websocket = False
        return socket


async def _poll(request: web.Request, session: Session) -> web.Response:
    if session.is_upgrading:
        await asyncio.sleep(0.05)  # The client is about to stop polling.
        return _polled(request, [NOOP])
    if session.is_read:
        return refusal(request, 3, "This session is being read already.")
    session.is_read = True
    try:
        async with long_poll(request, session.drop):
            packets = await session.outgoing()
    finally:
        session.is_read = False
    return _polled(request, packets or [NOOP])


async def _post(request: web.Request, session: Session) -> web.Response:
    try:
        packets = framing.decode(await request.read())
    except framing.BadPayload as error:
        session.close()
        return refusal(request, 3, str(error))
    except web.HTTPRequestEntityTooLarge:
        session.close()
        return refusal(request, 3, f"A message is at most {limits.MESSAGE_BYTES} bytes.", 413)
    except ConnectionError:
        session.close()
        return refusal(request, 3, "The request was cut short.")
    for text in packets:
        session.receive(text)
    return allow_any_origin(request, web.Response(text="ok"))


def _polled(request: web.Request, packets: list[str]) -> web.Response:
    """A client that can read only text says `b64`; some of the others can read only binary."""
    binary = "b64" not in request.query
    kind = "application/octet-stream" if binary else "text/plain; charset=UTF-8"
    body = framing.encode(packets, binary=binary)
    return allow_any_origin(request, web.Response(body=body, headers={"Content-Type": kind}))


async def _upgrade(socket: web.WebSocketResponse, session: Session) -> bool:
    """After a failure the session goes on by polling."""
    try:
        async with asyncio.timeout(_UPGRADE_SECONDS):
            if (await socket.receive()).data != PING + "probe":
                return False
            await socket.send_str(PONG + "probe")
            session.begin_upgrade()
            await asyncio.sleep(0)  # The open poll ends now.
            return bool((await socket.receive()).data == UPGRADE)
    except TimeoutError:
        return False
    finally:
        session.is_upgrading = False


async def _exchange_packets(
    socket: web.WebSocketResponse, session: Session, greeting: str | None
) -> None:
    async def read() -> None:
        async for message in socket:
            if message.type == WSMsgType.TEXT:
                session.receive(message.data)
                await asyncio.sleep(0)  # A client that floods takes turns with the others.

    async def write() -> None:
        packets = [greeting] if greeting else []
        while not session.closed.is_set():
            for text in packets:
                await socket.send_str(text)
            packets = await session.outgoing()

    session.is_read = True
    tasks = [asyncio.create_task(work) for work in (read(), write(), session.closed.wait())]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        session.close()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
