"""For when two workers own one game, as they can while no router is within reach of both.

The log lets only one of them write. What is left to do is to keep them from taking it from each
other without pause, and to have a worker notice that the other has written.
"""

import asyncio
import random
from collections.abc import Mapping

from cachetools import TTLCache

from hexzones.protocol import uris
from hexzones.service.routers import Claim
from hexzones_worker.store import event_id
from hexzones_worker.table import Table
from hexzones_worker.worker import Worker

_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.1, 1.6
_LOSSES_KEPT, _LOSSES_KEPT_SECONDS = 100_000, 10
_CHECKED_AT_ONCE = 1000


class Rivals:
    def __init__(self, worker: Worker, tables: Mapping[str, Table]) -> None:
        self._worker, self._link, self._tables = worker, worker.host.link, tables
        self._losses: TTLCache[str, int] = TTLCache(_LOSSES_KEPT, _LOSSES_KEPT_SECONDS)
        self.check_now = worker.host.every(worker.host.settings.sweep_seconds, self._drop_outdated)

    def lost(self, game_id: str) -> None:
        """This worker had to let a game go, perhaps because another had written to it."""
        if self._link.are_several:
            self._losses[game_id] = self._losses.get(game_id, 0) + 1

    async def back_off(self, game_id: str) -> None:
        """Before an adoption. One loss costs nothing, and each further one doubles the pause."""
        if (repeats := self._losses.get(game_id, 0) - 1) > 0:
            pause = min(_FIRST_PAUSE_SECONDS * 2 ** min(repeats - 1, 10), _LONGEST_PAUSE_SECONDS)
            await asyncio.sleep(pause * random.uniform(0.5, 1))

    async def extend(self, table: Table, claim: Claim) -> None:
        """Owns the game on a router that has come, or gives it up to the worker that does."""
        if not await claim.extend() and not table.closed:
            await table.finish()
            self._link.publish(uris.GAME_CONTESTED, {"id": table.header.id}, to=[])

    async def _drop_outdated(self) -> None:
        """A table that is behind its log refuses good moves, and so never meets the fence."""
        tables = list(self._tables.values()) if self._link.are_several else []
        for first in range(0, len(tables), _CHECKED_AT_ONCE):
            by_next = {_next_event(t): t for t in tables[first : first + _CHECKED_AT_ONCE]}
            for found in await self._worker.store.stored_among(list(by_next)):
                await by_next[found].at_rest()
                if _next_event(by_next[found]) == found:
                    by_next[found].close()


def _next_event(table: Table) -> str:
    return event_id(table.header.id, table.log.now.seq + 1)
