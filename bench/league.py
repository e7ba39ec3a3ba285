"""Times a double round robin of random Othello bots, on a server of its own on loopback.

The bots run on the bot library, each with its own connection, all in this process.
"""

import argparse
import asyncio
import random
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path

import psutil

from hexzones.bot import Position
from hexzones.bot.online import Finished, play_league
from hexzones.client import Client
from hexzones.protocol import uris
from tests.rig.server import Server

_PARTS = ("router", "worker", "mongod", "dispatcher", "league")


def random_bot(position: Position) -> str:
    return random.choice(position.legal)


def cpu_seconds(server: Server) -> Counter[str]:
    used = Counter({"bots": time.process_time()})
    for name in _PARTS:
        used[name] = sum(sum(psutil.Process(pid).cpu_times()[:2]) for pid in server.pids(name))
    return used


async def measure(server: Server, bots: int) -> None:
    plies: dict[str, int] = {}

    def note(game: Finished) -> None:
        assert game.state["result"]["reason"] == "rules", game
        plies[game.state["id"]] = game.state["ply"]

    async with AsyncExitStack() as stack:
        organiser, *entrants = [
            await stack.enter_async_context(await Client.guest(server.url, f"Bot {number}"))
            for number in range(bots + 1)
        ]
        league_id = (await organiser.call("league.create", kind="othello", rounds=2))["id"]
        for entrant in entrants:
            await entrant.call(uris.league(league_id, "join"))
        playing = asyncio.gather(*(play_league(e, league_id, random_bot, note) for e in entrants))
        before, began = cpu_seconds(server), time.monotonic()
        await organiser.call(uris.league(league_id, "start"))
        league = (await playing)[0]
        seconds, used = time.monotonic() - began, cpu_seconds(server) - before
    assert len(plies) == league["total"], "some games were forfeited"
    print(f"{bots} bots, {len(plies)} games, {sum(plies.values())} moves: {seconds:.1f} s")
    print("CPU seconds: " + ", ".join(f"{name} {cpu:.1f}" for name, cpu in used.most_common()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=20)
    bots = parser.parse_args().bots
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder))
        try:
            asyncio.run(measure(server.start(), bots))
        finally:
            server.stop()


if __name__ == "__main__":
    main()
