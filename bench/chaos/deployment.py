"""A server of the run's own on loopback: `hexzones serve`, and perhaps a replica set under it."""

import asyncio
import os
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import aiohttp
import psutil
from prometheus_client.parser import text_string_to_metric_families

from bench.chaos.replica_set import ReplicaSet
from hexzones.cli.launcher.folder import DataFolder, scratch_folder
from hexzones.cli.launcher.network import free_port
from hexzones.cli.launcher.supervisor import Child, Supervisor
from hexzones.service.store import Database, open_database

REPLICAS = 2
SERVICES = ("auth", "dispatcher", "worker", "league")
_START_SECONDS = 240


class Deployment:
    def __init__(self, folder: DataFolder, port: int, replica_set: ReplicaSet | None) -> None:
        self.url = f"http://127.0.0.1:{port}"
        self._folder, self._replica_set = folder, replica_set
        self._struck_at: dict[int, float] = {}

    def open_database(self) -> Database:
        return open_database(self._folder.running_server()["environment"]["HEXZONES_MONGO"], 60)

    async def victim(self, name: str) -> psutil.Process:
        """Waits until all of `name` is back, and picks the replica left in peace for longest.

        Of the workers, that is the one that has adopted the other's games.
        """
        await self.until_whole(name)
        if self._replica_set is not None and name in ("primary", "secondaries"):
            return psutil.Process(await self._replica_set.primary())
        running = self._folder.running_server()["processes"]
        replicas = [psutil.Process(entry["pid"]) for entry in running if entry["name"] == name]
        chosen = min(replicas, key=lambda p: self._struck_at.get(p.pid) or p.create_time())
        self._struck_at[chosen.pid] = time.time()
        return chosen

    def secondaries(self, primary: psutil.Process) -> list[psutil.Process]:
        pids = self._replica_set.pids() if self._replica_set else []
        return [psutil.Process(pid) for pid in pids if pid != primary.pid]

    async def until_whole(self, name: str) -> None:
        """For a service, until each of its replicas answers; for anything else, each service's."""
        names = [name] if name in SERVICES else SERVICES
        async with asyncio.timeout(_START_SECONDS), aiohttp.ClientSession() as http:
            while True:
                with suppress(aiohttp.ClientError):
                    async with http.get(f"{self.url}/metrics") as response:
                        answering = _answering(await response.text()) if response.ok else []
                    if all(answering.count(name) == REPLICAS for name in names):
                        return
                await asyncio.sleep(0.25)


def _answering(metrics: str) -> list[str]:
    families = text_string_to_metric_families(metrics)
    return [s.labels["service"] for f in families if f.name == "python_info" for s in f.samples]


@asynccontextmanager
async def deploy(path: Path, *, replicated: bool) -> AsyncIterator[Deployment]:
    """Nothing outlives the run, however it ends. Data and logs stay in `path`."""
    folder, port = DataFolder(path), free_port()
    lock = folder.claim()
    supervisor = Supervisor(lock, scratch_folder(), lambda: None)
    try:
        replica_set = await ReplicaSet.start(supervisor, folder) if replicated else None
        served = DataFolder(path / "server")
        kept = ("HEXZONES_MONGOD", "HEXZONES_CONDA_CHANNEL")
        variables = {k: v for k, v in os.environ.items() if k in kept or "HEXZONES_" not in k}
        variables |= {"HEXZONES_SERVICES": ",".join(SERVICES), "HEXZONES_REPLICAS": str(REPLICAS)}
        command = [
            *(sys.executable, "-m", "hexzones", "serve", "--no-rate-limits"),
            *("--data", str(served.path), "--port", str(port), "--workers", str(REPLICAS)),
            *(("--mongo", replica_set.url) if replica_set else ()),
        ]
        output = folder.logs / "serve.log"
        supervisor.add(Child("serve", command, variables, output))
        while not (output.exists() and "is ready" in output.read_text()):
            await asyncio.wait([supervisor.failure], timeout=0.2)
            if supervisor.failure.done():
                await supervisor.failure
        supervisor.ready = True
        yield Deployment(served, port, replica_set)
    finally:
        await supervisor.stop()
        os.close(lock)
