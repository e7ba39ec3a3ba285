"""Three mongods on loopback, with MongoDB's default election timings."""

import asyncio
import os
from contextlib import suppress
from typing import Self

from pymongo.errors import PyMongoError

from hexzones.cli.launcher.folder import DataFolder
from hexzones.cli.launcher.mongod import find_mongod
from hexzones.cli.launcher.network import free_port
from hexzones.cli.launcher.supervisor import Child, Supervisor
from hexzones.cli.options import load_settings
from hexzones.service.store import Document, open_database

_NAME = "chaos"
_SECONDS = 120


class ReplicaSet:
    def __init__(self, members: dict[str, Child]) -> None:
        self._members = members
        self.url = f"mongodb://{','.join(members)}/hexzones?replicaSet={_NAME}"

    @classmethod
    async def start(cls, supervisor: Supervisor, folder: DataFolder) -> Self:
        program = await find_mongod(load_settings().mongod)
        members: dict[str, Child] = {}
        for name in ("mongod-1", "mongod-2", "mongod-3"):
            port, data = free_port(), folder.path / name
            data.mkdir()
            command = [
                *(str(program), "--replSet", _NAME, "--dbpath", str(data), "--quiet"),
                *("--bind_ip", "127.0.0.1", "--port", str(port), "--nounixsocket"),
                *("--wiredTigerCacheSizeGB", "0.25"),
                *("--setParameter", "diagnosticDataCollectionEnabled=false"),
                *("--setParameter", "shutdownTimeoutMillisForSignaledShutdown=0"),
            ]
            member = Child(name, command, os.environ, folder.logs / f"{name}.log")
            supervisor.add(members.setdefault(f"127.0.0.1:{port}", member))
        self = cls(members)
        for host in members:
            await _command(host, "ping")
        hosts = [{"_id": number, "host": host} for number, host in enumerate(members)]
        await _command(next(iter(members)), "replSetInitiate", {"_id": _NAME, "members": hosts})
        await self.primary()
        return self

    def pids(self) -> list[int]:
        return [member.process.pid for member in self._members.values() if member.process]

    async def primary(self) -> int:
        """Its pid, once it has both secondaries."""
        async with asyncio.timeout(_SECONDS):
            while True:
                with suppress(PyMongoError):
                    status = await _command(next(iter(self._members)), "replSetGetStatus")
                    states = sorted((m["stateStr"], m["name"]) for m in status["members"])
                    if [state for state, _ in states] == ["PRIMARY", "SECONDARY", "SECONDARY"]:
                        process = self._members[states[0][1]].process
                        if process is not None:
                            return process.pid
                await asyncio.sleep(0.5)


async def _command(host: str, name: str, value: object = 1) -> Document:
    database = open_database(f"mongodb://{host}/admin?directConnection=true", _SECONDS)
    try:
        return await database.command(name, value)
    finally:
        await database.client.close()
