import asyncio
import json

import pytest

from hexzones.client.session import Session
from hexzones.load import Crowd
from hexzones.protocol import uris
from tests.rig.players import eventually
from tests.rig.server import free_port


@pytest.fixture
async def database(server):
    database = server.database()
    yield database
    await database.client.close()


async def all_ended(database):
    """Waits, since a game's document and its room follow its last event."""

    async def none_open():
        rooms = {"players.username": "Bench", "status": {"$in": ["waiting", "starting", "started"]}}
        games = {"players.username": "Bench", "status": "live"}
        return not (
            await database["rooms"].find_one(rooms) or await database["games"].find_one(games)
        )

    await eventually(none_open, 20)


async def test_bench_plays_whole_games_and_leaves_none_running(server, database):
    flags = "--games", 3, "--seconds", 3, "--warmup", 0, "--json"
    figures = json.loads((await server.run("bench", "--url", server.url, *flags)).stdout)
    assert (figures["games"], figures["errors"]) == (3, {})
    assert figures["moves"] > 0 and 0 < figures["p50Ms"] <= figures["p99Ms"]

    await all_ended(database)
    games = await database["games"].find({"players.username": "Bench"}).to_list()
    assert {game["status"] for game in games} == {"over"}
    assert sum(game["plies"] for game in games) >= figures["moves"]
    assert sum(game["result"]["reason"] == "rules" for game in games) >= figures["gamesFinished"]


@pytest.mark.parametrize("action", ["create", "join", "state", "play"])
@pytest.mark.parametrize("times", [1, 3])
async def test_a_crowd_that_is_stopped_during_any_call_leaves_nothing_open(
    server, database, monkeypatch, action, times
):
    """The first `create` or `join` is on arrival, and the third comes between two games."""
    call, sent = Session.call, []

    def call_and_stop(session, procedure, *arguments):
        if procedure.startswith(uris.PREFIX) and procedure.endswith(f".{action}"):
            sent.append(procedure)
            if len(sent) == times:
                asyncio.get_running_loop().call_soon(running.cancel)
        return call(session, procedure, *arguments)

    async def run():
        async with Crowd(server.url, games=2, size=4):
            await asyncio.Future()

    monkeypatch.setattr(Session, "call", call_and_stop)
    running = asyncio.create_task(run())
    await asyncio.wait([running])
    assert running.cancelled()
    await all_ended(database)


async def test_bench_names_a_server_that_is_not_there(server):
    url = f"http://127.0.0.1:{free_port()}"
    done = await server.run("bench", "--url", url, check=False)
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith("hexzones: Cannot reach ws://127.0.0.1")
