"""The one way that gateways act for a user, and report that the user is there."""

import asyncio
import time
from collections import Counter, OrderedDict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from aiohttp import web

from hexzones.client import Follower, Subscription
from hexzones.client.typed_calls import TypedCalls
from hexzones.protocol import limits, uris
from hexzones.protocol.errors import Forbidden
from hexzones.protocol.messages.rooms import Notice
from hexzones.service.addresses import client_address
from hexzones.service.host import Host
from hexzones.service.rates import Rate
from hexzones_gateway.queueing import Queues
from hexzones_gateway.settings import SiteSettings

NAMINGS = Rate("names given", 100, 60)
"""Each stores a token, and a new name is announced to every service."""

_RENEW_SECONDS = 5
_HELD_SECONDS = 3 * _RENEW_SECONDS


class Actors:
    def __init__(self, host: Host) -> None:
        self.host = host
        self._attending: Counter[str] = Counter()
        self._leasing = Queues()
        self._renewing = asyncio.Lock()
        self._polling_seconds = SiteSettings().polling_seconds
        self._polled: OrderedDict[str, float] = OrderedDict()
        """When each polling user's lease was renewed, oldest first."""
        host.every(_RENEW_SECONDS, self._renew)

    def address(self, request: web.BaseRequest) -> str:
        """What the rate limits count a request under."""
        forwarded = ",".join(request.headers.getall("X-Forwarded-For", ()))
        return client_address(request.remote or "", forwarded, self.host.settings.trusted_proxies)

    async def ensure(self, protocol: str, key: str, name: str, address: str) -> "Actor":
        """The protocol's own user with this key, made on first use."""
        answer = await self.host.link.call(
            "auth.ensure", externalId=f"{protocol} {key}", username=name, fromAddress=address
        )
        return self.of(answer["user"]["id"], address)

    async def guest(self, protocol: str, key: str, name: str, address: str) -> "Actor":
        """As `ensure`, for a person who comes with nothing but a name."""
        if not self.host.settings.guests:
            raise Forbidden("This server has no guests; register an account in its web client.")
        self.host.limiter.spend(NAMINGS, key)
        return await self.ensure(protocol, key, name, address)

    def of(self, user_id: str, address: str | None = None) -> "Actor":
        return Actor(self, user_id, address)

    async def lease(self, users: list[str], seconds: float) -> None:
        for first in range(0, len(users), limits.LEASE_USERS):
            some = users[first : first + limits.LEASE_USERS]
            await self.host.link.call("presence.set", users=some, seconds=seconds)

    async def polled(self, user_id: str) -> None:
        """Keeps a user who has no connection online for a while. Most polls store nothing."""
        if (await self.host.users.get(user_id)).banned:
            raise Forbidden("This user is banned from the server.")
        stale = time.monotonic() - self._polling_seconds / 10
        while self._polled and next(iter(self._polled.values())) < stale:
            self._polled.popitem(last=False)
        if user_id not in self._polled and user_id not in self._attending:
            async with self._after_renewal(user_id):
                await self.lease([user_id], self._polling_seconds)
                self._polled[user_id] = time.monotonic()

    async def arrive(self, user_id: str) -> None:
        """Keeps a user online until `depart` has been called as often. Raises nothing."""
        self._attending[user_id] += 1
        async with self._leasing.turn(user_id):
            await self.host.attempt(self.lease([user_id], _HELD_SECONDS))

    def depart(self, user_id: str) -> None:
        self._attending[user_id] -= 1
        if self._attending[user_id] <= 0:
            del self._attending[user_id]
            self._polled.pop(user_id, None)
            self.host.spawn(self._release(user_id))

    async def _release(self, user_id: str) -> None:
        async with self._after_renewal(user_id):
            if user_id not in self._attending and user_id not in self._polled:
                await self.lease([user_id], self.host.settings.grace_seconds)

    @asynccontextmanager
    async def _after_renewal(self, user_id: str) -> AsyncIterator[None]:
        """A lease replaces the one before, so it waits for any that may be on its way."""
        async with self._leasing.turn(user_id):
            await self._renewing.acquire()
            self._renewing.release()
            yield

    async def _renew(self) -> None:
        async with self._renewing:
            await self.lease(list(self._attending), _HELD_SECONDS)


@dataclass(frozen=True)
class Actor(TypedCalls):
    """One user, with that user's rights and limits."""

    _actors: Actors
    id: str
    address: str | None

    async def _call(self, procedure: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        link = self._actors.host.link
        return await link.call(procedure, *args, **kwargs, asUser=self.id, fromAddress=self.address)

    async def follow(self, game_id: str) -> Follower:
        return await Follower.open(self._actors.host.link, game_id, as_user=self.id)

    async def notices(self, handler: Callable[[Notice], object]) -> Subscription:
        return await self._actors.host.link.subscribe(uris.notice(self.id), handler)

    async def polled(self) -> None:
        """For each request of a protocol that has no connection."""
        await self._actors.polled(self.id)

    @asynccontextmanager
    async def online(self) -> AsyncIterator[None]:
        """For the life of a connection."""
        try:
            await self._actors.arrive(self.id)
            yield
        finally:
            self._actors.depart(self.id)
