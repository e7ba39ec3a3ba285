"""Copies a database out while it is in use, and back in while it is not."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from graphlib import TopologicalSorter
from itertools import groupby, islice

from pymongo.errors import PyMongoError

from hexzones.cli.admin import topology
from hexzones.service.backups import Collection, Notes, declared_collections
from hexzones.service.formats import FORMAT, RESTORING
from hexzones.service.store import Database, Document

_STAGING = "restoring."
_BATCH = 2000
_BEAT_SECONDS = 2.5
"""Longer than a worker takes from one heartbeat to the next."""


async def collections(database: Database) -> list[str]:
    names = await database.list_collection_names()
    return sorted(name for name in names if not name.startswith((_STAGING, "system.")))


async def read_all(database: Database) -> AsyncIterator[tuple[str, Document]]:
    """Every document, in a state that the services carry on from as they do after a crash.

    Collections that no service declares, such as `meta`, come first and whole.
    """
    declared = declared_collections()
    sources = {name: each.follows_from for name, each in declared.items()}
    sources_first = list(TopologicalSorter(sources).static_order())
    others = [name for name in await collections(database) if name not in declared]
    notes: Notes = defaultdict(set)
    for name in (*others, *reversed(sources_first)):
        keep = declared.get(name, Collection()).keep
        async for document in database[name].find(sort=[("_id", 1)], batch_size=_BATCH):
            if keep(document, notes):
                yield name, document


async def is_in_use(database: Database) -> bool:
    """Whether a worker is storing heartbeats. Machines' clocks may differ, so it watches them."""
    newest = [("at", -1)]
    before = await database["heartbeats"].find_one(sort=newest)
    if before is None:
        return False
    await asyncio.sleep(_BEAT_SECONDS)
    return await database["heartbeats"].find_one(sort=newest) != before


async def holds_data(database: Database) -> bool:
    names = [name for name, each in declared_collections().items() if each.is_history]
    return any([await database[name].find_one() for name in names])


async def replace_all(
    database: Database, documents: Iterable[tuple[str, Document]]
) -> Counter[str]:
    """The old data stays until all the new is stored. No service opens a mixture of the two."""
    await _drop_staged(database)
    try:
        staged = await _stage(database, documents)
    except BaseException:
        with suppress(PyMongoError):
            await _drop_staged(database)
        raise
    await database["meta"].replace_one(RESTORING, {"v": FORMAT}, upsert=True)
    for name in set(await collections(database)) - set(staged):
        await database.drop_collection(name)
    for name in sorted(staged, key=lambda name: name == "meta"):
        await database[_STAGING + name].rename(name, dropTarget=True)
    return staged


async def _stage(database: Database, documents: Iterable[tuple[str, Document]]) -> Counter[str]:
    staged: Counter[str] = Counter()
    for name in await topology.sharded_now(database):
        await topology.shard(database, _STAGING + name, topology.shard_keys()[name])
        staged[name] = 0
    for name, entries in groupby(documents, key=lambda entry: entry[0]):
        remaining = (document for _, document in entries)
        while batch := list(islice(remaining, _BATCH)):
            await database[_STAGING + name].insert_many(batch)
            staged[name] += len(batch)
    return staged


async def _drop_staged(database: Database) -> None:
    for name in await database.list_collection_names():
        if name.startswith(_STAGING):
            await database.drop_collection(name)
