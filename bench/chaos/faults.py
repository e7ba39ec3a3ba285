"""Which faults a run injects, and how each is injected and timed."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from signal import SIGKILL, SIGSTOP, SIGTERM, Signals
from typing import NamedTuple

import psutil

_FROZEN_SECONDS = (1, 12)
"""From under a heartbeat to over the ping timeout."""
_CUT_OFF_SECONDS = 5

Served = Callable[[], Awaitable[None]]


class Fault(NamedTuple):
    target: str
    signal: Signals

    def __str__(self) -> str:
        return f"{self.target} {self.signal.name}"


ON_ONE_MONGOD = {
    Fault("worker", SIGKILL): 22,
    Fault("router", SIGKILL): 4,
    Fault("mongod", SIGKILL): 21,
    Fault("worker", SIGTERM): 10,
    Fault("worker", SIGSTOP): 7,
    Fault("dispatcher", SIGKILL): 8,
    Fault("auth", SIGKILL): 5,
    Fault("league", SIGKILL): 5,
    Fault("mongod", SIGSTOP): 3,
    Fault("router", SIGSTOP): 2,
    Fault("dispatcher", SIGSTOP): 2,
    Fault("auth", SIGSTOP): 1,
    Fault("league", SIGSTOP): 1,
    Fault("mongod", SIGTERM): 1,
    Fault("router", SIGTERM): 1,
    Fault("dispatcher", SIGTERM): 3,
    Fault("auth", SIGTERM): 2,
    Fault("league", SIGTERM): 2,
}
"""How often each comes, in a hundred."""

ROLLBACK = Fault("secondaries", SIGKILL)

ON_A_REPLICA_SET = {
    Fault("primary", SIGKILL): 30,
    Fault("primary", SIGSTOP): 15,
    ROLLBACK: 15,
    Fault("worker", SIGKILL): 30,
    Fault("dispatcher", SIGKILL): 10,
}


def schedule(shares: Mapping[Fault, int], count: int, rng: random.Random) -> list[Fault]:
    """Each kind once, in the order given, and then in proportion; shuffled."""
    turns = [(n / share, fault) for fault, share in shares.items() for n in range(count)]
    faults = [fault for _, fault in sorted(turns, key=lambda turn: turn[0])[:count]]
    rng.shuffle(faults)
    return faults


async def inject(fault: Fault, victim: psutil.Process, served: Served, rng: random.Random) -> float:
    """The seconds that it took to recover. `served` makes calls, and waits for all their answers.

    A frozen process is woken only after others have taken over, so that it wakes as a stale owner.
    Where there is no other, recovery counts from when it is woken.
    """

    async def timed() -> float:
        began = time.monotonic()
        await served()
        return time.monotonic() - began

    victim.send_signal(fault.signal)
    if fault.signal == SIGKILL:
        return await timed()
    if fault.signal == SIGTERM:
        waits = []
        while _is_alive(victim):
            waits.append(await timed())
            await asyncio.sleep(0.1)
        return max([*waits, await timed()])
    try:
        if fault.target not in ("router", "mongod"):
            return await timed()
        waiting = asyncio.create_task(timed())
        await asyncio.sleep(rng.uniform(*_FROZEN_SECONDS))
    finally:
        victim.resume()
    woken = time.monotonic()
    await waiting
    return time.monotonic() - woken


async def roll_back(
    primary: psutil.Process, secondaries: Sequence[psutil.Process], served: Served
) -> float:
    """Lets the primary take writes that reach no other member, and has the others go on alone."""
    for secondary in secondaries:
        secondary.suspend()
    try:
        waiting = asyncio.ensure_future(served())
        await asyncio.sleep(_CUT_OFF_SECONDS)
        primary.suspend()
    finally:
        for secondary in secondaries:
            secondary.kill()  # Woken, it would find those writes in its socket.
    began = time.monotonic()
    try:
        await waiting
        await served()
    finally:
        primary.resume()
    return time.monotonic() - began


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
