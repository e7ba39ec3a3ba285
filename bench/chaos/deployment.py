"""A server of the run's own on loopback, and the handles by which it is broken."""

import asyncio
import re
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import aiohttp
import psutil

from bench.chaos.faults import PROCESSES, Layout
from bench.chaos.links import Link
from bench.chaos.machine import Disk, free_port
from bench.chaos.replica_set import ReplicaSet
from hexzones.cli.launcher.folder import DataFolder
from hexzones.cli.launcher.supervisor import Supervisor
from hexzones.service.settings import SERVICES
from hexzones.service.store import Database, open_database

_START_SECONDS = 240
_ANSWERING = re.compile(r'^python_info\{.*service="(\w+)"', re.MULTILINE)


class Deployment:
    def __init__(self, layout: Layout, folder: DataFolder, supervisor: Supervisor) -> None:
        self.layout, self.folder, self.supervisor = layout, folder, supervisor
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.routers = [self.url]
        self.mongo = ""
        self.served: DataFolder | None = None
        """The folder of `hexzones serve`, which has children of its own."""
        self.replica_set: ReplicaSet | None = None
        self.disks: list[Disk] = []
        """One for each mongod."""
        self.links: dict[str, list[Sequence[Link]]] = {}
        """By service, then by replica, then by router."""
        self.hold = folder.path / "hold"
        """While this file is there, no process of a cluster starts."""
        self._struck_at: dict[int, float] = {}

    def open_database(self, seconds: float = 60) -> Database:
        return open_database(self.mongo, seconds)

    def processes(self, name: str) -> list[psutil.Process]:
        pids = [c.process.pid for c in self.supervisor.children if c.name == name and c.process]
        if self.served is not None:
            wanted = "auth" if name == "services" else name
            running = self.served.running_server()["processes"]
            pids += [entry["pid"] for entry in running if entry["name"] == wanted]
        return [psutil.Process(pid) for pid in pids]

    def has_spare(self, name: str) -> bool:
        return name == "primary" or PROCESSES[self.layout][name] > 1

    async def victim(self, name: str) -> psutil.Process:
        """The replica left in peace for longest. Of the workers, it has the other's games."""
        if self.replica_set is not None and name == "primary":
            return psutil.Process(await self.replica_set.primary())
        chosen = min(
            self.processes(name), key=lambda p: self._struck_at.get(p.pid) or p.create_time()
        )
        self._struck_at[chosen.pid] = time.time()
        return chosen

    async def disk(self) -> Disk:
        """The one that moves are written to first."""
        if (members := self.replica_set) is None:
            return self.disks[0]
        return self.disks[list(members.members).index(await members.primary_host())]

    @contextmanager
    def no_restarts(self) -> Iterator[None]:
        self.hold.touch()
        try:
            yield
        finally:
            self.hold.unlink()

    async def until_whole(self) -> None:
        """Until each router has an answer from every replica, and the database has every member."""
        wanted = Counter({name: PROCESSES[self.layout].get(name, 1) for name in SERVICES})
        links = [link for replicas in self.links.values() for each in replicas for link in each]
        async with asyncio.timeout(_START_SECONDS), aiohttp.ClientSession() as http:
            if self.replica_set is not None:
                await self.replica_set.primary()
            while not all(link.is_in_use for link in links):  # Metrics cost more to ask for.
                await asyncio.sleep(0.05)
            for router in self.routers:
                while not await _answering(http, router) >= wanted:
                    await asyncio.sleep(0.4)


async def _answering(http: aiohttp.ClientSession, router: str) -> Counter[str]:
    with suppress(aiohttp.ClientError):
        async with http.get(f"{router}/metrics") as response:
            return Counter(_ANSWERING.findall(await response.text()))
    return Counter()
