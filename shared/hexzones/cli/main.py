import io
import sys
import warnings
from importlib.metadata import version
from importlib.util import find_spec
from typing import Annotated

import typer

from hexzones.cli import bot, check, league, replay
from hexzones.protocol.errors import CallError
from hexzones.service.errors import StartError

_IS_KIT = find_spec("hexzones.cli.serve") is None

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


def _add_server_commands() -> None:
    from hexzones.cli import admin, bench, dev, run, serve, status

    app.command()(serve.serve)
    app.command()(status.status)
    app.command()(run.run)
    app.add_typer(admin.app, name="admin")
    app.command()(bench.bench)
    app.command()(dev.dev)


def _refuse_server_commands() -> None:
    def refuse(context: typer.Context) -> None:
        raise StartError(
            f"`{context.info_name}` needs the whole server, and this is only the kit for bots. "
            "To install the server, run `pip install .` in Hexzones' source folder, "
            "on Linux or macOS."
        )

    anything = {"allow_extra_args": True, "ignore_unknown_options": True}
    for name in ("serve", "status", "run", "admin", "bench", "dev"):
        app.command(name, hidden=True, add_help_option=False, context_settings=anything)(refuse)


if _IS_KIT:
    _refuse_server_commands()
else:
    _add_server_commands()
app.command()(bot.bot)
app.add_typer(league.app, name="league")
app.command()(replay.replay)
app.command()(check.check)


def _show_version(wanted: bool) -> None:
    if wanted:
        name = "hexzones-kit" if _IS_KIT else "hexzones"
        print(name, version(name))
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
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors == "strict":
        sys.stdout.reconfigure(errors="backslashreplace")  # On Windows, a pipe is not UTF-8.
    try:
        app(prog_name="hexzones")
    except (StartError, CallError) as error:
        sys.exit(f"hexzones: {error}")
