"""The time that game clocks run on. It passes only while a move could be made.

Each second the worker reaches its routers and stores a heartbeat. The time between two beats counts
only if both succeeded and the second was not late, so an outage or a freeze costs nobody any time.

One router is enough. But one that has gone silent holds the pulse up until it is given up, which
is about when its clients give it up too.
"""

import asyncio
import time
from contextlib import suppress

from pymongo.errors import PyMongoError

from hexzones.protocol.errors import CallError, Unavailable
from hexzones.service.host import Host
from hexzones_worker.store import Store

_BEAT_SECONDS = 1.0
_RETRY_SECONDS = 0.2
_LATE_SECONDS = 1.8
"""Under 2 s: a replica set that has just lost a frozen primary confirms writes at that interval."""


class Pulse:
    def __init__(self, host: Host, store: Store) -> None:
        self._host, self._store = host, store
        self._counted = 0.0
        self._last_beat: float | None = None
        self._wanted = asyncio.Event()
        self._next: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        host.link.on_lost.append(self._stop_counting)

    def now(self) -> int:
        """Milliseconds. After an outage it is back at the last beat before it."""
        return round((self._counted + self._since_beat()) * 1000)

    async def confirm(self) -> None:
        """Waits for a new beat, after which `now` holds no time that could yet be taken back."""
        self._wanted.set()
        if not await asyncio.shield(self._next):
            raise Unavailable("The database did not answer; try again.")

    async def run(self) -> None:
        while True:
            self._wanted.clear()
            outcome, self._next = self._next, asyncio.get_running_loop().create_future()
            try:
                await self._host.link.call_each("ping")
                await self._store.beat(self._host.instance, self.now())
            except (CallError, PyMongoError):
                self._stop_counting()
            else:
                self._counted += self._since_beat()
                self._last_beat = time.monotonic()
            outcome.set_result(self._last_beat is not None)
            with suppress(TimeoutError):
                async with asyncio.timeout(_BEAT_SECONDS if outcome.result() else _RETRY_SECONDS):
                    await self._wanted.wait()

    def _since_beat(self) -> float:
        if self._last_beat is None:
            return 0
        since = time.monotonic() - self._last_beat
        return since if since <= _LATE_SECONDS else 0

    def _stop_counting(self) -> None:
        self._last_beat = None
