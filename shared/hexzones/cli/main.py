import sys
import warnings
from importlib.metadata import version
from typing import Annotated

import typer

from hexzones.cli import admin, bench, bot, league, replay, run, serve, status
from hexzones.protocol.errors import CallError
from hexzones.service.errors import StartError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(serve.serve)
app.command()(status.status)
app.command()(run.run)
app.add_typer(admin.app, name="admin")
app.command()(bot.bot)
app.add_typer(league.app, name="league")
app.command()(replay.replay)
app.command()(bench.bench)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"hexzones {version('hexzones')}")
        raise typer.Exit


@app.callback()
def _hexzones(
    _: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version)
    ] = False,
) -> None:
    """A server for turn-based board games that never loses a move."""


def main() -> None:
    warnings.filterwarnings("ignore", module="pymongo.ocsp_support")  # Deprecations, at import.
    try:
        app(prog_name="hexzones")
    except (StartError, CallError) as error:
        sys.exit(f"hexzones: {error}")
