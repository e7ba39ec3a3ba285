import asyncio
import gc
import json
import sys
from typing import Annotated

import typer

from hexzones.cli.launcher.network import allow_many_connections
from hexzones.cli.options import DEFAULT_URL, AsJson, Url
from hexzones.load import Crowd, Figures

_BUSY_PERCENT = 90


def bench(
    url: Url = DEFAULT_URL,
    games: Annotated[int, typer.Option(min=1, max=20_000, help="Games at once.")] = 50,
    seconds: Annotated[float, typer.Option(min=0.1, max=86_400, help="How long to measure.")] = 10,
    think: Annotated[
        int, typer.Option(metavar="MS", min=0, max=600_000, help="The wait before each move.")
    ] = 0,
    warmup: Annotated[float, typer.Option(min=0, max=600, help="Seconds not measured.")] = 4,
    as_json: AsJson = False,
) -> None:
    """Load your own server with games of random Othello, and report how it copes."""
    import uvloop

    async def run() -> Figures:
        print(f"Seating {2 * games} guests at {url}", file=sys.stderr)
        async with Crowd(url, games, think / 1000) as crowd:
            gc.freeze()  # A long collection here would be counted as the server's delay.
            print(f"Playing for {warmup:g} s, then measuring for {seconds:g} s", file=sys.stderr)
            await asyncio.sleep(warmup)
            return await crowd.measure(seconds)

    allow_many_connections()
    figures = uvloop.run(run())
    print(json.dumps({"games": games, "thinkMs": think, **figures}) if as_json else _text(figures))
    if figures["errors"]:
        raise typer.Exit(1)


def _text(figures: Figures) -> str:
    errors = ", ".join(f"{count} {name}" for name, count in figures["errors"].items())
    delay = f"p50 {figures['p50Ms']} ms, p99 {figures['p99Ms']} ms" if figures["moves"] else "-"
    lines = [
        f"Moves a second    {figures['movesPerSec']:,.0f}",
        f"Move to opponent  {delay}",
        f"Moves             {figures['moves']:,}",
        f"Games finished    {figures['gamesFinished']:,}",
        f"Errors            {errors or 'none'}",
    ]
    if figures["generatorCpuPct"] > _BUSY_PERCENT:
        lines.append("This program used a whole core, so the server may be able to do more.")
    return "\n".join(lines)
