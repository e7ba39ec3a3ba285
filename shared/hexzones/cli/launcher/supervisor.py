"""Keeps processes running, each in a group of its own, and leaves none behind."""

import asyncio
import os
import signal
import subprocess
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from hexzones.cli.launcher.causes import cause_of_exit, ending
from hexzones.service.errors import StartError

_LOG_BYTES = 20 * 2**20
_STOP_SECONDS = 10
_STEADY_SECONDS = 10
_LONGEST_PAUSE_SECONDS = 15
_STOPPED_FROM_OUTSIDE = (0, -signal.SIGKILL, -signal.SIGTERM)


@dataclass
class Hosted:
    """A service in a child."""

    name: str
    log: Path
    log_start: int = 0


@dataclass
class Child:
    name: str
    command: Sequence[str]
    environment: Mapping[str, str]
    log: Path
    process: asyncio.subprocess.Process | None = None
    log_start: int = 0
    """The log's size when the latest process started."""
    hosted: list[Hosted] = field(default_factory=list)
    """Its services, if it has several."""

    @property
    def parts(self) -> Sequence["Child | Hosted"]:
        """What has a name and a log in it: its services, or else itself."""
        return self.hosted or [self]


class Supervisor:
    def __init__(self, lock: int, scratch: Path, on_change: Callable[[], None]) -> None:
        """`lock` stays held until every process is gone."""
        self.children: list[Child] = []
        self.ready = False
        """Before this, a process that ends is a failure to start, and is not started again."""
        self.failure: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._on_change = on_change
        self._watchers: list[asyncio.Task[None]] = []
        self._passing: set[int] = set()
        self._reaper = subprocess.Popen(
            ["/bin/sh", Path(__file__).with_name("reaper.sh"), scratch],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            pass_fds=[lock],
            start_new_session=True,
            bufsize=0,
        )

    def add(self, child: Child) -> None:
        self.children.append(child)
        self._watchers.append(asyncio.create_task(self._keep_running(child)))

    async def run_once(self, command: Sequence[str]) -> bool:
        """Whether it succeeded. It prints where the launcher does, and does not outlive it."""
        try:
            process = await asyncio.create_subprocess_exec(
                *command,
                stdin=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        except OSError:
            return False
        self._passing.add(process.pid)
        self._tell_reaper()
        try:
            return await process.wait() == 0
        finally:
            if process.returncode is None:
                with suppress(ProcessLookupError):
                    os.kill(process.pid, signal.SIGKILL)
                await process.wait()
            self._passing.remove(process.pid)
            self._tell_reaper()

    async def unless_failure(self, work: Awaitable[None]) -> None:
        """Waits for `work`, or raises as soon as a process has failed to start."""
        task = asyncio.ensure_future(work)
        try:
            await asyncio.wait([task, self.failure], return_when=asyncio.FIRST_COMPLETED)
            await (self.failure if self.failure.done() else task)
        finally:
            task.cancel()

    async def stop(self) -> None:
        """The services first, so that their last writes still reach the database."""
        for watcher in self._watchers:
            watcher.cancel()
        await asyncio.gather(*self._watchers, return_exceptions=True)
        for last in (False, True):
            stage = [c for c in self.children if (c.name in ("router", "mongod")) == last]
            await asyncio.gather(*(self._stop(child) for child in stage))
        self._reaper.communicate()

    async def _keep_running(self, child: Child) -> None:
        pause, told = 0.0, ""
        while True:
            began = time.monotonic()
            try:
                process = await self._start(child)
            except OSError as error:
                code, cause = 1, str(error)
            else:
                code = await process.wait()
                self._kill_process_group(child, process)
                cause = cause_of_exit(code, child.log, child.log_start)
            if not self.ready:
                if not self.failure.done():
                    self.failure.set_exception(
                        StartError(f"{child.name} did not start: {cause} (see {child.log}).")
                    )
                return
            steady = time.monotonic() - began > _STEADY_SECONDS or code in _STOPPED_FROM_OUTSIDE
            pause = 0 if steady else min(pause * 2 + 0.25, _LONGEST_PAUSE_SECONDS)
            if steady or cause != told:
                how = f"{child.name} ended with {ending(code)} ({cause})"
                with suppress(OSError):
                    print(f"{how}; starting it again.", flush=True)
            told = cause
            await asyncio.sleep(pause)

    async def _start(self, child: Child) -> asyncio.subprocess.Process:
        child.log_start = _make_room(child.log)
        for service in child.hosted:
            service.log_start = _make_room(service.log)
        with child.log.open("ab") as log:
            child.process = process = await asyncio.create_subprocess_exec(
                *child.command,
                env=child.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self._tell_reaper()
        self._on_change()
        return process

    async def _stop(self, child: Child) -> None:
        if (process := child.process) is not None:
            with suppress(ProcessLookupError, TimeoutError):
                # `terminate` may reap a process that has just ended, and asyncio then complains.
                if process.returncode is None:
                    os.kill(process.pid, signal.SIGTERM)
                await asyncio.wait_for(process.wait(), _STOP_SECONDS)
            self._kill_process_group(child, process)
            await process.wait()

    def _kill_process_group(self, child: Child, process: asyncio.subprocess.Process) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        child.process = None
        self._tell_reaper()

    def _tell_reaper(self) -> None:
        kept = (child.process.pid for child in self.children if child.process)
        line = " ".join(map(str, (*kept, *self._passing)))
        assert self._reaper.stdin is not None
        with suppress(BrokenPipeError):
            self._reaper.stdin.write(f"{line}\n".encode())


def _make_room(log: Path) -> int:
    """Sets a large log aside, and returns the size of what is left."""
    size = log.stat().st_size if log.exists() else 0
    if size <= _LOG_BYTES:
        return size
    log.replace(log.with_suffix(".old"))
    return 0
