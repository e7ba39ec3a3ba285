import asyncio
import gzip

import pytest
from pymongo.asynchronous.collection import AsyncCollection
from pymongo.errors import BulkWriteError

from hexzones.cli.admin import copying
from hexzones.client import Client
from hexzones.service.errors import StartError
from hexzones.service.formats import FORMAT, migrate
from tests.rig.players import Players, play_moves, play_out
from tests.rig.server import CORE, Server

BACKUP = [("meta", {"_id": "format", "v": FORMAT}), ("users", {"_id": "new"})]


async def contents(database):
    names = await database.list_collection_names()
    return {name: await database[name].find().to_list() for name in names}


async def fill(database):
    await migrate(database)
    for name in ("users", "games"):
        await database[name].insert_one({"_id": "old"})
    return await contents(database)


async def test_a_backup_taken_during_play_becomes_a_server_that_plays_on(players, server, tmp_path):
    clients, file = [await players.account(), await players.guest()], tmp_path / "saved.gz"
    games = await players.game("othello", clients, clock={"initial": 600})
    await play_moves(games, "f5", "d6")
    saving = asyncio.create_task(server.run("admin", "backup", file))
    while not saving.done():
        await play_out(await players.game("connect4", clients))
    assert "Saved" in saving.result().stdout and file.stat().st_mode & 0o077 == 0
    assert "Stop the server" in (await server.run("admin", "restore", file, check=False)).stderr

    copy = Server(tmp_path, "--workers=1", env=CORE)
    assert "Restored" in (await copy.run("admin", "restore", file)).stdout
    returning = Players(copy)
    try:
        await asyncio.to_thread(copy.start)
        clients = [returning.keep(await Client(copy.url, c.id, c.token).connect()) for c in clients]
        mine = (await clients[0].call("lobby.mine"))["rooms"]
        rooms = [room["id"] for room in mine]
        restored = [await client.follow(games[0].id) for client in clients]
        assert restored[0].state["cells"] == games[0].state["cells"] and games[0].id in rooms
        for room in rooms:
            await clients[1].call("lobby.join", room)
            end = await play_out([await client.follow(room) for client in clients])
            assert end["result"]["reason"] == "rules"
    finally:
        await returning.close()
        copy.stop()


async def test_rooms_that_change_while_they_are_read_leave_a_state_that_holds(players, server):
    (host, guest), database, read = await players.guests(2), server.database(), []
    room = (await host.call("lobby.create", kind="dots"))["id"]
    async for name, document in copying.read_all(database):
        if str(document["_id"]).startswith(room):
            read.append((name, document.get("status")))
            await guest.call("lobby.join", room)
    await database.client.close()
    assert read == [("rooms", "waiting")]


async def test_a_slot_that_passed_from_one_room_to_another_is_saved_once(scratch):
    room = {"status": "waiting", "creator": "one", "slot": 1}
    await scratch.rooms.insert_many([{"_id": name, **room} for name in "ab"])
    assert [room["slot"] async for _, room in copying.read_all(scratch)] == [1, None]


async def test_data_is_replaced_only_on_request_and_only_by_a_whole_backup(
    server, scratch, scratch_url, tmp_path
):
    async def admin(*arguments):
        done = await server.run("admin", *arguments, "--mongo", scratch_url, check=False)
        return done.stderr

    file, cut = tmp_path / "saved.gz", tmp_path / "cut.jsonl"
    saved = await fill(scratch)
    assert await admin("backup", file) == ""
    cut.write_bytes(gzip.decompress(file.read_bytes()).rpartition(b'["users"')[0])
    await scratch.users.insert_one({"_id": "later"})
    await scratch.leases.insert_one({"_id": "later"})
    later, mistakes = (
        await contents(scratch),
        {
            ("backup", file): "exists; name a new file",
            ("backup", tmp_path / "no" / "folder"): "Cannot write",
            ("restore", tmp_path / "missing"): "Cannot read",
            ("restore", file): "pass --replace",
            ("restore", cut, "--replace"): "may be cut short",
        },
    )
    answers = await asyncio.gather(*(admin(*arguments) for arguments in mistakes))
    for answer, cause in zip(answers, mistakes.values(), strict=True):
        assert cause in answer and answer.count("\n") == 1
    assert await contents(scratch) == later and set(tmp_path.iterdir()) == {file, cut}
    assert await admin("restore", file, "--replace") == ""
    assert await contents(scratch) == saved


async def test_a_restore_that_fails_while_loading_changes_nothing(scratch):
    before = await fill(scratch)
    with pytest.raises(BulkWriteError):
        await copying.replace_all(scratch, BACKUP + BACKUP)
    assert await contents(scratch) == before


async def test_a_restore_that_dies_while_swapping_is_not_opened_and_can_be_repeated(
    scratch, monkeypatch
):
    async def die(*_, **__):
        raise SystemError

    await fill(scratch)
    with monkeypatch.context() as patched, pytest.raises(SystemError):
        patched.setattr(AsyncCollection, "rename", die)
        await copying.replace_all(scratch, BACKUP)
    with pytest.raises(StartError, match="restore was cut short"):
        await migrate(scratch)
    await copying.replace_all(scratch, BACKUP)
    await migrate(scratch)
    assert await contents(scratch) == {name: [document] for name, document in BACKUP}
