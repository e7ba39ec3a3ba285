"""Copies a database out while it is in use, and back in while it is not."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from itertools import groupby, islice

from pymongo.errors import PyMongoError

from hexzones.service.formats import FORMAT, RESTORING
from hexzones.service.store import Database, Document

_LAST = ("rated_games", "league_games", "rooms", "games", "events", "users")
_LEFT_OUT = ("queues",)
"""Quick match's tickets end when their users go offline."""
_STAGING = "restoring."
_BATCH = 2000
_BEAT_SECONDS = 2.5
"""Longer than a worker takes from one heartbeat to the next."""


async def collections(database: Database) -> list[str]:
    names = await database.list_collection_names()
    return sorted(name for name in names if not name.startswith((_STAGING, "system.")))


async def read_all(database: Database) -> AsyncIterator[tuple[str, Document]]:
    """Every document, in a state that the services carry on from as they do after a crash.

    A lone mongod has no snapshots, so whatever follows from something else is read before it: the
    places in the list of results, then ratings and leagues, their entries, rooms, games, and so on.
    """
    names = [name for name in await collections(database) if name not in (*_LAST, *_LEFT_OUT)]
    names.sort(key=lambda name: not name.endswith("_cursor"))
    waiting: set[str] = set()
    slots: set[tuple[str, int]] = set()
    games: set[str] = set()
    for name in (*names, *_LAST):
        async for document in database[name].find(sort=[("_id", 1)], batch_size=_BATCH):
            if name == "rooms" and document["status"] == "waiting":
                waiting.add(document["_id"])
                if (slot := (document["creator"], document["slot"])) in slots:
                    document["slot"] = None  # The room read earlier has given it up since.
                slots.add(slot)
            elif name == "games":
                if document["_id"] in waiting:
                    continue
                games.add(document["_id"])
            elif name == "events" and document["_id"].rpartition(":")[0] not in games:
                continue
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
    return any([await database[name].find_one() for name in _LAST])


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
