"""`hexzones league run`: its flags."""

import asyncio
import sys
from pathlib import Path
from typing import Annotated

import typer

from hexzones.cli.league import terms
from hexzones.cli.league.calling import Account, password_of
from hexzones.cli.options import AsJson
from hexzones.protocol import limits
from hexzones.service.errors import StartError

_STOPPED = 130


def run(
    folder: Annotated[
        Path,
        typer.Argument(
            help="A file, folder or zip for each entrant, or a course site's download.",
            show_default=False,
        ),
    ],
    kind: terms.Kind,
    out: Annotated[Path, typer.Option(metavar="DIR", help="For the table, records and logs.")],
    memory: Annotated[
        int, typer.Option(metavar="MB", min=64, max=2**20, help="For each bot.")
    ] = 512,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Games at once.", show_default="one for each core"),
    ] = None,
    no_sandbox: Annotated[
        bool, typer.Option("--no-sandbox", help="Run the submissions as you, with no limits.")
    ] = False,
    name: terms.Name = "",
    number: terms.Number = None,
    rounds: terms.Rounds = None,
    clock: terms.Clock = "30",
    openings: terms.Openings = 0,
    away: Annotated[
        float,
        typer.Option(
            metavar="SECONDS",
            help="How long the server at --url waits for a run that was stopped.",
            show_default="30 days",
        ),
    ] = limits.CLOCK_SECONDS,
    options: terms.Options = "{}",
    url: Annotated[
        str | None,
        typer.Option(envvar="HEXZONES_URL", help="A running server.", show_default="its own"),
    ] = None,
    account: Account = None,
    as_json: AsJson = False,
    format: terms.Format = "round_robin",
    minutes: terms.Minutes = None,
) -> None:
    """Build a folder of submissions, play their league in sandboxes, and write a marks sheet."""
    from hexzones.cli.league.running import LeagueRun

    league_run = LeagueRun(
        terms=terms.from_flags(
            kind, name, number, rounds, clock, openings, away, options, format, minutes
        ),
        memory=None if no_sandbox else memory,
        jobs=jobs,
        url=url,
        account=account if url else None,
        password=password_of(account if url else None),
        as_json=as_json,
    )
    try:
        asyncio.run(league_run.run(folder.resolve(), out.resolve()))
    except (KeyboardInterrupt, asyncio.CancelledError):
        print("Stopped. Run the same command to go on.", file=sys.stderr)
        raise typer.Exit(_STOPPED) from None
    except OSError as error:
        raise StartError(f"Cannot write to {error.filename or out}: {error.strerror}.") from None
