"""Times a round robin of random Othello bots, on a server of its own.

The bots run on the bot library, in this process, each with its own connection. The time is from
the league's start until its last result is in.
"""

import argparse
import asyncio
import random
import sys
import tempfile
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from time import perf_counter

import uvloop

from hexzones.bot import Position
from hexzones.bot.online import Finished, play_league
from hexzones.cli.launcher.network import free_port
from hexzones.client import Client
from hexzones.protocol import uris


@asynccontextmanager
async def own_server() -> AsyncIterator[str]:
    with tempfile.TemporaryDirectory(prefix="hexzones-league-") as data:
        port = free_port()
        flags = {
            "--host": "127.0.0.1",
            "--port": port,
            "--gateway-port": free_port(),
            "--data": data,
        }
        server = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "hexzones", "serve"),
            *(f"{flag}={value}" for flag, value in flags.items()),
            stdout=asyncio.subprocess.PIPE,
        )
        try:
            while b"is ready" not in (line := await server.stdout.readline()):
                if not line:
                    sys.exit("The server did not start.")
            yield f"http://127.0.0.1:{port}"
        finally:
            if server.returncode is None:
                server.terminate()
            await server.wait()


def any_move(position: Position) -> str:
    return random.choice(position.legal)


async def measure(bots: int, rounds: int) -> None:
    async with own_server() as url, AsyncExitStack() as stack:
        names = ["Organiser", *(f"Random {number + 1}" for number in range(bots))]
        organiser, *clients = [
            await stack.enter_async_context(await Client.guest(url, name)) for name in names
        ]
        league = await organiser.call("league.create", kind="othello", rounds=rounds)
        for client in clients:
            await client.call(uris.league(league["id"], "join"))
        ends: list[Finished] = []
        playing = asyncio.gather(
            *(play_league(client, league["id"], any_move, ends.append) for client in clients)
        )
        began = perf_counter()
        await organiser.call(uris.league(league["id"], "start"))
        final, *_ = await playing
        seconds = perf_counter() - began

    games = [end.state for end in ends if end.seat == 0]
    reasons = Counter(game["result"]["reason"] for game in games)
    points = sum(row["points"] for row in final["standings"])
    if not reasons["rules"] == points == final["total"]:
        sys.exit(f"Of {final['total']} games, not all were played out: {dict(reasons)}.")
    moves = sum(game["ply"] for game in games)
    print(
        f"{bots} bots, {len(games)} games, {moves} moves: {seconds:.1f} s "
        f"({moves / seconds:.0f} moves a second)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=20, help="how many (20)")
    parser.add_argument("--rounds", type=int, default=2, help="games per pair (2)")
    args = parser.parse_args()
    uvloop.run(measure(args.bots, args.rounds))


if __name__ == "__main__":
    main()
