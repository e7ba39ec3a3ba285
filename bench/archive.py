"""Times the lobby's and the history's queries as the number of stored games grows.

One game of tic-tac-toe is really played. Its room, its document and its events are then copied
under new ids, among 1,000 users; every hundredth copy keeps the real players.
"""

import random
import statistics
import time
from collections.abc import Awaitable, Callable, Mapping
from datetime import timedelta
from uuid import uuid4

from bench.stage import own_server
from hexzones.client import Client
from hexzones.protocol import uris
from hexzones.service.store import Database

_SIZES = (10_000, 100_000)
_CALLS = 200
_AT_ONCE = 1000


async def queries() -> None:
    async with (
        own_server("--no-rate-limits") as stage,
        await Client.guest(stage.url, "First") as first,
        await Client.guest(stage.url, "Second") as second,
    ):
        played, database = await _fill_lobby(first, second), stage.open_database()
        stored: list[str] = []
        calls: Mapping[str, Callable[[], Awaitable[object]]] = {
            "lobby.list": lambda: first.call("lobby.list"),
            "lobby.list started": lambda: first.call("lobby.list", status="started"),
            "lobby.mine": lambda: first.call("lobby.mine"),
            "games.of": lambda: first.call("games.of", first.id),
            "history": lambda: first.call(uris.game(random.choice(stored), "history")),
        }
        for size in _SIZES:
            while len(stored) < size:
                stored += await _copy(database, played, len(stored))
            times = [f"{name} {await _median_ms(call):.2f}" for name, call in calls.items()]
            print(f"{size:,} stored games, median ms: {', '.join(times)}", flush=True)
        await database.client.close()


async def _fill_lobby(first: Client, second: Client) -> str:
    """Opens 20 rooms, starts 20 games and plays one more to its end, whose id it returns."""
    for _ in range(20):
        await first.call("lobby.create", kind="tictactoe")
    for _ in range(21):
        room = await first.call("lobby.create", kind="tictactoe")
        await second.call("lobby.join", room["id"])
    for ply, move in enumerate(["a1", "a2", "b1", "b2", "c1"]):
        await (first, second)[ply % 2].call(uris.game(room["id"], "play"), move, ply)
    while (await first.call("lobby.get", room["id"]))["status"] != "over":
        pass
    return room["id"]


async def _copy(database: Database, played: str, before: int) -> list[str]:
    ids = [str(uuid4()) for _ in range(_AT_ONCE)]
    (game,) = await database["games"].find({"_id": played}).to_list()
    (room,) = await database["rooms"].find({"_id": played}).to_list()
    events = await database["events"].find({"_id": {"$regex": f"^{played}:"}}).to_list()
    games, rooms = [], []
    for number, game_id in enumerate(ids, before):
        players, earlier = game["players"], timedelta(minutes=number + 1)
        if number % 100:
            players = [p | {"id": f"user{(number + n) % 1000}"} for n, p in enumerate(players)]
        fields = {"_id": game_id, "players": players, "createdAt": game["createdAt"] - earlier}
        listed = [player["id"] for player in players]
        games.append(game | fields | {"listedFor": listed, "endedAt": game["endedAt"] - earlier})
        rooms.append(room | fields)
    await database["games"].insert_many(games)
    await database["rooms"].insert_many(rooms)
    await database["events"].insert_many(
        event | {"_id": event["_id"].replace(played, new)} for new in ids for event in events
    )
    return ids


async def _median_ms(call: Callable[[], Awaitable[object]]) -> float:
    times = []
    for _ in range(_CALLS):
        began = time.perf_counter()
        await call()
        times.append(1000 * (time.perf_counter() - began))
    return statistics.median(times)
