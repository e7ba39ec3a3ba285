"""Shares out the time that goes into reading games, so that no reader holds up the others.

Readers take turns, a piece each, and every few milliseconds the event loop gets on with the moves.
"""

import asyncio
import time
from collections import OrderedDict, deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from hexzones.protocol import uris
from hexzones.service import rates

T = TypeVar("T")

_SLICE_SECONDS = 0.004


class Reader(NamedTuple):
    role: str
    name: str
    """A user or an authid. The router names an anonymous connection after its address."""


class _Job(NamedTuple):
    pieces: Iterator[Any]
    made: list[Any]
    outcome: asyncio.Future[list[Any]]


class Reading:
    def __init__(self, limiter: rates.Limiter) -> None:
        self._limiter = limiter
        self._queues: OrderedDict[Reader, deque[_Job]] = OrderedDict()
        """The router bounds each of these, by the calls that a connection may wait for."""
        self._runner: asyncio.Task[None] | None = None

    def check(self, reader: Reader) -> None:
        """Raises `RateLimited` if the reader has used up their time."""
        self._limiter.check(rates.READING, reader)

    async def one(self, reader: Reader, make: Callable[[], T], *, owed: bool = False) -> T:
        return (await self.each(reader, (make() for _ in range(1)), owed=owed))[0]

    async def each(self, reader: Reader, pieces: Iterable[T], *, owed: bool = False) -> list[T]:
        """Runs through a lazy iterable in the reader's turns.

        Work that is `owed` is charged to the reader but never refused: a load that other callers
        wait for too, or the answer to a move that is already stored.
        """

        def checked() -> Iterator[T]:
            if not owed:
                self.check(reader)
            yield from pieces

        job = _Job(checked(), [], asyncio.get_running_loop().create_future())
        self._queues.setdefault(reader, deque()).append(job)
        self._runner = self._runner or asyncio.create_task(self._run())
        return await job.outcome

    async def _run(self) -> None:
        while self._queues:
            until = time.perf_counter() + _SLICE_SECONDS
            while self._queues and time.perf_counter() < until:
                reader, jobs = self._queues.popitem(last=False)
                if not jobs[0].outcome.done():
                    self._advance(reader, jobs[0])
                if jobs[0].outcome.done():
                    jobs.popleft()
                if jobs:
                    self._queues[reader] = jobs
            await asyncio.sleep(0)
        self._runner = None

    def _advance(self, reader: Reader, job: _Job) -> None:
        began = time.thread_time()
        try:
            job.made.append(next(job.pieces))
        except StopIteration:
            job.outcome.set_result(job.made)
        except Exception as error:
            job.outcome.set_exception(error)
        if reader.role != uris.SERVICE:
            self._limiter.charge(rates.READING, reader, 1000 * (time.thread_time() - began))
