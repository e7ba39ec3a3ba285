"""Nothing rests on a write that the database could yet lose: to a crash, or to a failover."""

import asyncio
import os

import psutil
import pymongo
import pytest
from pymongo import WriteConcern
from pymongo.errors import PyMongoError
from pymongo.read_concern import ReadConcern

from bench.chaos.replica_set import ReplicaSet
from hexzones.cli.launcher.folder import DataFolder, scratch_folder
from hexzones.cli.launcher.mongod import find_mongod, private_mongod
from hexzones.cli.launcher.supervisor import Child, Supervisor
from hexzones.protocol import times
from hexzones.protocol.errors import Unavailable
from hexzones.service.host import Host
from hexzones.service.presence import Presence
from hexzones.service.settings import Settings
from hexzones.service.store import durable, open_database
from hexzones_worker import loading
from hexzones_worker.journal import Journal
from hexzones_worker.reading import Reader
from hexzones_worker.store import Store, event_id
from hexzones_worker.worker import Worker
from tests.rig.players import new_id


@pytest.fixture
async def worker(server):
    host = Host("worker", server.settings)
    yield Worker(host, Store(host.database), Presence(host.link))
    await host.database.client.close()


async def take_over(worker, stored, events):
    table = await loading.replay(worker, stored, events, Reader("service", "service"))
    await loading.take_over(table, is_new=False)


async def test_a_new_owner_builds_on_no_move_that_is_gone_since_it_was_read(worker, players):
    game, _ = await players.game()
    stored, events = await worker.store.game(game.id), await worker.store.events(game.id)
    gone = {"_id": event_id(game.id, len(events) + 1), "type": "move", "seat": 0, "move": "a1"}
    with pytest.raises(Unavailable):
        await take_over(worker, stored, [*events, events[0] | gone])
    assert await worker.store.events(game.id) == events


async def test_nor_does_it_start_a_game_that_is_gone(worker, players):
    game, _ = await players.game()
    stored = await worker.store.game(game.id) | {"_id": new_id()}
    with pytest.raises(Unavailable):
        await take_over(worker, stored, [])
    assert await worker.store.events(stored["_id"]) == []


@pytest.fixture
def scratch():
    return scratch_folder()


@pytest.fixture
async def supervisor(tmp_path, scratch):
    lock = DataFolder(tmp_path).claim()
    supervisor = Supervisor(lock, scratch, lambda: None)
    try:
        yield supervisor
    finally:
        for child in supervisor.children:
            child.process.kill()
        await supervisor.stop()
        os.close(lock)


@pytest.fixture
async def replica_set(supervisor, tmp_path):
    return await ReplicaSet.start(supervisor, DataFolder(tmp_path), election_seconds=10)


async def test_a_lone_mongod_confirms_nothing_while_its_journal_is_not_flushed(
    supervisor, scratch, tmp_path
):
    command, url = private_mongod(await find_mongod(), tmp_path / "mongo", scratch)
    command += ["--setParameter", "enableTestCommands=1"]
    supervisor.add(Child("mongod", command, os.environ, tmp_path / "mongod.log"))
    host = Host("worker", Settings(mongo=url, database_seconds=60))
    await host.open_data()
    store, admin, game = Store(host.database), host.database.client.admin, new_id()
    event = {"_id": event_id(game, 1), "at": times.now()}
    assert await Journal(store).append(event)

    point = "pauseJournalFlusherBeforeFlush"
    entered = (await admin.command("configureFailPoint", point, mode="alwaysOn"))["count"]
    await admin.command("waitForFailPoint", point, timesEntered=entered + 1)
    with pymongo.timeout(1):
        stored, *others = await asyncio.gather(
            Journal(store).append({"_id": event_id(game, 2)}),
            store.add_game({"_id": game}),
            store.confirm(game, [event]),
            return_exceptions=True,
        )
    await host.database.client.close()
    assert stored is False
    assert all(isinstance(outcome, PyMongoError) for outcome in others)


async def test_a_write_that_only_the_primary_has_is_neither_confirmed_nor_read(replica_set):
    """The URL does not say that it leads to a replica set."""
    primary = await replica_set.primary()
    database = await durable(open_database(replica_set.url.partition("?")[0], 60))
    games, game = database.games, {"_id": new_id()}
    await games.insert_one({})
    for pid in set(replica_set.pids()) - {primary}:
        psutil.Process(pid).suspend()
    unconfirmed = games.with_options(write_concern=WriteConcern(w=1), read_concern=ReadConcern())
    await unconfirmed.insert_one(game)
    assert await unconfirmed.find_one(game) == game
    with pymongo.timeout(1):
        outcomes = await asyncio.gather(
            games.find_one(game), Store(database).confirm(game["_id"], []), return_exceptions=True
        )
    await database.client.close()
    assert all(isinstance(outcome, PyMongoError) for outcome in outcomes)
