"""What a move costs each of 1, 2 and 4 routers, from which docs/cluster.md sizes a cluster."""

import asyncio
import gc

from bench.stage import Meter, Stage, megabytes, own_server
from hexzones.load import Crowd

_LOADS = {"paced": (500, 5), "flat out": (200, 0)}
"""Games, and the seconds before each move. Under load, messages and writes go in batches."""
_SETTLE_SECONDS, _SECONDS = 3, 12


async def routers() -> None:
    """CPU µs for each move of the whole server: on one router, and on all workers together."""
    print("routers  load      moves/s  each router  workers  mongod  others  routers' MB  errors")
    for count in (1, 2, 4):
        async with own_server("--no-rate-limits", "--routers", str(count)) as stage:
            for load, (games, think) in _LOADS.items():
                async with Crowd(stage.url, games, think) as crowd:
                    print(f"{count:>7}  {load:<9}{await _measure(stage, crowd, count)}", flush=True)


async def _measure(stage: Stage, crowd: Crowd, count: int) -> str:
    gc.freeze()
    await asyncio.sleep(_SETTLE_SECONDS)
    meter = Meter(stage.processes)
    figures = await crowd.measure(_SECONDS)
    micros = {name: 1e6 * spent / figures["moves"] for name, spent in meter.seconds().items()}
    router, workers, mongod = (micros.pop(name) for name in ("router", "worker", "mongod"))
    return (
        f"{figures['movesPerSec']:>8,.0f}{router / count:>13,.0f}{workers:>9,.0f}{mongod:>8,.0f}"
        f"{sum(micros.values()):>8,.0f}{megabytes(stage.processes)['router']:>13}"
        f"{sum(figures['errors'].values()):>8}"
    )
