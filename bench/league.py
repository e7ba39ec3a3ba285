"""Times a round robin or a Swiss of random Othello bots, on a server of its own.

The bots run on the bot library, in this process, each with its own connection. The time is from
the league's start until its last result is in.
"""

import argparse
import asyncio
import random
import sys
from collections import Counter
from contextlib import AsyncExitStack
from time import perf_counter

import uvloop

from bench.stage import Meter, own_server, this_process
from hexzones.bot import Position
from hexzones.bot.online import Finished, play_league
from hexzones.client import Client
from hexzones.protocol import uris


def any_move(position: Position) -> str:
    return random.choice(position.legal)


async def measure(bots: int, rounds: int, format: str = "round_robin") -> None:
    async with own_server() as stage, AsyncExitStack() as stack:
        names = ["Organiser", *(f"Random {number + 1}" for number in range(bots))]
        organiser, *clients = [
            await stack.enter_async_context(await Client.guest(stage.url, name)) for name in names
        ]
        league = await organiser.call("league.create", kind="othello", rounds=rounds, format=format)
        for client in clients:
            await client.call(uris.league(league["id"], "join"), brief=True)
        ends: list[Finished] = []
        playing = asyncio.gather(
            *(play_league(client, league["id"], any_move, ends.append) for client in clients)
        )
        began, meter = perf_counter(), Meter(stage.processes + this_process())
        await organiser.call(uris.league(league["id"], "start"))
        final, *_ = await playing
        seconds, used, others = perf_counter() - began, meter.seconds(), meter.others_percent()

    games = [end.state for end in ends if end.seat == 0]
    reasons = Counter(end.result["reason"] for end in ends if end.seat == 0)
    points = sum(row["wins"] + row["draws"] / 2 for row in final["standings"])
    if not reasons["rules"] == points == final["total"]:
        sys.exit(f"Of {final['total']} games, not all were played out: {dict(reasons)}.")
    moves = sum(game["ply"] for game in games)
    print(
        f"{bots} bots, {len(games)} games, {moves} moves: {seconds:.1f} s "
        f"({moves / seconds:.0f} moves a second)"
    )
    spent = ", ".join(f"{name} {cpu:.1f}" for name, cpu in used.items() if cpu >= 0.1)
    print(f"Processor seconds: {spent}. Other programs took {others:.0f}% of a core.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=20, help="how many (20)")
    parser.add_argument("--rounds", type=int, default=2, help="games per pair, or Swiss rounds (2)")
    parser.add_argument("--format", choices=["round_robin", "swiss"], default="round_robin")
    args = parser.parse_args()
    uvloop.run(measure(args.bots, args.rounds, args.format))


if __name__ == "__main__":
    main()
