import asyncio
import json
import os
import sys
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from hexzones.cli.league import printing, terms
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
    kind: terms.Kind,
    name: terms.Name = "",
    number: terms.Number = None,
    rounds: terms.Rounds = 2,
    clock: terms.Clock = "30",
    openings: terms.Openings = 0,
    away: terms.Away = None,
    options: terms.Options = "{}",
    url: Url = DEFAULT_URL,
    account: Account = None,
    as_json: AsJson = False,
) -> None:
    """Create a league, and print its page, its secret and the lines that students need."""
    asked = terms.from_flags(kind, name, number, rounds, clock, openings, away, options)
    league = _signed_in(url, account, lambda client: client.call("league.create", **asked))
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
    password = password_of(account)

    async def run() -> T:
        async with await sign_in(url, account, password) as client:
            return await work(client)

    return asyncio.run(run())


def password_of(account: str | None) -> str:
    if not account:
        return ""
    return os.environ.get("HEXZONES_PASSWORD") or typer.prompt(
        "Password", hide_input=True, err=True
    )


async def sign_in(url: str, account: str | None, password: str) -> "Client":
    from hexzones.client import Client

    if account:
        return await Client.login(url, account, password)
    try:
        return await Client.guest(url, "Organiser")
    except Forbidden:
        raise Forbidden("This server has no guests; name an account with --user.") from None
