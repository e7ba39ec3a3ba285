import asyncio
import logging
import math
import random
import shutil
import sys
import tempfile
import time
from contextlib import redirect_stdout
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from bench.chaos import trial
from bench.chaos.faults import FULL_DISK, SHARES, Layout, rolling_restart, schedule
from bench.chaos.machine import with_own_mounts
from bench.chaos.report import Strike
from hexzones.service.errors import StartError


def main(
    faults: Annotated[int, typer.Option(min=0, help="Besides the rolling restart.")] = 100,
    games: Annotated[int, typer.Option(min=1, help="At least this many.")] = 50,
    at_once: Annotated[int, typer.Option(min=2, help="Games being played at any time.")] = 16,
    seed: Annotated[int, typer.Option(help="Picks the faults, the pauses and the moves.")] = 1,
    replica_set: Annotated[
        bool, typer.Option("--replica-set", help="Short for --layout replica-set.")
    ] = False,
    layout: Layout = Layout.DEFAULT,
    only: Annotated[
        str, typer.Option(help="Only faults with this in their name, and no rolling restart.")
    ] = "",
    timed: Annotated[
        bool, typer.Option(help="Fail on slow recovery too. Not for runs that share the machine.")
    ] = True,
    minutes: Annotated[float, typer.Option(help="Inject no fault after this long.")] = math.inf,
) -> None:
    """Play games on a server of its own while breaking it, then audit every move."""
    logging.disable(logging.WARNING)  # The clients' complaints about each fault.
    layout = Layout.REPLICA_SET if replica_set else layout
    shares = {fault: share for fault, share in SHARES[layout].items() if only in str(fault)}
    if FULL_DISK in shares and not with_own_mounts():
        print("No disk will be made full: that needs Linux's user namespaces.")
        del shares[FULL_DISK]
    if not shares:
        sys.exit(f"This layout's faults are: {', '.join(map(str, SHARES[layout]))}.")
    rng, numbers, began = random.Random(seed), count(1), time.monotonic()
    planned = ([] if only else rolling_restart(layout)) + schedule(shares, faults, rng)
    folder = Path(tempfile.mkdtemp(prefix="hexzones-chaos-"))

    def show(strike: Strike) -> None:
        line = f"{next(numbers):>4}/{len(planned)}  {time.strftime('%X')}  {strike.fault!s:<26}"
        print(f"{line}{strike.recovery_seconds:6.2f} s", file=sys.__stdout__, flush=True)

    run = trial.run(
        folder,
        planned,
        rng,
        games=games,
        at_once=at_once,
        on_strike=show,
        layout=layout,
        seconds=60 * minutes,
    )
    try:
        with (folder / "restarts.log").open("w") as restarts, redirect_stdout(restarts):
            report = asyncio.run(run)
    except StartError as error:
        sys.exit(str(error))
    print(f"\n{report}\n\nThe run took {time.monotonic() - began:.0f} s.")
    failures = report.damage() + (report.missed_targets() if timed else [])
    if failures:
        sys.exit("\n".join(["", *failures, f"The data and the logs are in {folder}."]))
    shutil.rmtree(folder)


app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.command()(main)
app()
