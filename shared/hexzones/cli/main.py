import io
import sys
import warnings
from collections.abc import Iterable
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec
from typing import Annotated

import typer

from hexzones.protocol.errors import CallError
from hexzones.service.errors import StartError

_IS_KIT = find_spec("hexzones.cli.serve") is None
_FOR_SERVERS = ("serve", "status", "run", "admin", "bench", "dev")
_COMMANDS = (*_FOR_SERVERS, "bot", "league", "replay", "check")
"""Each is a module here, with a function of the same name or an `app` of further commands."""

_app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
_added: set[str] = set()


def _with_commands(names: Iterable[str]) -> typer.Typer:
    for name in names:
        if name not in _added:
            _added.add(name)
            _add(name)
    return _app


def _add(name: str) -> None:
    if _IS_KIT and name in _FOR_SERVERS:
        anything = {"allow_extra_args": True, "ignore_unknown_options": True}
        _app.command(name, hidden=True, add_help_option=False, context_settings=anything)(_refuse)
    elif hasattr(module := import_module(f"hexzones.cli.{name}"), "app"):
        _app.add_typer(module.app, name=name)
    else:
        _app.command()(getattr(module, name))


def _refuse(context: typer.Context) -> None:
    raise StartError(
        f"`{context.info_name}` needs the whole server, and this is only the kit for bots. "
        "To install the server, run `pip install .` in Hexzones' source folder, "
        "on Linux or macOS."
    )


def __getattr__(name: str) -> typer.Typer:
    """`app` has every command. `main` loads only the one that it is to run."""
    if name != "app":
        raise AttributeError(name)
    return _with_commands(_COMMANDS)


def _show_version(wanted: bool) -> None:
    if wanted:
        name = "hexzones-kit" if _IS_KIT else "hexzones"
        print(name, version(name))
        raise typer.Exit


@_app.callback()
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
        _with_commands(set(sys.argv[1:2]).intersection(_COMMANDS) or _COMMANDS)(
            prog_name="hexzones"
        )
    except (StartError, CallError) as error:
        sys.exit(f"hexzones: {error}")
