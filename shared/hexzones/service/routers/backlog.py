"""What a service has lately published, for a router that it could not reach at the time.

That router's clients lost no connection, so nothing else would tell them to catch up.
"""

import asyncio
import math
import time
from collections import deque
from collections.abc import Sequence
from typing import Any, NamedTuple

from cachetools import LRUCache

from hexzones.client.session import AnySession
from hexzones.protocol import uris
from hexzones.protocol.messages.internal import Uptime

KEPT_SECONDS = 15
"""A link that has gone silent is given up after 8 s."""
MOST_KEPT = 10_000
_CONFIRM_SECONDS = 0.5
_PROMPT_SECONDS = 1.5
_ROUTERS_REMEMBERED = 256
_UPTIME = uris.full("internal.router.uptime")


class Publication(NamedTuple):
    topic: str
    event: Any
    eligible: Sequence[str] | None
    excluded: Sequence[str]


class Backlog:
    def __init__(self) -> None:
        self._kept: deque[tuple[float, Publication]] = deque()
        self._forgotten = -math.inf
        """When the newest event was published that is not kept."""
        self._confirmed: LRUCache[str, float] = LRUCache(_ROUTERS_REMEMBERED)
        """By router: it has all that was published before this time."""

    def keep(self, publication: Publication) -> None:
        self._kept.append((time.monotonic(), publication))
        self._forget_old()

    def start_late(self) -> None:
        """Whatever was published until now was not kept."""
        self._forgotten = time.monotonic()

    def is_prompt(self, session: AnySession) -> bool:
        """Whether the router has answered lately."""
        return self._confirmed.get(session.router, -math.inf) > time.monotonic() - _PROMPT_SECONDS

    async def resend(self, session: AnySession) -> None:
        """Sends a router what it has not confirmed. If some is gone, its clients start over."""
        asked = time.monotonic()
        uptime: Uptime = await session.call(_UPTIME)
        since = self._confirmed.get(session.router, asked - uptime["seconds"])
        self._forget_old()
        if since <= self._forgotten:
            starting_over = session.call(uris.full("internal.router.start_over"))
            starting_over.add_done_callback(lambda done: done.exception())
        else:
            for at, publication in self._kept:
                if at >= since:
                    session.publish(*publication)

    async def keep_confirming(self, session: AnySession) -> None:
        """Raises `Unavailable` when the session ends. A router reads its messages in order."""
        while True:
            asked = time.monotonic()
            await session.call(_UPTIME, seconds=KEPT_SECONDS)
            self._confirmed[session.router] = asked
            await asyncio.sleep(_CONFIRM_SECONDS)

    def _forget_old(self) -> None:
        kept, oldest = self._kept, time.monotonic() - KEPT_SECONDS
        while kept and (len(kept) > MOST_KEPT or kept[0][0] < oldest):
            self._forgotten = kept.popleft()[0]
