"""A server for one measurement, on loopback, and the meter for its processes."""

import asyncio
import os
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

import psutil

from hexzones.cli.launcher.folder import DataFolder
from hexzones.cli.launcher.network import free_port
from hexzones.service.logs import label
from hexzones.service.store import Database, open_database

Processes = list[tuple[str, psutil.Process]]


class Stage(NamedTuple):
    url: str
    ready_seconds: float
    processes: Processes
    mongo: str

    def open_database(self) -> Database:
        return open_database(self.mongo, 600)


@asynccontextmanager
async def running(*command: object) -> AsyncIterator[asyncio.subprocess.Process]:
    process = await asyncio.create_subprocess_exec(
        *map(str, command), stdout=asyncio.subprocess.PIPE, limit=2**20
    )
    try:
        yield process
    finally:
        if process.returncode is None:
            process.terminate()
        await process.communicate()


async def line_with(process: asyncio.subprocess.Process, text: str, seconds: float = 90) -> str:
    assert process.stdout is not None
    async with asyncio.timeout(seconds):
        async for line in process.stdout:
            if text.encode() in line:
                return line.decode()
    raise SystemExit(f"Process {process.pid} ended before it printed {text!r}.")


@asynccontextmanager
async def own_server(*flags: str, data: str | None = None) -> AsyncIterator[Stage]:
    """`hexzones serve`, by default with an empty data folder."""
    with tempfile.TemporaryDirectory(prefix="hexzones-bench-") as empty:
        data, port, began = data or empty, free_port(), time.perf_counter()
        where = "--host", "127.0.0.1", "--port", port, "--gateway-port", free_port(), "--data", data
        async with running(sys.executable, "-m", "hexzones", "serve", *where, *flags) as server:
            await line_with(server, "is ready")
            seconds, known = time.perf_counter() - began, DataFolder(Path(data)).running_server()
            launcher = psutil.Process(server.pid)
            hosted = defaultdict[int, list[str]](list)
            for entry in known["processes"]:
                hosted[entry["pid"]].append(entry["name"])
            names = {pid: label(services) for pid, services in hosted.items()}
            processes = [("serve", launcher)] + [
                (names.get(child.pid) or names.get(child.ppid(), "serve"), child)
                for child in launcher.children(recursive=True)
                # Not the command that prints the first admin's link, which is about to end.
                if child.pid in names or child.ppid() in names or child.name() == "sh"
            ]
            mongo = known["environment"]["HEXZONES_MONGO"]
            yield Stage(f"http://127.0.0.1:{port}", seconds, processes, mongo)


class Meter:
    """Processor time since it was made, by the processes' names."""

    def __init__(self, processes: Processes) -> None:
        self._processes = processes
        self._began, self._cpu, self._machine = time.perf_counter(), self._used(), _machine()

    def seconds(self) -> dict[str, float]:
        return {name: used - self._cpu[name] for name, used in self._used().items()}

    def others_percent(self) -> float:
        """Of one core: what everything else on the machine took. Much of it spoils a run."""
        others = _machine() - self._machine - sum(self.seconds().values())
        return 100 * max(0, others) / (time.perf_counter() - self._began)

    def _used(self) -> dict[str, float]:
        used = dict.fromkeys((name for name, _ in self._processes), 0.0)
        for name, process in self._processes:
            used[name] += sum(process.cpu_times()[:2])
        return used


def megabytes(processes: Processes) -> Mapping[str, int]:
    """Resident memory by name. Pages that processes share are counted for each."""
    sizes: Counter[str] = Counter()
    for name, process in processes:
        sizes[name] += round(process.memory_info().rss / 10**6)
    return sizes


def this_process() -> Processes:
    return [("generator", psutil.Process(os.getpid()))]


def _machine() -> float:
    times = psutil.cpu_times()
    return float(times.user + times.nice + times.system + getattr(times, "softirq", 0))
