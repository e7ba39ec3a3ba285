"""`hexzones league watch`: a live table in a terminal, and a line for each change elsewhere."""

from contextlib import aclosing

from rich.console import Console, Group
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.text import Text

from hexzones.cli.league import printing
from hexzones.client import Client
from hexzones.client.scoreboard import League, follow_league


async def watch_league(client: Client, number: int) -> League:
    """Returns once the league is finished."""
    league: League = await client.call("league.find", number=number)
    console, said = Console(), ""
    with Live(console=console, auto_refresh=False, transient=True) as live:
        async with aclosing(follow_league(client, league["id"])) as changes:
            while (league := await anext(changes))["status"] != "finished":
                line = printing.progress(league)
                if console.is_terminal:
                    bar = ProgressBar(league["total"] or 1, league["finished"], width=60)
                    screen = Group(Text(line), bar, Text(), printing.table(league))
                    live.update(screen, refresh=True)
                elif line != said:
                    print(said := line, flush=True)
    printing.print_table(league)
    return league
