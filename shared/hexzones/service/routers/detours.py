"""A service that cannot reach a router joins it through a service that can.

The two pass the bytes of a WebSocket through a router that they share. What comes of it is a
session like any other, so that a cut link needs no thought anywhere else.
"""

import asyncio
import logging
import secrets
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any, NoReturn
from urllib.parse import urlsplit

from hexzones.client.session import AnySession, Invocation
from hexzones.protocol import uris
from hexzones.protocol.errors import CallError, Unavailable
from hexzones.protocol.messages.internal import ServiceLeft, Way
from hexzones.service.routers.link import Routers

_LOOK_SECONDS = 0.4
"""Longer than a link waits between two tries, so a router that has just started needs no detour."""
_CONNECT_SECONDS = 2

log = logging.getLogger(__name__)


class _End(asyncio.Protocol):
    """A socket whose bytes come and go as events. An empty event closes it."""

    def __init__(self, shared: AnySession, sends: str, other: str) -> None:
        """`other` is the replica at the other end."""
        self.shared, self.other, self._sends = shared, other, sends
        self.on_close: list[Callable[[], None]] = []
        self._socket: Any = None

    async def hear(self, topic: str) -> None:
        subscription = await self.shared.subscribe(topic, "exact", self._take)
        self.on_close.append(lambda: self.shared.unsubscribe(subscription))

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        if self._socket is None:
            self._socket = transport
        else:
            transport.close()

    def data_received(self, data: bytes) -> None:
        self.shared.publish(self._sends, data, [uris.SERVICE])

    def connection_lost(self, exc: Exception | None) -> None:
        self.close()

    def close(self) -> None:
        if self.on_close:
            self.data_received(b"")
        if self._socket is not None:
            self._socket.close()
        while self.on_close:
            self.on_close.pop()()

    def _take(self, _: str, data: bytes) -> None:
        if not data:
            self.close()
        elif self._socket is not None and not self._socket.is_closing():
            self._socket.write(data)


class Detours:
    def __init__(self, link: Routers, instance: str) -> None:
        self._link, self._instance = link, instance
        self._ends: set[_End] = set()
        self._tasks: set[asyncio.Future[Any]] = set()

    async def offer(self) -> None:
        """Lets other services go through this one."""
        link = self._link
        link.register(f"internal.detour.{self._instance}", self._carry)
        link.on_router_join.append(self._router_joined)
        link.on_router_lost.append(self._router_lost)
        await link.subscribe(uris.SERVICE_LEFT, self._service_left)

    async def keep_whole(self, link: Routers) -> NoReturn:
        """Finds `link`, of any realm, a way to each router that it lacks and others have."""
        lacked: str | None = None
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            way = None
            if link.are_several and len(link.sessions) < link.expected:
                with suppress(CallError):
                    way = await self._find_way([session.router for session in link.sessions])
            if way and way["to"] == lacked:
                self._keep(asyncio.create_task(self._take(link, way)))
                way = None
            lacked = way["to"] if way else None

    async def _find_way(self, reached: list[str]) -> Way | None:
        for shared in self._link.direct:
            way: Way | None = await shared.call(uris.full("internal.router.way"), [reached])
            if way:
                return way
        return None

    async def _take(self, link: Routers, way: Way) -> None:
        topic = uris.full(f"internal.bytes.{secrets.token_hex(8)}")
        with closing(await self._open_end(way["over"], way["via"], topic, "there", "back")) as end:
            carry = uris.full(f"internal.detour.{way['via']}")
            path = await end.shared.call(carry, [way, self._instance, topic])
            door = await asyncio.get_running_loop().create_server(lambda: end, "127.0.0.1", 0)
            with closing(door):
                log.warning("Cannot reach the router %s; going through another service", way["to"])
                await link.hold_detour(f"ws://127.0.0.1:{door.sockets[0].getsockname()[1]}{path}")

    async def _carry(self, call: Invocation) -> str:
        """Connects to the router, and answers with the path of its URL."""
        way, asker, topic = call.args
        urls = [url for session, url in self._link.direct.items() if session.router == way["to"]]
        if not urls or (url := urlsplit(urls[0])).scheme != "ws":
            raise Unavailable("This service has no plain connection to that router either.")
        end = await self._open_end(way["over"], asker, topic, "back", "there")
        try:
            async with asyncio.timeout(_CONNECT_SECONDS):
                await asyncio.get_running_loop().create_connection(
                    lambda: end, str(url.hostname), url.port or 80
                )
        except OSError:
            end.close()
            raise Unavailable("This service cannot reach that router either.") from None
        return url.path

    async def _open_end(self, over: str, other: str, topic: str, sends: str, hears: str) -> _End:
        shared = next((session for session in self._link.direct if session.router == over), None)
        if shared is None:
            raise Unavailable("The router that the detour goes over is lost.")
        end = _End(shared, f"{topic}.{sends}", other)
        await end.hear(f"{topic}.{hears}")
        self._ends.add(end)
        end.on_close.append(lambda: self._ends.discard(end))
        return end

    def _service_left(self, left: ServiceLeft) -> None:
        for end in list(self._ends):
            if (end.other, end.shared.router) == (left.get("instance"), left.get("router")):
                end.close()

    async def _router_joined(self, _: AnySession) -> None:
        self._tell_reach()

    def _router_lost(self, session: AnySession) -> None:
        for end in [end for end in self._ends if end.shared is session]:
            end.close()
        self._tell_reach()

    def _tell_reach(self) -> None:
        direct = self._link.direct
        names = [session.router for session in direct]
        for session in direct if self._link.are_several else ():
            self._keep(session.call(uris.full("internal.router.reach"), [self._instance, names]))

    def _keep(self, work: asyncio.Future[Any]) -> None:
        """Its failure needs no remedy: the next look tries again."""

        def done(_: object) -> None:
            self._tasks.remove(work)
            if not work.cancelled() and not isinstance(work.exception(), CallError | None):
                log.error("A detour failed", exc_info=work.exception())

        self._tasks.add(work)
        work.add_done_callback(done)
