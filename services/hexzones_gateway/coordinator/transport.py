"""What the two versions of Engine.IO have in common."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from typing import Protocol

from aiohttp import web

PING_SECONDS = 25
PACKETS_A_POLL = 16
"""The client of python-socketio refuses an answer that holds more."""
LONGEST_BACKLOG = 500
"""Packets that a client has not read. Past that, it is dropped."""


class Connection(Protocol):
    address: str

    @property
    def backlog(self) -> int: ...

    async def send(self, encoded: str) -> None:
        """Queues a Socket.IO packet. It never waits for the client."""

    async def drop(self) -> None:
        """Ends as a lost connection does, so that the client connects again by itself."""


class Listener(Protocol):
    def receive(self, event: str, arguments: Sequence[object]) -> None: ...

    def closed(self) -> None: ...


Welcome = Callable[[Connection], Listener]


@asynccontextmanager
async def long_poll(
    request: web.Request, drop: Callable[[], Awaitable[None]]
) -> AsyncIterator[None]:
    """Drops a client that hangs up on its poll, which is how a killed bot shows."""

    def is_gone() -> bool:
        return request.transport is None or request.transport.is_closing()

    async def watch() -> None:
        while not is_gone():
            await asyncio.sleep(0.5)
        await drop()

    watching = asyncio.create_task(watch())
    try:
        yield
    finally:
        watching.cancel()
    if is_gone():
        await drop()


def refusal(request: web.Request, code: int, message: str, status: int = 400) -> web.Response:
    """`code` is Engine.IO's: 0 transport, 1 session, 3 bad request, 4 forbidden, 5 version."""
    body = {"code": code, "message": message}
    return allow_any_origin(request, web.json_response(body, status=status))


def allow_any_origin(request: web.Request, response: web.Response) -> web.Response:
    """Bots and consoles in a browser come from anywhere, and no cookie counts here."""
    response.headers["Cache-Control"] = "no-store"
    origin = request.headers.get("Origin", "")
    if origin and origin.isascii() and origin.isprintable():
        response.headers["Access-Control-Allow-Origin"] = origin
        response.headers["Access-Control-Allow-Credentials"] = "true"
        response.headers["Access-Control-Allow-Headers"] = "Content-Type"
    return response
