"""What the services in one process share: its signals, its garbage collector and its health file.

They share nothing else. Each has its own connections, and calls the others through the router.
"""

import asyncio
import gc
import logging
import signal
from collections.abc import Callable, Coroutine, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from hexzones.service.errors import StartError
from hexzones.service.logs import SERVICE
from hexzones.service.metrics import Attribution
from hexzones.service.stalls import StallWatch

_ALLOCATIONS_PER_COLLECTION = 10_000
"""Most calls in flight are then over before they are traced."""

Life = Callable[[], Coroutine[object, object, None]]
"""Runs a service until it is cancelled, and then stops it."""

log = logging.getLogger(__name__)


class Process:
    def __init__(self, services: Iterable[str]) -> None:
        self.services = tuple(services)
        self.metrics = Attribution(self.services)
        self._starting, self._unproven = set(self.services), set(self.services)
        self._stalls = StallWatch(self.services)

    @contextmanager
    def acting_as(self, service: str) -> Iterator[None]:
        """Puts down to `service` what the block logs, and its failure. Its tasks inherit that."""
        outside = SERVICE.set(service)
        try:
            yield
        except Exception as error:
            if len(self.services) == 1:
                raise
            if isinstance(error, StartError):
                log.error("%s", error)
                raise StartError(f"{service}: {error}") from None
            log.exception("The service failed")
            raise StartError(f"{service}: {type(error).__name__}: {error}") from None
        finally:
            SERVICE.reset(outside)

    def started(self, service: str) -> None:
        self._starting.discard(service)
        if not self._starting:
            gc.freeze()
            gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
            if len(self.services) > 1:
                self._stalls.start()

    def healthy(self, service: str, health_file: Path) -> None:
        """Touches the file once every service has said so since the last time."""
        self._unproven.discard(service)
        if not self._unproven:
            self._unproven.update(self.services)
            health_file.touch()

    async def run(self, lives: Mapping[str, Life]) -> None:
        """Until SIGINT or SIGTERM. If one service fails, the others stop and its error is raised.

        Whatever restarts the process then hears of it, which a process that limped on would hide.
        """
        tasks = [asyncio.create_task(self._live(*entry)) for entry in lives.items()]

        def stop() -> None:
            for task in tasks:
                if not task.cancelling():
                    task.cancel()

        for signum in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(signum, stop)
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            stop()
            outcomes = await asyncio.gather(*tasks, return_exceptions=True)
            self._stalls.stop()
        for outcome in outcomes:
            if isinstance(outcome, Exception):
                raise outcome

    async def _live(self, service: str, life: Life) -> None:
        with self.acting_as(service):
            await life()
