import asyncio
import logging
import random
import shutil
import sys
import tempfile
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from bench.chaos import trial
from bench.chaos.faults import ON_A_REPLICA_SET, ON_ONE_MONGOD, schedule
from bench.chaos.report import Strike
from hexzones.service.errors import StartError


def main(
    faults: Annotated[int, typer.Option(min=1)] = 100,
    games: Annotated[int, typer.Option(min=1, help="At least this many.")] = 200,
    at_once: Annotated[int, typer.Option(min=2, help="Games being played at any time.")] = 40,
    seed: Annotated[int, typer.Option(help="Picks the faults, the pauses and the moves.")] = 1,
    replica_set: Annotated[
        bool, typer.Option("--replica-set", help="Run on three mongods, and strike the primary.")
    ] = False,
) -> None:
    """Play games on a server of its own while breaking it, then audit every move."""
    logging.disable(logging.WARNING)  # The clients' complaints about each fault.
    rng, numbers = random.Random(seed), count(1)
    planned = schedule(ON_A_REPLICA_SET if replica_set else ON_ONE_MONGOD, faults, rng)
    folder = Path(tempfile.mkdtemp(prefix="hexzones-chaos-"))

    def show(strike: Strike) -> None:
        line = f"{next(numbers):>4}/{faults}  {strike.fault!s:<20}{strike.recovery_seconds:6.2f} s"
        print(line, flush=True)

    try:
        report = asyncio.run(
            trial.run(folder, planned, rng, games=games, at_once=at_once, on_strike=show)
        )
    except StartError as error:
        sys.exit(str(error))
    print(f"\n{report}")
    failures = report.damage() + report.missed_targets()
    if len(report.strikes) < faults:
        failures.append(f"The run stalled at fault {len(report.strikes) + 1}.")
    if failures:
        sys.exit("\n".join(["", *failures, f"The data and the logs are in {folder}."]))
    shutil.rmtree(folder)


app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.command()(main)
app()
