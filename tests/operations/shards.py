"""On a real sharded cluster. It is too slow for `make test`: run it with `make shards`."""

import asyncio
from uuid import UUID

import pymongo
from pymongo.errors import PyMongoError

from bench.chaos.machine import supervising
from bench.chaos.replica_set import command
from bench.chaos.shards import start_shards
from hexzones.cli.admin import copying, topology
from hexzones.cli.launcher.folder import DataFolder
from hexzones.protocol import times
from hexzones.service.formats import migrate
from hexzones.service.store import durable, open_database
from hexzones_worker.journal import Journal
from hexzones_worker.store import Store, new_event

GAMES = [str(UUID(f"{digit:x}" * 32, version=4)) for digit in range(16)]
ON_BOTH_SHARDS = GAMES[0], GAMES[-1]


def event(game, seq):
    return new_event(game, seq, {"type": "status"})


async def spread(database, name):
    shards = (await database.command("collStats", name))["shards"]
    return sorted(shard["count"] for shard in shards.values())


async def shards_asked(database, query):
    explained = await database.command("explain", query, verbosity="queryPlanner")
    return len(explained["queryPlanner"]["winningPlan"]["shards"])


async def test_games_are_spread_fenced_durable_and_restored_over_two_shards(tmp_path):
    folder = DataFolder(tmp_path)
    async with supervising(folder) as supervisor:
        shards = await start_shards(supervisor, folder, "--setParameter", "enableTestCommands=1")
        database = await durable(open_database(shards.url, 60))
        async with database.client:
            await migrate(database)
            await check_spread_and_fenced(database)
            await check_restored(database)
            await check_durable(database, shards)


async def check_spread_and_fenced(database):
    store = Store(database)
    journal = Journal(store)
    await store.create_indexes()
    for is_new in (True, False):
        for game in GAMES:
            assert await store.add_game({"_id": game, "status": "live"}) is is_new
        stored = await asyncio.gather(*(journal.append(event(game, 1)) for game in GAMES))
        assert set(stored) == {is_new}
    beside_a_refusal = journal.append(event(GAMES[1], 2)), journal.append(event(GAMES[1], 1))
    assert await asyncio.gather(*beside_a_refusal) == [False, False]
    assert await topology.shard_all(database) == ["events", "games"], "it can be repeated"
    assert await spread(database, "events") == [8, 9]
    assert 0 < (await spread(database, "games"))[0] <= 8

    for game in ON_BOTH_SHARDS:
        assert await store.confirm(game, await store.events(game))
        assert await store.confirm(game, [])
        await store.note_rest(game, times.now(), {"seq": 1})
        assert (await store.mark_over(game, {}))["status"] == "over"
        log = {"_id": {"$gt": f"{game}:", "$lt": f"{game};"}}
        assert await shards_asked(database, {"find": "events", "filter": log}) == 1
        assert await shards_asked(database, {"find": "games", "filter": {"_id": game}}) == 1


async def check_restored(database):
    before = [await spread(database, name) for name in ("events", "games")]
    saved = [entry async for entry in copying.read_all(database)]
    await database.events.insert_one(event(GAMES[0], 9))
    await copying.replace_all(database, saved)
    assert [entry async for entry in copying.read_all(database)] == saved
    assert [await spread(database, name) for name in ("events", "games")] == before


async def check_durable(database, shards):
    store, point = Store(database), "pauseJournalFlusherBeforeFlush"
    newest = {game: await store.events(game) for game in ON_BOTH_SHARDS}
    for (host,) in (each.members for each in shards.sets):
        entered = (await command(host, "configureFailPoint", point, mode="alwaysOn"))["count"]
        await command(host, "waitForFailPoint", point, timesEntered=entered + 1)
    with pymongo.timeout(1):
        stored = [Journal(store).append(event(game, 2)) for game in ON_BOTH_SHARDS]
        assert await asyncio.gather(*stored) == [False, False]
    with pymongo.timeout(1):
        others = [store.confirm(*each) for each in newest.items()] + [store.events(GAMES[0])]
        outcomes = await asyncio.gather(*others, return_exceptions=True)
    assert all(isinstance(outcome, PyMongoError) for outcome in outcomes), outcomes
