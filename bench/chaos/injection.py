"""How each fault is injected and timed."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from signal import SIGKILL, SIGSTOP, SIGTERM

import psutil
from pymongo.errors import PyMongoError

from bench.chaos.deployment import Deployment
from bench.chaos.faults import FULL_DISK, ROLLBACK, SPLIT, Fault

_OUTAGE_SECONDS = (1, 10)
"""From under a heartbeat to over the ping timeout."""
_LONGEST_SECONDS = 40
_CUT_OFF_SECONDS = 3
_MOST_CHECKPOINTS = 300

Served = Callable[[], Awaitable[None]]


class Injector:
    def __init__(self, deployment: Deployment, served: Served, rng: random.Random) -> None:
        """`served` makes calls, and waits for all their answers."""
        self._deployment, self._served, self._rng = deployment, served, rng

    async def prepare(self, fault: Fault) -> Callable[[], Awaitable[float]]:
        """What injects the fault at once, and returns the seconds that it took to recover."""
        deployment = self._deployment
        if fault == SPLIT:
            first, second = self._rng.sample(deployment.links["worker"], 2)
            return lambda: self._outage(first[0].cut(), second[1].cut())
        if fault.harm in ("cut", "silenced"):
            others = self._rng.choice(("auth", "dispatcher", "league"))
            replicas = deployment.links["worker" if fault.target.startswith("worker") else others]
            link = self._rng.choice(self._rng.choice(replicas))
            return lambda: self._despite(link.cut() if fault.harm == "cut" else link.silenced())
        if fault == FULL_DISK:
            return self._fill_disk
        victim = await deployment.victim(fault.target)
        if fault == ROLLBACK:
            return lambda: self._roll_back(victim)
        if fault.harm == SIGTERM:
            return lambda: self._terminate(victim)
        if not deployment.has_spare(fault.target):
            if fault.harm == SIGSTOP:
                return lambda: self._outage(_frozen(victim))
            return lambda: self._despite(_killed(victim))
        if fault.harm == SIGKILL:
            return lambda: self._despite(deployment.no_restarts(), _killed(victim))
        return lambda: self._despite(_frozen(victim))

    async def _timed(self) -> float:
        began = time.monotonic()
        await self._served()
        return time.monotonic() - began

    async def _despite(self, *harms: AbstractContextManager[object]) -> float:
        """The harm lasts until others have taken over, so a frozen owner wakes as a stale one."""
        with _together(harms):
            waiting = asyncio.create_task(self._timed())
            await asyncio.wait([waiting], timeout=_LONGEST_SECONDS)
        return await waiting

    async def _outage(self, *harms: AbstractContextManager[object]) -> float:
        """For harm that nothing can make up for. Recovery counts from its end."""
        with _together(harms):
            waiting = asyncio.ensure_future(self._served())
            await asyncio.sleep(self._rng.uniform(*_OUTAGE_SECONDS))
        ended = time.monotonic()
        await waiting
        await self._served()
        return time.monotonic() - ended

    async def _terminate(self, victim: psutil.Process) -> float:
        victim.terminate()
        waits = []
        while _is_alive(victim):
            waits.append(await self._timed())
            await asyncio.sleep(0.2)
        return max([*waits, await self._timed()])

    async def _fill_disk(self) -> float:
        """Mongod writes into room that it has set aside, so it takes checkpoints to run out."""
        disk = await self._deployment.disk()
        moving = asyncio.ensure_future(self._served())
        try:
            async with self._deployment.open_database(3).client as client:
                with suppress(PyMongoError):
                    for _ in range(_MOST_CHECKPOINTS):
                        disk.fill()
                        await client.admin.command("fsync")
                        await asyncio.sleep(0.1)
                    raise RuntimeError("Mongod does not run out of room.")
            if self._deployment.has_spare("mongod"):
                return (await asyncio.gather(moving, self._despite()))[1]
            for _ in range(round(10 * self._rng.uniform(*_OUTAGE_SECONDS))):
                disk.fill()  # A new mongod deletes files that the last one had set aside.
                await asyncio.sleep(0.1)
        finally:
            disk.free()
        return (await asyncio.gather(moving, self._timed()))[1]

    async def _roll_back(self, primary: psutil.Process) -> float:
        """Has the primary take writes that reach no other member, and the others go on alone."""
        secondaries = [each for each in self._deployment.processes("mongod") if each != primary]
        with ExitStack() as afterwards:
            try:
                for secondary in secondaries:
                    secondary.suspend()
                waiting = asyncio.ensure_future(self._served())
                await asyncio.sleep(_CUT_OFF_SECONDS)
                afterwards.enter_context(_frozen(primary))
            finally:
                for secondary in secondaries:
                    secondary.kill()  # Woken, it would find those writes in its socket.
            return (await asyncio.gather(waiting, self._timed()))[1]


@contextmanager
def _together(harms: tuple[AbstractContextManager[object], ...]) -> Iterator[None]:
    with ExitStack() as stack:
        for harm in harms:
            stack.enter_context(harm)
        yield


@contextmanager
def _killed(victim: psutil.Process) -> Iterator[None]:
    victim.kill()
    yield


@contextmanager
def _frozen(victim: psutil.Process) -> Iterator[None]:
    victim.suspend()
    try:
        yield
    finally:
        with suppress(psutil.NoSuchProcess):
            victim.resume()


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
