"""A read can return a write that the database then loses: to a failover, or to a power cut."""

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
from hexzones.cli.launcher.supervisor import Supervisor
from hexzones.protocol.errors import Unavailable
from hexzones.service.host import Host
from hexzones.service.presence import Presence
from hexzones.service.store import open_database
from hexzones_worker.journal import Journal
from hexzones_worker.progress import Header
from hexzones_worker.pulse import Pulse
from hexzones_worker.store import Store, event_id
from hexzones_worker.table import Facilities, Table
from tests.rig.players import new_id


@pytest.fixture
async def facilities(server):
    host = Host("worker", server.settings)
    store = Store(host.database)
    yield Facilities(host, store, Journal(store), Pulse(host, store), Presence(host.link))
    await host.database.client.close()


async def test_a_new_owner_builds_on_no_move_that_is_gone_since_it_was_read(facilities, players):
    game, _ = await players.game()
    store = facilities.store
    header, events = Header.from_document(await store.game(game.id)), await store.events(game.id)
    gone = {"_id": event_id(game.id, len(events) + 1), "type": "move", "seat": 0, "move": "a1"}
    with pytest.raises(Unavailable):
        await Table(facilities, header, lambda _: None).open([*events, events[0] | gone])
    assert await store.events(game.id) == events


async def test_nor_does_it_start_a_game_that_is_gone(facilities, players):
    game, _ = await players.game()
    header = Header.from_document(await facilities.store.game(game.id) | {"_id": new_id()})
    with pytest.raises(Unavailable):
        await Table(facilities, header, lambda _: None).open([])
    assert await facilities.store.events(header.id) == []


@pytest.fixture
async def replica_set(tmp_path):
    folder = DataFolder(tmp_path)
    lock = folder.claim()
    supervisor = Supervisor(lock, scratch_folder(), lambda: None)
    try:
        yield await ReplicaSet.start(supervisor, folder)
    finally:
        for child in supervisor.children:
            child.process.kill()
        await supervisor.stop()
        os.close(lock)


async def test_a_write_that_only_the_primary_has_is_neither_confirmed_nor_read(replica_set):
    database, primary = open_database(replica_set.url, 60), await replica_set.primary()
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
