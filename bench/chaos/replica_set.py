"""Mongods on loopback, formed into a set as `hexzones admin replica-set` forms them."""

import asyncio
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from pymongo.errors import PyMongoError

from bench.chaos.machine import free_port
from hexzones.cli.admin.topology import ELECTION_SECONDS, form_replica_set
from hexzones.cli.launcher.folder import DataFolder
from hexzones.cli.launcher.mongod import find_mongod
from hexzones.cli.launcher.supervisor import Child, Supervisor
from hexzones.cli.options import load_settings
from hexzones.service.store import Document, open_database

FLAGS = (
    *("--quiet", "--bind_ip", "127.0.0.1", "--nounixsocket"),
    *("--setParameter", "diagnosticDataCollectionEnabled=false"),
)
_SECONDS = 120


class ReplicaSet:
    def __init__(self, name: str, members: dict[str, Child]) -> None:
        self.name, self.members = name, members
        """By host."""
        self.url = f"mongodb://{','.join(members)}/hexzones?replicaSet={name}"

    @classmethod
    async def start(
        cls,
        supervisor: Supervisor,
        folder: DataFolder,
        name: str = "mongod",
        size: int = 3,
        flags: Sequence[str] = (),
        election_seconds: float = ELECTION_SECONDS,
    ) -> Self:
        program = await find_mongod(load_settings().mongod)
        members: dict[str, Child] = {}
        for data in data_folders(folder, name, size):
            port = free_port()
            data.mkdir(exist_ok=True)
            command = [
                *(str(program), "--replSet", name, "--dbpath", str(data), "--port", str(port)),
                *("--wiredTigerCacheSizeGB", "0.25", *FLAGS, *flags),
                *("--setParameter", "shutdownTimeoutMillisForSignaledShutdown=1000"),
            ]
            member = Child(name, command, os.environ, folder.logs / f"{data.name}.log")
            supervisor.add(members.setdefault(f"127.0.0.1:{port}", member))
        self = cls(name, members)
        await supervisor.unless_failure(form_replica_set(self.url, election_seconds))
        await self.primary()
        return self

    def pids(self) -> list[int]:
        return [member.process.pid for member in self.members.values() if member.process]

    async def primary(self) -> int:
        """Its pid, once all the others are secondaries."""
        process = self.members[await self.primary_host()].process
        assert process is not None
        return process.pid

    async def primary_host(self) -> str:
        async with asyncio.timeout(_SECONDS):
            while True:
                with suppress(PyMongoError):
                    said = {host: await command(host, "hello") for host in self.members}
                    others = [host for host in said if not said[host]["secondary"]]
                    if len(others) == 1 and said[others[0]]["isWritablePrimary"]:
                        return others[0]
                await asyncio.sleep(0.25)


def data_folders(folder: DataFolder, name: str = "mongod", size: int = 3) -> list[Path]:
    return [folder.path / f"{name}-{number}" for number in range(1, size + 1)]


async def command(host: str, name: str, value: object = 1, **fields: object) -> Document:
    database = open_database(f"mongodb://{host}/admin", _SECONDS, direct=True)
    try:
        return await database.command({name: value, **fields})
    finally:
        await database.client.close()
