"""What a server of its own does with many games, many logins, many watchers and a long life."""

import argparse
import asyncio
import gc
import statistics
import time
from collections import defaultdict
from contextlib import AsyncExitStack, suppress

import aiohttp
import uvloop

from bench.archive import queries
from bench.overload import computers, reading, resting
from bench.routers import routers
from bench.stage import Meter, Stage, megabytes, own_server
from hexzones.cli.launcher.network import allow_many_connections
from hexzones.client import Client
from hexzones.load import Crowd, Figures
from hexzones.protocol import uris
from hexzones.protocol.messages.games import Moment, Update

_PASSWORD = "a password for the benchmark"
_SETTLING_SECONDS = 3


async def startup() -> None:
    """Three starts of each layout from an empty folder, and a SIGKILL of the router after each."""
    for flags in ((), ("--small",)):
        ready, back = [], []
        for _ in range(3):
            async with own_server(*flags) as stage:
                ready.append(f"{stage.ready_seconds:.1f}")
                cpu = sum(sum(process.cpu_times()[:2]) for _, process in stage.processes)
                await asyncio.sleep(_SETTLING_SECONDS)
                sizes = megabytes(stage.processes)
                back.append(f"{await _router_outage(stage):.1f}")
        parts = ", ".join(f"{name} {size}" for name, size in sizes.items())
        print(
            f"{' '.join(('serve', *flags))}: ready after {', '.join(ready)} s, "
            f"and {cpu:.1f} s of CPU; idle in {sum(sizes.values()):,} MB ({parts}); "
            f"a killed router is back after {', '.join(back)} s",
            flush=True,
        )


async def _router_outage(stage: Stage) -> float:
    """Seconds from killing the router until every service answers through a new one."""
    router = dict(reversed(stage.processes))["router"]
    began = time.perf_counter()
    router.kill()
    async with asyncio.timeout(90), aiohttp.ClientSession() as http:
        while True:
            await asyncio.sleep(0.05)
            with suppress(aiohttp.ClientError):
                async with http.get(f"{stage.url}/healthz") as response:
                    if response.ok:
                        return time.perf_counter() - began


async def capacity() -> None:
    """A move every 5 s in each game. No game ends in the minute that is measured."""
    for games in (200, 2000):
        async with own_server("--no-rate-limits") as stage, Crowd(stage.url, games, 5) as crowd:
            gc.freeze()
            await asyncio.sleep(10)
            meter = Meter(stage.processes)
            figures = await crowd.measure(60)
            micros = {name: 1e6 * s / figures["moves"] for name, s in meter.seconds().items()}
            costs = ", ".join(
                f"{name} {micros[name]:.0f}" for name in ("router", "worker", "mongod")
            )
            print(
                f"{games:,} games: {_summary(figures)}; CPU {sum(micros.values()):,.0f} µs/move "
                f"({costs}); {sum(megabytes(stage.processes).values()):,} MB",
                flush=True,
            )


async def logins() -> None:
    """100 accounts log in at once, while 200 games make a move a second each."""
    async with own_server("--no-rate-limits") as stage:
        names = [f"pupil{number}" for number in range(100)]
        for client in await asyncio.gather(
            *(Client.sign_up(stage.url, n, _PASSWORD) for n in names)
        ):
            await client.close()
        async with Crowd(stage.url, 200, 1) as crowd:
            gc.freeze()
            await asyncio.sleep(2)
            print(f"Before the logins: {_summary(await crowd.measure(5))}")
            await crowd.measure(0.001)
            clients = await asyncio.gather(*(Client.login(stage.url, n, _PASSWORD) for n in names))
            figures = crowd.tally.figures()
            print(f"During 100 logins, which took {figures['seconds']} s: {_summary(figures)}")
            await asyncio.gather(*(client.close() for client in clients))


async def watchers() -> None:
    """From sending a move until the last of 500 watchers has it, over one game of Othello."""
    async with own_server("--no-rate-limits") as stage, AsyncExitStack() as stack:
        everybody = [
            await stack.enter_async_context(await Client.guest(stage.url, "Bench"))
            for _ in range(502)
        ]
        room = await everybody[0].call("lobby.create", kind="othello")
        await everybody[1].call("lobby.join", room["id"])
        heard: defaultdict[int, list[float]] = defaultdict(list)

        def hear(update: Update) -> None:
            heard[update["seq"]].append(time.perf_counter())

        for watcher in everybody[2:]:
            await watcher.subscribe(uris.game(room["id"], "update"), hear)
        game: Moment = await everybody[0].call(uris.game(room["id"], "state"))
        delays = []
        while game["turn"] is not None:
            sent, move = time.perf_counter(), (game["legal"][0], game["ply"])
            game = await everybody[game["turn"]].call(uris.game(room["id"], "play"), *move)
            while len(heard[game["seq"]]) < 500:
                await asyncio.sleep(0.05)
            delays.append(1000 * (heard[game["seq"]][-1] - sent))
        print(
            f"The last of 500 watchers, over {len(delays)} moves: "
            f"median {statistics.median(delays):.0f} ms, longest {max(delays):.0f} ms"
        )


async def endurance() -> None:
    """Memory over 20,000 games of 4 x 4 Othello, 100 at a time, each on new connections."""
    async with own_server("--no-rate-limits") as stage, Crowd(stage.url, 100, size=4) as crowd:
        finished = 0
        for mark in range(2500, 20_001, 2500):
            while finished < mark:
                figures = await crowd.measure(1)
                finished += figures["gamesFinished"]
                if figures["errors"]:
                    raise SystemExit(f"The run failed: {figures}")
            sizes = megabytes(stage.processes)
            parts = ", ".join(f"{name} {size}" for name, size in sizes.items())
            print(f"After {mark:,} games: {sum(sizes.values()):,} MB ({parts})", flush=True)


def _summary(figures: Figures) -> str:
    return (
        f"{figures['movesPerSec']:,.0f} moves/s, p50 {figures['p50Ms']} ms, "
        f"p99 {figures['p99Ms']} ms, {sum(figures['errors'].values())} errors"
    )


def main() -> None:
    every = startup, capacity, logins, watchers, queries, endurance, resting, reading, computers
    parts = {part.__name__: part for part in (*every, routers)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(parts)} (all)")
    chosen = parser.parse_args().parts or list(parts)
    if unknown := [name for name in chosen if name not in parts]:
        parser.error(f"there is no part {unknown[0]!r}")
    allow_many_connections()
    for name in chosen:
        uvloop.run(parts[name]())


if __name__ == "__main__":
    main()
