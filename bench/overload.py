"""What heavy use by some does to the others."""

import asyncio
import random
import tempfile
import time
from collections import Counter
from uuid import uuid4

from bench.stage import Meter, own_server
from hexzones.client import Client, Follower
from hexzones.protocol import uris
from hexzones.protocol.messages.games import Moment
from hexzones.service.store import Database

_RESTING = 20_000
_LONG_GAME = {"rows": 20, "columns": 20, "maxMoves": 200}


async def resting() -> None:
    """A restart with many games against the computer, whose player has left."""
    with tempfile.TemporaryDirectory(prefix="hexzones-bench-") as data:
        async with own_server(data=data) as stage:
            async with await Client.guest(stage.url, "Gone") as gone:
                room = await gone.call("lobby.create", kind="connect4", computer="hard")
            database = stage.open_database()
            await _copy(database, room["id"], _RESTING)
            await database.client.close()
        async with own_server(data=data) as again:
            began, meter = time.perf_counter(), Meter(again.processes)
            async with await Client.guest(again.url, "New") as new:
                room = await new.call("lobby.create", kind="tictactoe", computer="easy", seat=1)
                await (await new.follow(room["id"])).until(lambda state: state["ply"])
            seconds = time.perf_counter() - began
            await asyncio.sleep(60 - seconds)
            print(
                f"With {_RESTING:,} resting games: ready in {again.ready_seconds:.1f} s, and the "
                f"computer had moved in a new game {seconds:.1f} s later. The first minute took "
                f"{sum(meter.seconds().values()):.1f} s of CPU"
            )


async def reading() -> None:
    """One watcher keeps 190 pages of a large game's history in flight, on a single worker."""
    async with (
        own_server("--workers=1", "--no-rate-limits") as stage,
        await Client.guest(stage.url, "First") as first,
        await Client.guest(stage.url, "Second") as second,
        await Client.guest(stage.url, "Watcher") as watcher,
    ):
        room = await first.call("lobby.create", kind="hexammon", options=_LONG_GAME)
        await second.call("lobby.join", room["id"])
        game: Moment = await first.call(uris.game(room["id"], "state"))
        while game["ply"] < 600 and game["turn"] is not None:
            move = random.choice(game["legal"]), game["ply"]
            game = await (first, second)[game["turn"]].call(uris.game(room["id"], "play"), *move)
        other = await first.call("lobby.create", kind="othello", computer="easy")
        until, pages, delays = time.perf_counter() + 20, 0, []

        async def read() -> None:
            nonlocal pages
            while time.perf_counter() < until:
                await watcher.call(uris.game(room["id"], "history"), 449, True)
                pages += 1

        readers = [asyncio.create_task(read()) for _ in range(190)]
        while (began := time.perf_counter()) < until:
            await first.call(uris.game(other["id"], "state"))
            delays.append(1000 * (time.perf_counter() - began))
            await asyncio.sleep(0.05)
        for reader in readers:
            reader.cancel()
        delays.sort()
        print(
            f"Beside {pages} pages of a game of {game['ply']} moves, another game's state took "
            f"{delays[len(delays) // 2]:.0f} ms, and at worst {delays[-1]:.0f} ms"
        )


async def computers() -> None:
    """100 games against `hard` at once, with 20 s for each side."""

    async def play(game: Follower) -> str:
        async for state in game.turns():
            await game.play_if_current(random.choice(state["legal"]), state["ply"])
        result = await game.result()
        return f"{({0: 'lost', 1: 'won', None: 'drew'})[result['winner']]} by {result['reason']}"

    async with (
        own_server("--no-rate-limits") as stage,
        await Client.guest(stage.url, "Random") as client,
    ):
        terms = {"kind": "othello", "computer": "hard", "clock": {"initial": 20}}
        rooms = [await client.call("lobby.create", **terms) for _ in range(100)]
        games = [await client.follow(room["id"]) for room in rooms]
        endings = Counter(await asyncio.gather(*map(play, games)))
        left = [clock[1] / 1000 for game in games if (clock := game.state["clock"])]
        print(f"The computer {dict(endings)}, with {min(left):.1f} to {max(left):.1f} s left")


async def _copy(database: Database, game_id: str, count: int) -> None:
    ids = [str(uuid4()) for _ in range(count)]
    for name in ("rooms", "games", "events"):
        originals = await database[name].find({"_id": {"$regex": f"^{game_id}"}}).to_list()
        await database[name].insert_many(
            each | {"_id": each["_id"].replace(game_id, new)} for new in ids for each in originals
        )
