"""Forms a replica set, and spreads collections over shards. Each step is safe to repeat."""

import asyncio
import re
from collections.abc import Mapping

from pymongo.errors import OperationFailure
from pymongo.uri_parser import parse_uri

from hexzones.service.backups import declared_collections
from hexzones.service.errors import StartError
from hexzones.service.store import Database, is_sharded, open_database

ELECTION_SECONDS = 2
"""No move is stored without a primary, and by default MongoDB waits 10 s for one that is gone."""

_SECONDS = 120
_OTHER_HOSTS = re.compile(r"^(mongodb://(?:[^/@]*@)?[^,/?]+)[^/?]*")
_ALREADY_INITIALIZED, _NODE_NOT_FOUND, _NO_REPLICATION = 23, 74, 76


async def form_replica_set(url: str, election_seconds: float = ELECTION_SECONDS) -> None:
    """Makes the URL's hosts the set that it names, unless they are one, and awaits a primary."""
    database = open_database(url, _SECONDS)
    try:
        if not (name := database.client.options.replica_set_name):
            raise StartError("Name the set in the URL, as in mongodb://a,b,c/?replicaSet=hexzones.")
        hosts = [f"{host}:{port}" for host, port in parse_uri(url)["nodelist"]]
        first = open_database(_OTHER_HOSTS.sub(r"\1", url), _SECONDS, direct=True)
        try:
            await _initiate(first, name, hosts, round(election_seconds * 1000))
        finally:
            await first.client.close()
        await database.command("ping")
    finally:
        await database.client.close()


async def _initiate(first: Database, name: str, hosts: list[str], election_ms: int) -> None:
    configuration = {
        "_id": name,
        "members": [{"_id": number, "host": host} for number, host in enumerate(hosts)],
        "settings": {
            "electionTimeoutMillis": election_ms,
            "heartbeatIntervalMillis": election_ms // 4,
        },
    }
    for tries_left in reversed(range(_SECONDS)):
        try:
            await first.client.admin.command("replSetInitiate", configuration)
            return
        except OperationFailure as error:
            if error.code == _ALREADY_INITIALIZED:
                return
            if error.code == _NO_REPLICATION:
                raise StartError(f"Start {hosts[0]} with --replSet {name}.") from None
            if error.code != _NODE_NOT_FOUND or not tries_left:
                raise
        await asyncio.sleep(1)


def shard_keys() -> dict[str, Mapping[str, int | str]]:
    return {name: c.shard_key for name, c in declared_collections().items() if c.shard_key}


async def shard_all(database: Database) -> list[str]:
    """Returns the collections' names."""
    await database.command("ping")
    if not is_sharded(database):
        raise StartError("This MongoDB is no sharded cluster: give the URL of a mongos.")
    for name, key in shard_keys().items():
        await shard(database, name, key)
    return sorted(shard_keys())


async def sharded_now(database: Database) -> list[str]:
    """Which of the collections that have a shard key are sharded."""
    if not is_sharded(database):
        return []
    names = set(await database.list_collection_names()) & set(shard_keys())
    return [name for name in names if (await database.command("collStats", name))["sharded"]]


async def shard(database: Database, name: str, key: Mapping[str, int | str]) -> None:
    """An empty collection is spread at once. MongoDB's balancer spreads any other as it grows."""
    admin, namespace = database.client.admin, f"{database.name}.{name}"
    is_hashed = "hashed" in key.values()
    if is_hashed:
        await database[name].create_index(list(key.items()))
    await admin.command("shardCollection", namespace, key=key)
    chunks = (await database.command("collStats", name))["shards"]
    if is_hashed or len(chunks) > 1 or await database[name].find_one():
        return
    others = [s["_id"] for s in (await admin.command("listShards"))["shards"]]
    others.remove(*chunks)
    for number, other in enumerate(others, 1):
        # Keys begin with a game's id, which is random and hexadecimal.
        start = dict.fromkeys(key, f"{number * 0x10000 // (len(others) + 1):04x}")
        await admin.command("moveRange", namespace, min=start, toShard=other)
