"""What a move costs each of 1, 2 and 4 routers, from which docs/cluster.md sizes a cluster."""

import asyncio
import gc
import os
from unittest.mock import patch

from bench.stage import Meter, Stage, megabytes, own_server
from hexzones.cli.launcher.network import free_port
from hexzones.load import Crowd

_LOADS = {"paced": (400, 5), "flat out": (100, 0)}
"""Games, and the seconds before each move. Under load, messages and writes go in batches."""
_SETTLE_SECONDS, _SECONDS = 2, 10


async def routers() -> None:
    """CPU µs for each move of the whole server: on one router, and on all workers together."""
    print("routers  load      moves/s  each router  workers  mongod  others  routers' MB  errors")
    for count in (1, 2, 4):
        async with own_server("--no-rate-limits", "--routers", str(count)) as stage:
            for load, (games, think) in _LOADS.items():
                async with Crowd(stage.url, games, think) as crowd:
                    print(f"{count:>7}  {load:<9}{await _row(stage, crowd, count)}", flush=True)
    await _bystander()


async def _row(stage: Stage, crowd: Crowd, count: int) -> str:
    await _settle()
    meter = Meter(stage.processes)
    figures = await crowd.measure(_SECONDS)
    micros = {name: 1e6 * spent / figures["moves"] for name, spent in meter.seconds().items()}
    router, workers, mongod = (micros.pop(name) for name in ("router", "worker", "mongod"))
    return (
        f"{figures['movesPerSec']:>8,.0f}{router / count:>13,.0f}{workers:>9,.0f}{mongod:>8,.0f}"
        f"{sum(micros.values()):>8,.0f}{megabytes(stage.processes)['router']:>13}"
        f"{sum(figures['errors'].values()):>8}"
    )


async def _bystander() -> None:
    """A second router on a port that no player uses. More routers do not lessen what it spends."""
    with patch.dict(os.environ, HEXZONES_ROUTER_PORTS=str(free_port())):
        async with (
            own_server("--no-rate-limits", "--routers", "2") as stage,
            Crowd(stage.url, *_LOADS["flat out"]) as crowd,
        ):
            await _settle()
            meter = Meter([(str(p.pid), p) for name, p in stage.processes if name == "router"])
            moves = (await crowd.measure(_SECONDS))["moves"]
            micros = 1e6 * min(meter.seconds().values()) / moves
    print(f"A router with no players, flat out: {micros:.0f} µs a move")


async def _settle() -> None:
    gc.freeze()
    await asyncio.sleep(_SETTLE_SECONDS)
