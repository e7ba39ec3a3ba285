"""Being the only one to serve a prefix, on every router that this service reaches."""

import asyncio
import random
from contextlib import suppress

from hexzones.client.session import AnySession, Endpoint
from hexzones.protocol.errors import Taken, Unavailable
from hexzones.service.routers.link import Routers

_PAUSES_SECONDS = (0.05, 0.1, 0.2, 0.4)
"""Another replica holds a prefix for a moment, while it finds out that it is not free elsewhere."""


class Claim:
    """All replicas take the routers in one order, so the first that two share decides for both."""

    def __init__(self, link: Routers, prefix: str, endpoint: Endpoint) -> None:
        self._link, self._prefix, self._endpoint = link, prefix, endpoint
        self._held: dict[AnySession, int] = {}
        self._taking = asyncio.Lock()
        self._is_released = False

    @property
    def is_held(self) -> bool:
        """On any router."""
        return any(not session.closed.is_set() for session in self._held)

    @property
    def is_whole(self) -> bool:
        return self._next_missing() is None

    async def take(self) -> AnySession | None:
        """None if the prefix is now ours; else the session of a router where it is another's.

        After that, or an error, the caller must still `release` the claim.
        """
        async with self._taking:
            self._held = {s: held for s, held in self._held.items() if not s.closed.is_set()}
            while not self._is_released and (session := self._next_missing()):
                try:
                    self._held[session] = await session.register(
                        self._prefix, "prefix", self._endpoint, shared=False
                    )
                except Taken:
                    return session
                except Unavailable:
                    session.close()
                finally:
                    if self._is_released:
                        self.release()
        if not self.is_held:
            raise Unavailable("There is no connection to the server.")
        return None

    async def extend(self) -> bool:
        """Takes the routers that have come since. False if another replica stays on one of them."""
        with suppress(Unavailable):
            for pause in _PAUSES_SECONDS:
                if await self.take() is None:
                    return True
                await asyncio.sleep(pause * random.uniform(0.5, 1.5))
            return await self.take() is None
        return False

    def release(self) -> None:
        self._is_released = True
        while self._held:
            session, registration = self._held.popitem()
            session.unregister(registration)

    def _next_missing(self) -> AnySession | None:
        return next((s for s in self._link.sessions if s not in self._held), None)
