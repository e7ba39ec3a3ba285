"""How a command names its league, and signs in to the server."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from hexzones.protocol import uris
from hexzones.protocol.errors import Forbidden
from hexzones.protocol.messages.leagues import League

if TYPE_CHECKING:
    from hexzones.client import Client

T = TypeVar("T")

Number = Annotated[int, typer.Argument(help="The league's number.", show_default=False)]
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


def as_organiser(
    url: str,
    account: str | None,
    number: int,
    secret: str | None,
    action: str,
    arguments: Callable[[League], dict[str, Any]] = lambda _: {},
) -> League:
    """Makes one of the calls that answer with the League."""

    async def act(client: "Client", league: League) -> League:
        procedure = uris.league(league["id"], action)
        changed: League = await client.call(procedure, **arguments(league), secret=secret)
        return changed

    check_organiser(account, secret)
    return with_league(url, account, number, act)


def check_organiser(account: str | None, secret: str | None) -> None:
    if secret is None and account is None:
        raise Forbidden("Pass the organiser's secret with --secret.")


def with_league(
    url: str, account: str | None, number: int, work: Callable[["Client", League], Awaitable[T]]
) -> T:
    async def find(client: "Client") -> T:
        return await work(client, await client.call("league.find", number=number))

    return signed_in(url, account, find)


def signed_in(url: str, account: str | None, work: Callable[["Client"], Awaitable[T]]) -> T:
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
