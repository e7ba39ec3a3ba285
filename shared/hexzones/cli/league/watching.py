"""`hexzones league watch`: a live table in a terminal, and a line for each change elsewhere."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from rich.console import Console, Group
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.text import Text

from hexzones.cli.league import printing
from hexzones.cli.league.printing import League
from hexzones.client import Client
from hexzones.protocol import uris
from hexzones.protocol.errors import Unavailable

_QUIET_SECONDS = 5
"""After this long with no event, one may have been lost."""


async def watch_league(client: Client, number: int) -> League:
    found: League = await client.call("league.find", number=number)
    league, console, said = found, Console(), ""
    with Live(console=console, auto_refresh=False, transient=True) as live:
        async for league in _changes(client, found):
            line = printing.progress(league)
            if console.is_terminal:
                bar = ProgressBar(league["total"] or 1, league["finished"], width=60)
                live.update(Group(Text(line), bar, Text(), printing.table(league)), refresh=True)
            elif line != said and league["status"] != "finished":
                print(said := line, flush=True)
    printing.print_table(league)
    return league


async def _changes(client: Client, league: League) -> AsyncIterator[League]:
    """Ends with the finished league."""
    events: asyncio.Queue[League] = asyncio.Queue()
    await client.subscribe(uris.league(league["id"], "update"), events.put_nowait)
    yield league
    while league["status"] != "finished":
        with suppress(Unavailable):
            try:
                heard = await asyncio.wait_for(events.get(), _QUIET_SECONDS)
            except TimeoutError:
                heard = await client.call_once(uris.league(league["id"], "state"))
            if heard["version"] >= league["version"]:
                league = heard
                yield league
