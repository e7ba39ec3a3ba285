"""Options that several commands take, and the settings that they lead to."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from pydantic import ValidationError

from hexzones.service.errors import StartError
from hexzones.service.errors import bad_setting as bad_setting

if TYPE_CHECKING:
    from hexzones.service.settings import Settings

Data = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The server's data folder.", show_default=".data"),
]
Url = Annotated[str, typer.Option(envvar="HEXZONES_URL", help="The server's address.")]
GameOptions = Annotated[str, typer.Option(metavar="JSON", help="The game's options.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]

_PANEL = "A league"
Tid = Annotated[
    int | None,
    typer.Option(
        metavar="NUMBER",
        help="Create or resume this league. Listens on the LAN, unless --host is given.",
        rich_help_panel=_PANEL,
    ),
]
Rrt = Annotated[
    int | None,
    typer.Option(
        metavar="ROUNDS", help="Games for each pair.", show_default="2", rich_help_panel=_PANEL
    ),
]
Kind = Annotated[
    str | None,
    typer.Option(
        metavar="KIND", help="The league's game.", show_default="othello", rich_help_panel=_PANEL
    ),
]
LeagueSecret = Annotated[
    str | None,
    typer.Option(
        envvar="HEXZONES_LEAGUE_SECRET",
        metavar="SECRET",
        help="The organiser's secret, in place of a random one.",
        rich_help_panel=_PANEL,
    ),
]

DEFAULT_URL = "http://127.0.0.1:8080"


def game_options(text: str) -> dict[str, Any]:
    try:
        return {**json.loads(text)}
    except (ValueError, TypeError):
        raise StartError("""--options takes a JSON object, such as '{"size": 6}'.""") from None


def load_settings(**flags: Any) -> "Settings":
    """From the environment, overridden by the flags that were given."""
    from hexzones.service.settings import Settings  # The kit has none.

    given = {name: value for name, value in flags.items() if value is not None}
    try:
        return Settings(**given)
    except ValidationError as error:
        raise bad_setting(error, given) from None
