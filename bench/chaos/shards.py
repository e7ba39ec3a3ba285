"""The smallest sharded cluster: mongos, and two shards of which one also holds the catalogue."""

import asyncio
import os
from collections.abc import Sequence
from typing import NamedTuple

from bench.chaos.machine import free_port
from bench.chaos.replica_set import FLAGS, ReplicaSet, command
from hexzones.cli.admin.topology import shard_all
from hexzones.cli.launcher.folder import DataFolder
from hexzones.cli.launcher.supervisor import Child, Supervisor
from hexzones.service.store import durable, open_database


class Shards(NamedTuple):
    url: str
    sets: Sequence[ReplicaSet]


async def start_shards(supervisor: Supervisor, folder: DataFolder, *flags: str) -> Shards:
    """With `games` and `events` sharded. `flags` are for the mongods."""
    sets = await asyncio.gather(
        ReplicaSet.start(supervisor, folder, "catalogue", 1, ["--configsvr", *flags]),
        ReplicaSet.start(supervisor, folder, "shard", 1, ["--shardsvr", *flags]),
    )
    catalogue, shard = (f"{each.name}/{','.join(each.members)}" for each in sets)
    port = free_port()
    mongos = [
        *(f"{supervisor.children[0].command[0].removesuffix('mongod')}mongos", *FLAGS),
        *("--configdb", catalogue, "--port", str(port)),
        *("--setParameter", "mongosShutdownTimeoutMillisForSignaledShutdown=0"),
    ]
    supervisor.add(Child("mongos", mongos, os.environ, folder.logs / "mongos.log"))
    host = f"127.0.0.1:{port}"
    await command(host, "transitionFromDedicatedConfigServer")
    await command(host, "addShard", shard)
    database = open_database(url := f"mongodb://{host}/hexzones", 120)
    try:
        await shard_all(await durable(database))
    finally:
        await database.client.close()
    return Shards(url, sets)
