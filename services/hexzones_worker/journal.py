"""Group commit: each write carries every event that arrived during the one before."""

import asyncio
import logging
import time

from prometheus_client import Histogram
from pymongo.errors import BulkWriteError

from hexzones_worker.documents import Event
from hexzones_worker.store import Store

LATENCIES = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 2.5)
WRITE_SECONDS = Histogram("hexzones_write_seconds", "One journalled write", buckets=LATENCIES)

log = logging.getLogger(__name__)


class Journal:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._waiting: list[tuple[Event, asyncio.Future[bool]]] = []
        self._writer: asyncio.Task[None] | None = None

    def append(self, event: Event) -> asyncio.Future[bool]:
        """True once the event is durable. After False it may or may not be stored."""
        outcome: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((event, outcome))
        self._writer = self._writer or asyncio.create_task(self._write_all())
        return outcome

    async def _write_all(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            began = time.perf_counter()
            failed: set[int] | None = set()
            try:
                await self._store.add_events([event for event, _ in batch])
            except BulkWriteError as error:
                # Beside a write's own error, an older mongos leaves that of the write concern out.
                unsure = error.details.get("writeConcernErrors") or self._store.is_sharded
                failed = None if unsure else {e["index"] for e in error.details["writeErrors"]}
            except Exception as error:
                log.warning("A write of %d events failed: %s", len(batch), type(error).__name__)
                # Those that queued behind it would only wait as long again.
                batch, self._waiting, failed = batch + self._waiting, [], None
            WRITE_SECONDS.observe(time.perf_counter() - began)
            for index, (_, outcome) in enumerate(batch):
                if not outcome.done():
                    outcome.set_result(failed is not None and index not in failed)
        self._writer = None
