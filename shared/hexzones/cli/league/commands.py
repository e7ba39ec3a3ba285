import asyncio
import json
import math
import os
import sys
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from hexzones.cli.league import printing
from hexzones.cli.league.classroom import kind_of
from hexzones.cli.league.printing import League
from hexzones.cli.options import DEFAULT_URL, AsJson, Url
from hexzones.protocol import uris
from hexzones.protocol.errors import Forbidden, Invalid

if TYPE_CHECKING:
    from hexzones.client import Client

Number = Annotated[int, typer.Argument(help="The league's number.", show_default=False)]
T = TypeVar("T")
LeagueSecret = Annotated[
    str | None, typer.Option(envvar="HEXZONES_LEAGUE_SECRET", help="The organiser's secret.")
]
Account = Annotated[
    str | None,
    typer.Option(
        "--user",
        metavar="NAME",
        envvar="HEXZONES_USER",
        help="Sign in to this account, not as a guest. Asks for HEXZONES_PASSWORD if it is unset.",
    ),
]


def create(
    kind: Annotated[str, typer.Option(help="A game for two, such as othello.")],
    name: Annotated[str, typer.Option(help="The title on the league's page.")] = "",
    number: Annotated[
        int | None, typer.Option(help="What bots join by.", show_default="a free one")
    ] = None,
    rounds: Annotated[int, typer.Option(help="Games for each pair; seats alternate.")] = 2,
    clock: Annotated[
        str, typer.Option(help="Seconds a move, or INITIAL+INCREMENT in seconds.")
    ] = "30",
    openings: Annotated[
        int, typer.Option(metavar="MOVES", help="Random first moves, played from both sides.")
    ] = 0,
    away: Annotated[
        float | None,
        typer.Option(
            metavar="SECONDS",
            help="Who is away or not ready for this long forfeits.",
            show_default="120, or a move's time if that is an hour or more",
        ),
    ] = None,
    options: Annotated[str, typer.Option(metavar="JSON", help="The game's options.")] = "{}",
    url: Url = DEFAULT_URL,
    account: Account = None,
    as_json: AsJson = False,
) -> None:
    """Create a league, and print its page, its secret and the lines that students need."""
    terms = {
        "kind": kind_of(kind),
        "name": name,
        "number": number,
        "rounds": rounds,
        "clock": _clock(clock),
        "openings": openings,
        "awaySeconds": away,
        "options": _options(options),
    }
    league = _signed_in(url, account, lambda client: client.call("league.create", **terms))
    page = printing.page_url(url)
    if as_json:
        print(json.dumps(league | {"url": printing.league_url(league, page)}))
    else:
        print(printing.invitation(league, page, printing.kit_wheel(page)))


def start(
    number: Number, secret: LeagueSecret = None, url: Url = DEFAULT_URL, account: Account = None
) -> None:
    """Close the entries and start the games."""
    league = _as_organiser(url, account, number, secret, "start", lambda _: {})
    print(printing.progress(league))


def reset(
    number: Number, secret: LeagueSecret = None, url: Url = DEFAULT_URL, account: Account = None
) -> None:
    """Clear the table, and open the entries again."""
    league = _as_organiser(
        url, account, number, secret, "reset", lambda league: {"version": league["version"]}
    )
    print(printing.progress(league))


def standings(
    number: Number,
    url: Url = DEFAULT_URL,
    account: Account = None,
    as_json: AsJson = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV, for a spreadsheet.")] = False,
) -> None:
    """Print the table."""
    if as_json and as_csv:
        raise Invalid("Choose one of --json and --csv.")
    league = _signed_in(url, account, lambda client: client.call("league.find", number=number))
    if as_json:
        print(json.dumps(league))
    elif as_csv:
        sys.stdout.buffer.write(printing.as_csv(league).encode())
    else:
        printing.print_table(league)


def watch(number: Number, url: Url = DEFAULT_URL, account: Account = None) -> None:
    """Show the table live, until the league is finished."""
    from hexzones.cli.league.watching import watch_league

    _signed_in(url, account, lambda client: watch_league(client, number))


def _as_organiser(
    url: str,
    account: str | None,
    number: int,
    secret: str | None,
    action: str,
    arguments: Callable[[League], dict[str, Any]],
) -> League:
    if secret is None and account is None:
        raise Forbidden("Pass the organiser's secret with --secret.")

    async def act(client: "Client") -> League:
        league = await client.call("league.find", number=number)
        procedure = uris.league(league["id"], action)
        changed: League = await client.call(procedure, **arguments(league), secret=secret)
        return changed

    return _signed_in(url, account, act)


def _signed_in(url: str, account: str | None, work: Callable[["Client"], Awaitable[T]]) -> T:
    from hexzones.client import Client

    password = account and (
        os.environ.get("HEXZONES_PASSWORD") or typer.prompt("Password", hide_input=True, err=True)
    )

    async def run() -> T:
        if account:
            client = await Client.login(url, account, str(password))
        else:
            try:
                client = await Client.guest(url, "Organiser")
            except Forbidden:
                raise Forbidden("This server has no guests; name an account with --user.") from None
        async with client:
            return await work(client)

    return asyncio.run(run())


def _clock(text: str) -> dict[str, float]:
    try:
        initial, plus, increment = text.partition("+")
        if plus:
            return {"initial": _seconds(initial), "increment": _seconds(increment)}
        return {"perMove": _seconds(text)}
    except ValueError:
        raise Invalid("--clock takes seconds, as in 30 (a move) or 300+2.") from None


def _seconds(text: str) -> float:
    if not math.isfinite(seconds := float(text)):
        raise ValueError(text)
    return seconds


def _options(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        raise Invalid("""--options takes a JSON object, such as '{"size": 6}'.""") from None
