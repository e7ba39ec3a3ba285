"""Search processes, started when first needed and replaced when they die or hang.

`ProcessPoolExecutor` would fail every game's search when one process dies, and cannot stop one.
"""

import asyncio
import json
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

_START_SECONDS = 60
_SHORTEST_SECONDS = 0.005


class SearchFailed(Exception):
    """The game's rules raised or hung, or the process died."""


class Pool:
    def __init__(self, size: int, seconds: float, *, overrun_seconds: float = 5) -> None:
        self._size, self._seconds, self._overrun = size, seconds, overrun_seconds
        self._free = asyncio.Semaphore(size)
        self._idle: list[Process] = []
        self._searches: set[asyncio.Task[Any]] = set()
        self._asking = 0

    async def ask(self, job: Mapping[str, Any], seconds: float) -> Any:
        """The answer of `searcher`, which takes at most `seconds`, and less while others wait."""
        self._asking += 1
        try:
            await self._free.acquire()
            share = self._seconds * min(1, self._size / self._asking)
            seconds = max(_SHORTEST_SECONDS, min(seconds, share))
            search = asyncio.create_task(self._search({**job, "seconds": seconds}))
            self._searches.add(search)
            search.add_done_callback(self._finished)
            reply = await asyncio.shield(search)
        finally:
            self._asking -= 1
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

    async def _search(self, job: Mapping[str, Any]) -> Any:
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
