"""Plain WebSockets, with limits like those of the router's own."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from typing import Any, Generic, TypeVar

from aiohttp import WSCloseCode, WSMessage, web

from hexzones.protocol import limits
from hexzones.protocol.errors import Invalid, RateLimited
from hexzones.service.host import Host
from hexzones.service.rates import Rate
from hexzones_gateway.following import wait_at_most

MESSAGES = Rate("messages on one connection", 500, 6000)
OPEN_FROM_ONE_ADDRESS = 500

_SEND_SECONDS = 10
_LAST_WORK_SECONDS = 5
_REASON_BYTES = 123

M = TypeVar("M")


class Socket(Generic[M]):
    """A connection on which messages of type `M` go out."""

    def __init__(self, host: Host, request: web.Request, response: web.WebSocketResponse) -> None:
        self._host, self._request, self.response = host, request, response

    @property
    def said_goodbye(self) -> bool:
        """Whether the client's close frame awaits its answer. It needs `autoclose=False`."""
        return self.response.close_code is not None and not self.response.closed

    async def frames(self) -> AsyncIterator[WSMessage]:
        """What the client sends. One that sends too much is cut off."""
        connection = object()
        async for frame in self.response:
            try:
                self._host.limiter.spend(MESSAGES, connection)
            except RateLimited as error:
                await self.close(WSCloseCode.POLICY_VIOLATION, str(error))
                return
            yield frame

    async def send(self, message: M) -> bool:
        """False if the client has gone. One that does not read is cut off."""
        return await self.write(self.response.send_json(message))

    async def write(self, writing: Awaitable[None]) -> bool:
        try:
            async with asyncio.timeout(_SEND_SECONDS):
                await writing
        except (ConnectionError, TimeoutError):
            if self._request.transport is not None and not self.response.closed:
                self._request.transport.abort()
            return False
        return True

    async def close(self, code: int, reason: str = "") -> None:
        text = reason.encode("ascii", "replace")[:_REASON_BYTES]
        with suppress(TimeoutError):
            async with asyncio.timeout(_SEND_SECONDS):
                await self.response.close(code=code, message=text, drain=False)


class Sockets(Generic[M]):
    """One protocol's connections, which it closes when the gateway stops."""

    def __init__(self, host: Host, app: web.Application) -> None:
        self._host = host
        self._open: dict[Socket[M], asyncio.Event] = {}
        """Each event is set once its connection's work is done."""
        self._by_address: Counter[str] = Counter()
        self.stopping = False
        app.on_shutdown.append(self._close_all)
        # It warns of each subprotocol that a client asks for, in the client's own words.
        logging.getLogger("aiohttp.websocket").setLevel(logging.ERROR)

    async def serve(
        self,
        request: web.Request,
        address: str,
        attend: Callable[[Socket[M]], Awaitable[None]],
        **options: Any,
    ) -> web.WebSocketResponse:
        """Accepts a connection, and closes it when `attend` returns. `options` are aiohttp's."""
        if self._host.settings.rate_limits and self._by_address[address] >= OPEN_FROM_ONE_ADDRESS:
            raise RateLimited(f"One address may keep {OPEN_FROM_ONE_ADDRESS} sockets open.")
        response = web.WebSocketResponse(
            max_msg_size=limits.MESSAGE_BYTES + 1,  # It refuses a message of just this size.
            compress=False,
            timeout=1,
            **options,
        )
        self._by_address[address] += 1
        try:
            await self._hold(request, response, attend)
        finally:
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]
        return response

    async def _hold(
        self,
        request: web.Request,
        response: web.WebSocketResponse,
        attend: Callable[[Socket[M]], Awaitable[None]],
    ) -> None:
        try:
            await response.prepare(request)
        except ValueError:
            raise Invalid("The headers of a WebSocket handshake must be ASCII.") from None
        socket: Socket[M] = Socket(self._host, request, response)
        self._open[socket] = asyncio.Event()
        try:
            went_well = await self._host.attempt(attend(socket))
            await socket.close(WSCloseCode.OK if went_well else WSCloseCode.INTERNAL_ERROR)
        finally:
            self._open.pop(socket).set()

    async def _close_all(self, app: web.Application) -> None:
        self.stopping = True
        closing = [socket.close(WSCloseCode.GOING_AWAY) for socket in self._open]
        finishing = [done.wait() for done in self._open.values()]
        await wait_at_most(_LAST_WORK_SECONDS, asyncio.gather(*closing, *finishing))
