"""`hexzones bot`: runs a bot in a league, or against another one with no server."""

import asyncio
import io
import sys
from typing import Annotated

import typer

from hexzones.cli.options import DEFAULT_URL, Url
from hexzones.service.errors import StartError

_LEAGUE, _LOCAL = "In a league", "With no server"
_LEAGUE_ONLY = ("url", "name", "password")
_LOCAL_ONLY = ("against", "kind", "options", "games", "seconds", "random_moves")


def bot(
    context: typer.Context,
    source: Annotated[
        str,
        typer.Argument(
            metavar="BOT",
            help="A Python file with move(position), FILE:FUNCTION, or one of ours: "
            "random, easy, medium, hard.",
        ),
    ],
    url: Url = DEFAULT_URL,
    league: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="The league's number.", rich_help_panel=_LEAGUE),
    ] = None,
    name: Annotated[
        str | None,
        typer.Option(help="In the table.", show_default="the file's", rich_help_panel=_LEAGUE),
    ] = None,
    password: Annotated[
        str | None,
        typer.Option(
            envvar="HEXZONES_PASSWORD",
            help="Play as the account NAME, made if it is new, instead of as a guest.",
            rich_help_panel=_LEAGUE,
        ),
    ] = None,
    against: Annotated[
        str, typer.Option(metavar="BOT", help="The opponent.", rich_help_panel=_LOCAL)
    ] = "random",
    kind: Annotated[str, typer.Option(help="The game.", rich_help_panel=_LOCAL)] = "othello",
    options: Annotated[
        str, typer.Option(metavar="JSON", help="The game's options.", rich_help_panel=_LOCAL)
    ] = "{}",
    games: Annotated[
        int, typer.Option(min=1, help="Seats change after each.", rich_help_panel=_LOCAL)
    ] = 10,
    seconds: Annotated[
        float, typer.Option(min=0.1, max=86400, help="For each move.", rich_help_panel=_LOCAL)
    ] = 30,
    random_moves: Annotated[
        int, typer.Option(min=0, help="That open each pair of games.", rich_help_panel=_LOCAL)
    ] = 0,
) -> None:
    """Run a bot in a league, or without --league against another bot on this machine."""
    from hexzones.bot.loading import BadBot, load_bot
    from hexzones.cli import bot_play
    from hexzones.games import BadOptions, UnknownGame

    for option in _LEAGUE_ONLY if league is None else _LOCAL_ONLY:
        if (origin := context.get_parameter_source(option)) and origin.name == "COMMANDLINE":
            why = "needs --league N" if league is None else "does not go with --league"
            raise StartError(f"--{option.replace('_', '-')} {why}.")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
    try:
        own = load_bot(source)
        if league is not None:
            asyncio.run(bot_play.in_league(own, url, league, name, password))
            return
        rules = bot_play.rules_for_two(kind, options)
        trial = bot_play.locally([own, load_bot(against)], rules, games, seconds, random_moves)
        if not asyncio.run(trial):
            raise typer.Exit(1)
    except (BadBot, BadOptions, UnknownGame) as error:
        raise StartError(str(error)) from None
