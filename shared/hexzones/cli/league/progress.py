"""How far `hexzones league run` is: a bar in a terminal, and a line now and then elsewhere."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from time import monotonic

from rich import progress

from hexzones.cli.league import printing
from hexzones.client import Client
from hexzones.client.scoreboard import League, follow_league

_LINE_SECONDS = 5


def progress_bar() -> progress.Progress:
    bar = progress.Progress(
        progress.BarColumn(30),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        progress.TextColumn("{task.description}", markup=False),
        refresh_per_second=2,
        speed_estimate_period=300,
        transient=True,
    )
    bar.disable = not bar.console.is_terminal
    return bar


def _expected(league: League) -> int:
    """A Swiss's later rounds have about as many games as those so far."""
    if league["format"] == "swiss" and league["round"]:
        return league["total"] * league["totalRounds"] // league["round"]
    return league["total"]


@asynccontextmanager
async def show_progress(client: Client, league_id: str) -> AsyncIterator[None]:
    async def show() -> None:
        said_at = -float(_LINE_SECONDS)
        with progress_bar() as bar:
            task = None
            async with aclosing(follow_league(client, league_id)) as changes:
                async for league in changes:
                    done, best = league["finished"], league["standings"][0]
                    if task is None:  # Games of an earlier run must not count towards the speed.
                        task = bar.add_task("", total=league["total"], completed=done)
                    leader = f"Leader: {best['user']['username']}" if best["points"] else ""
                    bar.update(task, total=_expected(league), completed=done, description=leader)
                    is_due = monotonic() - said_at >= _LINE_SECONDS
                    if bar.disable and is_due and league["status"] == "running":
                        said_at = monotonic()
                        print(printing.progress(league), flush=True)

    showing = asyncio.create_task(show())
    try:
        yield
    finally:
        showing.cancel()
        await asyncio.gather(showing, return_exceptions=True)
