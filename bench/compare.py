"""Hexzones, boardgame.io and Colyseus under the same load of random Othello, one after another.

Each gets a new mongod and the same closed loop: a player answers at once, and every game is played
on two new connections. A figure is that of the run with the median rate.
"""

import argparse
import asyncio
import gc
import json
import os
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import psutil
import uvloop

from bench.stage import Meter, Processes, line_with, megabytes, own_server, running, this_process
from hexzones.cli.launcher.mongod import find_mongod, private_mongod
from hexzones.cli.launcher.network import allow_many_connections, free_port
from hexzones.load import Crowd

PEERS = Path(__file__).with_name("peers")
TITLES = {"hexzones": "Hexzones", "boardgameio": "boardgame.io", "colyseus": "Colyseus"}
WARMUP_SECONDS = 4
_BUSY_PERCENT = 10


class Run(NamedTuple):
    figures: Mapping[str, Any]
    micros: Mapping[str, float]
    """Processor time per move, by process."""
    megabytes: int
    others_percent: float

    @classmethod
    def taken(cls, figures: Mapping[str, Any], meter: Meter, server: Processes) -> "Run":
        if figures["errors"] or not figures["moves"]:
            raise SystemExit(f"The run failed: {figures}")
        micros = {name: 1e6 * used / figures["moves"] for name, used in meter.seconds().items()}
        return cls(figures, micros, sum(megabytes(server).values()), meter.others_percent())

    @property
    def rate(self) -> float:
        return float(self.figures["movesPerSec"])


async def run_ours(games: int, seconds: float) -> Run:
    async with own_server("--no-rate-limits") as stage, Crowd(stage.url, games) as crowd:
        gc.freeze()
        await asyncio.sleep(WARMUP_SECONDS)
        meter = Meter(stage.processes + this_process())
        return Run.taken(await crowd.measure(seconds), meter, stage.processes)


async def run_peer(peer: str, games: int, seconds: float) -> Run:
    with tempfile.TemporaryDirectory(prefix="hexzones-peer-") as folder:
        command, mongo = private_mongod(await find_mongod(), Path(folder, "data"), Path(folder))
        port = free_port()
        async with running(*command) as mongod:
            await line_with(mongod, "startup complete")
            assert mongod.stdout is not None
            log = asyncio.create_task(mongod.stdout.read())  # A full pipe would stop it.
            try:
                return await _load_peer(peer, port, mongo, mongod.pid, games, seconds)
            finally:
                log.cancel()
                await asyncio.wait([log])


async def _load_peer(
    peer: str, port: int, mongo: str, mongod: int, games: int, seconds: float
) -> Run:
    load = PEERS / "load.mjs", peer, f"http://127.0.0.1:{port}", games, WARMUP_SECONDS, seconds
    async with running("node", PEERS / "serve.mjs", peer, port, mongo) as server:
        await line_with(server, "ready")
        processes = [("server", psutil.Process(server.pid)), ("mongod", psutil.Process(mongod))]
        async with running("node", *load) as generator:
            await line_with(generator, "measuring")
            meter = Meter([*processes, ("generator", psutil.Process(generator.pid))])
            figures = json.loads(await line_with(generator, "moves", seconds + 30))
            return Run.taken(figures, meter, processes)


def row(games: int, server: str, runs: list[Run]) -> str:
    run = runs[len(runs) // 2]
    named = [name for name in ("router", "worker", "server", "mongod") if name in run.micros]
    rest = sum(run.micros.values()) - sum(run.micros[name] for name in (*named, "generator"))
    costs = [f"{name} {run.micros[name]:,.0f}" for name in named]
    cells = (
        games,
        TITLES[server],
        f"{run.rate:,.0f} ({runs[0].rate:,.0f} to {runs[-1].rate:,.0f})",
        f"{run.figures['p50Ms']:.1f}",
        f"{run.figures['p99Ms']:.1f}",
        ", ".join(costs + [f"others {rest:.0f}"] * (server == "hexzones")),
        f"{run.micros['generator']:,.0f}",
        f"{run.megabytes:,}",
    )
    busy = " The machine was busy: run again." * (run.others_percent > _BUSY_PERCENT)
    return f"| {' | '.join(map(str, cells))} |{busy}"


async def compare(sizes: list[int], seconds: float, repeats: int) -> None:
    print("| Games | Server | Moves/s (range) | p50 ms | p99 ms | CPU µs/move | Generator | MB |")
    print("| --: | --- | --: | --: | --: | --- | --: | --: |", flush=True)
    ratios = []
    for games in sizes:
        runs: dict[str, list[Run]] = {server: [] for server in TITLES}
        for _ in range(repeats):
            runs["hexzones"].append(await run_ours(games, seconds))
            for peer in ("boardgameio", "colyseus"):
                runs[peer].append(await run_peer(peer, games, seconds))
        for server, found in runs.items():
            found.sort(key=lambda run: run.rate)
            print(row(games, server, found), flush=True)
        ours, boardgameio, colyseus = (found[repeats // 2] for found in runs.values())
        ratios.append(
            f"{games:>4} games: {ours.rate / boardgameio.rate:.2f} x boardgame.io's rate, "
            f"{ours.rate / colyseus.rate:.2f} x Colyseus's; "
            f"p50 {ours.figures['p50Ms'] / boardgameio.figures['p50Ms']:.2f} x boardgame.io's; "
            f"worker CPU {ours.micros['worker'] / ours.micros['router']:.2f} x the router's"
        )
    print("", *ratios, "Hexzones waits for MongoDB's journal; the others do not.", sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="+", default=[1, 50, 500])
    parser.add_argument("--seconds", type=float, default=20, help="measured in each run (20)")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each (3)")
    args = parser.parse_args()
    os.environ["NODE_ENV"] = "production"
    allow_many_connections()
    uvloop.run(compare(args.games, args.seconds, args.repeats))


if __name__ == "__main__":
    main()
