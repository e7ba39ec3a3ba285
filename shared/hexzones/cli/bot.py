"""`hexzones bot`: runs a bot in a league, or against another one with no server."""

import asyncio
import io
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated

import typer

from hexzones.cli.bot_new import write_starter
from hexzones.cli.options import DEFAULT_URL, Url
from hexzones.service.errors import StartError

_LEAGUE, _LOCAL = "In a league", "With no server"
_LEAGUE_ONLY = ("url", "name", "password", "code")
_LOCAL_ONLY = (
    *("against", "kind", "options", "games", "seconds", "random_moves"),
    *("sprt", "margin", "jobs", "save", "as_json"),
)
_SPRT_GAMES = 10_000


def bot(
    context: typer.Context,
    source: Annotated[
        str | None,
        typer.Argument(
            metavar="BOT",
            help="A .py, .java, .cpp, .c or .js file, FILE.py:FUNCTION, a folder, exec:COMMAND, "
            "an engine as uci:COMMAND or gtp:COMMAND, or one of ours: random, easy, medium, hard.",
        ),
    ] = None,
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
    kind: Annotated[
        str,
        typer.Option(
            help="The game.", show_default="othello, or an engine's own", rich_help_panel=_LOCAL
        ),
    ] = "othello",
    options: Annotated[
        str, typer.Option(metavar="JSON", help="The game's options.", rich_help_panel=_LOCAL)
    ] = "{}",
    games: Annotated[
        int,
        typer.Option(
            min=1,
            help="Seats change after each.",
            show_default=f"10, or {_SPRT_GAMES} with --sprt",
            rich_help_panel=_LOCAL,
        ),
    ] = 10,
    seconds: Annotated[
        float, typer.Option(min=0.1, max=86400, help="For each move.", rich_help_panel=_LOCAL)
    ] = 30,
    random_moves: Annotated[
        int, typer.Option(min=0, help="That open each pair of games.", rich_help_panel=_LOCAL)
    ] = 0,
    sprt: Annotated[
        bool,
        typer.Option(
            "--sprt", help="Stop once it is clear whether BOT is better.", rich_help_panel=_LOCAL
        ),
    ] = False,
    margin: Annotated[
        int,
        typer.Option(
            metavar="ELO",
            min=1,
            max=800,
            help="The gain that --sprt looks for.",
            rich_help_panel=_LOCAL,
        ),
    ] = 50,
    jobs: Annotated[
        int, typer.Option(min=1, max=64, help="Games to play at once.", rich_help_panel=_LOCAL)
    ] = 1,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the games' records.", rich_help_panel=_LOCAL),
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the result as JSON.", rich_help_panel=_LOCAL)
    ] = False,
    new: Annotated[
        str | None,
        typer.Option(metavar="LANGUAGE", help="Write a starter in python, java, cpp or js."),
    ] = None,
    code: Annotated[
        str | None,
        typer.Option(help="Your personal code from the roster.", rich_help_panel=_LEAGUE),
    ] = None,
) -> None:
    """Run a bot in a league, or without --league against another bot on this machine."""
    from hexzones.bot.engines import ENGINES
    from hexzones.bot.faults import BadBot
    from hexzones.bot.programs import open_bot
    from hexzones.games import BadOptions, UnknownGame

    given = {
        parameter.name: parameter.opts[0]
        for parameter in context.command.params
        if (origin := context.get_parameter_source(parameter.name)) and origin.name == "COMMANDLINE"
    }
    if new is not None:
        _refuse(given, ("league", *_LEAGUE_ONLY, *_LOCAL_ONLY), "does not go with --new")
        write_starter(new, source)
        return
    if source is None:
        context.fail("Missing argument 'BOT'. To write a first one, use --new python.")
    if league is None:
        _refuse(given, _LEAGUE_ONLY, "needs --league N")
    else:
        _refuse(given, _LOCAL_ONLY, "does not go with --league")
    if not sprt:
        _refuse(given, ("margin",), "needs --sprt")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
    try:
        if league is not None:
            from hexzones.cli.bot_play import in_league

            asyncio.run(in_league(open_bot(source), url, league, name, password, code))
            return
        from hexzones.cli.bot_match import Trial, rules_for_two

        for protocol, engine in ENGINES.items():
            if "kind" not in given and any(s.startswith(f"{protocol}:") for s in (source, against)):
                kind = engine.kind
        trial = Trial(
            rules_for_two(kind, options),
            games=_SPRT_GAMES if sprt and "games" not in given else games,
            seconds=seconds,
            random_moves=random_moves,
            margin=margin if sprt else None,
            as_json=as_json,
        )
        if not asyncio.run(trial.run((source, against), jobs, save)):
            raise typer.Exit(1)
    except (BadBot, BadOptions, UnknownGame) as error:
        raise StartError(str(error)) from None


def _refuse(given: Mapping[str, str], names: Sequence[str], why: str) -> None:
    for name in names:
        if name in given:
            raise StartError(f"{given[name]} {why}.")
