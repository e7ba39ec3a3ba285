"""Keeps an eye on a bot's processes: ends them past a limit, and pauses them between games."""

import asyncio
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

import psutil

from hexzones.bot.process import Process
from hexzones.marking.sandbox import SCRATCH, SUBMISSION, Limits

Resource = Literal["memory", "processes", "disk"]

_LOOK_SECONDS = 0.05
_LISTS_CHILDREN = Path("/proc/thread-self/children").exists()
_FIGURE = re.compile(rb"^(Threads|VmHWM|RssAnon|RssFile|RssShmem|Pss):\s+(\d+)", re.MULTILINE)
_REFUSALS: dict[Resource, str] = {
    "processes": "fork: |spawn.*EAGAIN|BlockingIOError|create native thread|start new thread",
    "memory": "MemoryError|bad_alloc|out of memory|allocation failed|[Cc]annot allocate",
    "disk": "[Nn]o space left on device|File too large|SIGXFSZ",
}
"""What a bot dies with when the kernel or its own runtime says no before we have looked."""


class Excess(NamedTuple):
    resource: Resource
    text: str

    @classmethod
    def of(cls, resource: Resource, limits: Limits) -> "Excess":
        allowed = {
            "memory": f"{limits.memory} MB of memory",
            "processes": f"{limits.processes} processes and threads",
            "disk": f"{limits.disk} MB of disk, or {limits.files} files",
        }
        return cls(resource, f"It went over the limit of {allowed[resource]}.")


class Watch:
    def __init__(self, process: Process, limits: Limits | None) -> None:
        self._process, self._limits = process, limits
        self._excess: Excess | None = None
        self._paused: list[int] = []
        self._timer: asyncio.TimerHandle | None = None
        self._keep_looking()

    def look(self) -> Excess | None:
        """Kills it if it is past a limit."""
        if self._limits and not self._excess and self._process.is_running:
            pids = self._pids()
            if resource := _exceeded(pids, self._limits):
                self._excess = Excess.of(resource, self._limits)
                _each(pids, psutil.Process.kill)
        return self._excess

    def explain(self, output_tail: str) -> Excess | None:
        """The limit that a failure is due to, if any."""
        if self.look() or self._limits is None:
            return self._excess
        refused = (name for name, signs in _REFUSALS.items() if re.search(signs, output_tail))
        return next((Excess.of(name, self._limits) for name in refused), None)

    def pause(self) -> float:
        """Returns the megabytes that it holds."""
        self._paused = self._pids()
        _each(self._paused, psutil.Process.suspend)
        sizes: list[int] = []
        _each([self._process.pid, *self._paused], lambda p: sizes.append(p.memory_info().rss))
        scratch = _scratch(self._paused)[0] if self._limits else 0
        return (sum(sizes) + scratch) / 2**20

    def resume(self) -> None:
        if self._paused:
            _each(self._paused, psutil.Process.resume)
            self._paused = []
            self._keep_looking()

    def _keep_looking(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._limits and self._process.is_running and not self.look():
            # A paused bot may have set a timer to wake it.
            seconds = 20 * _LOOK_SECONDS if self._paused else _LOOK_SECONDS
            self._timer = asyncio.get_running_loop().call_later(seconds, self._keep_looking)

    def _pids(self) -> list[int]:
        if not self._process.is_running:
            return []
        if not _LISTS_CHILDREN:
            return sorted(self._process.pids())  # This reads all of the machine's processes.
        pids = [self._process.pid]
        for pid in pids:
            pids += _children(pid)
        return pids[1:]


def _exceeded(pids: list[int], limits: Limits) -> Resource | None:
    processes = [_figures(pid, "status") for pid in pids]
    if sum(each.get(b"Threads", 0) for each in processes) > limits.processes:
        return "processes"
    most = limits.memory * 1024
    if any(each.get(b"VmHWM", 0) - each.get(b"RssFile", 0) > most for each in processes):
        return "memory"
    own = [each.get(b"RssAnon", 0) + each.get(b"RssShmem", 0) for each in processes]
    # That counts twice what a fork shares with its parent. The fair figure is slower to read.
    fair = (_figures(p, "smaps_rollup").get(b"Pss", n) for p, n in zip(pids, own, strict=True))
    if sum(own) > most and sum(fair) > most:
        return "memory"
    size, files = _scratch(pids)
    return "disk" if size > limits.disk * 2**20 or files > limits.files else None


def _scratch(pids: list[int]) -> tuple[int, int]:
    """Its bytes and files. Until the sandbox is up, its processes see another /tmp."""
    for pid in reversed(pids):
        with suppress(OSError):
            if Path(f"/proc/{pid}/root{SUBMISSION}").exists():
                disk = os.statvfs(f"/proc/{pid}/root{SCRATCH}")
                return (disk.f_blocks - disk.f_bfree) * disk.f_frsize, disk.f_files - disk.f_ffree
    return 0, 0


def _figures(pid: int, file: str) -> dict[bytes, int]:
    with suppress(OSError):
        return {name: int(n) for name, n in _FIGURE.findall(_read(f"/proc/{pid}/{file}"))}
    return {}


def _children(pid: int) -> Iterator[int]:
    with suppress(OSError):
        for thread in os.listdir(f"/proc/{pid}/task"):  # noqa: PTH208
            with suppress(OSError):
                yield from map(int, _read(f"/proc/{pid}/task/{thread}/children").split())


def _read(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123 (A `Path` costs as much again.)
        return file.readall()


def _each(pids: list[int], act: Callable[[psutil.Process], object]) -> None:
    for pid in pids:
        with suppress(psutil.Error):
            act(psutil.Process(pid))
