"""Search processes, started when first needed and replaced when they die or hang.

`ProcessPoolExecutor` would fail every game's search when one process dies, and cannot stop one.
"""

import asyncio
import json
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from typing import Any

from hexzones_bots.job import Job

_START_SECONDS = 60
_SHORTEST_SECONDS = 0.001


class SearchFailed(Exception):
    """The game's rules raised or hung, or the process died."""


class Pool:
    def __init__(self, size: int, seconds: float, *, overrun_seconds: float = 5) -> None:
        self._size, self._seconds, self._overrun = size, seconds, overrun_seconds
        self._free = asyncio.Semaphore(size)
        self._idle: list[Process] = []
        self._searches: set[asyncio.Task[Any]] = set()
        self._asking: list[float] = []
        """The seconds that each search may take, waiting or running."""

    async def ask(self, job: Job, seconds: float) -> Any:
        """The answer of `searcher`, within `seconds` if the processes can keep up at all.

        While others wait, each search is so short that the most urgent is still in time.
        """
        allowed = min(seconds, self._seconds)
        self._asking.append(allowed)
        try:
            await self._free.acquire()
            waiting = len(self._asking) > self._size
            share = min(self._asking) * self._size / len(self._asking) if waiting else allowed
            share = max(_SHORTEST_SECONDS, share)
            longest = share if waiting else min(seconds, share + self._overrun / 2)
            search = asyncio.create_task(
                self._search({**job, "seconds": share, "longest": longest})
            )
            self._searches.add(search)
            search.add_done_callback(self._finished)
            reply = await asyncio.shield(search)
        finally:
            self._asking.remove(allowed)
        if "failure" in reply:
            raise SearchFailed(reply["failure"])
        return reply["answer"]

    async def close(self) -> None:
        for search in self._searches:
            search.cancel()
        await asyncio.gather(*self._searches, return_exceptions=True)
        while self._idle:
            await _kill(self._idle.pop())

    def _finished(self, search: asyncio.Task[Any]) -> None:
        self._searches.discard(search)
        self._free.release()

    async def _search(self, job: Job) -> Any:
        self._idle = [process for process in self._idle if process.returncode is None]
        process = self._idle.pop() if self._idle else None
        try:
            if process is None:
                process = await asyncio.create_subprocess_exec(
                    sys.executable, "-P", "-m", "hexzones_bots.searcher", stdin=PIPE, stdout=PIPE
                )
                await _read(process, _START_SECONDS)
            assert process.stdin is not None
            process.stdin.write(json.dumps(job).encode() + b"\n")
            reply = await _read(process, job["seconds"] + self._overrun)
            self._idle.append(process)
            process = None
        except TimeoutError:
            return {"failure": "it ran over its time, and its process was stopped"}
        except (OSError, ValueError, RuntimeError):
            return {"failure": "its process ended"}
        finally:
            if process is not None:
                await _kill(process)
        return reply


async def _read(process: Process, seconds: float) -> Any:
    assert process.stdout is not None
    return json.loads(await asyncio.wait_for(process.stdout.readline(), seconds))


async def _kill(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
    await process.wait()
