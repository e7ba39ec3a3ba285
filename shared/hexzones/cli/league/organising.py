"""Steering a league that is under way: its rounds, pauses and results, and its end."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from hexzones.cli.league import printing
from hexzones.cli.league.calling import (
    Account,
    LeagueSecret,
    Number,
    as_organiser,
    check_organiser,
    with_league,
)
from hexzones.cli.options import DEFAULT_URL, Url
from hexzones.protocol import uris
from hexzones.protocol.errors import Invalid, NotFound
from hexzones.protocol.messages.leagues import League, LeagueGame
from hexzones.protocol.names import name_key

if TYPE_CHECKING:
    from hexzones.client import Client


def next_round(
    number: Number, secret: LeagueSecret = None, url: Url = DEFAULT_URL, account: Account = None
) -> None:
    """Start the next round of a league that was created with --no-auto-rounds."""
    league = as_organiser(
        url, account, number, secret, "next", lambda league: {"round": league["round"] + 1}
    )
    print(printing.progress(league))


def pause(
    number: Number, secret: LeagueSecret = None, url: Url = DEFAULT_URL, account: Account = None
) -> None:
    """Start no more games until `resume`. Those that are running go on."""
    print(printing.progress(as_organiser(url, account, number, secret, "pause")))


def resume(
    number: Number, secret: LeagueSecret = None, url: Url = DEFAULT_URL, account: Account = None
) -> None:
    """Go on after a pause."""
    league = as_organiser(url, account, number, secret, "pause", lambda _: {"paused": False})
    print(printing.progress(league))


def games(
    number: Number,
    round: Annotated[int | None, typer.Option(min=1, help="Only this round's.")] = None,
    url: Url = DEFAULT_URL,
    account: Account = None,
) -> None:
    """List the games, each with its number and result."""
    from hexzones.client.scoreboard import league_games

    async def show(client: "Client", league: League) -> None:
        async for game in league_games(client, league["id"], round=round):
            print(printing.game_line(league, game))

    with_league(url, account, number, show)


def correct(
    number: Number,
    game: Annotated[int, typer.Argument(min=1, help="Its number, as `games` lists it.")],
    winner: Annotated[str | None, typer.Option(metavar="NAME", help="Who won it.")] = None,
    draw: Annotated[bool, typer.Option("--draw", help="It was a draw.")] = False,
    places: Annotated[
        str | None, typer.Option(metavar="2,1,3", help="Each player's, in the order listed.")
    ] = None,
    secret: LeagueSecret = None,
    url: Url = DEFAULT_URL,
    account: Account = None,
) -> None:
    """Change the result of a finished game."""
    if (winner is not None) + draw + (places is not None) != 1:
        raise Invalid("Give the result with one of --winner NAME, --draw and --places.")
    ranks = None if places is None else _ranks(places)
    check_organiser(account, secret)

    async def change(client: "Client", league: League) -> str:
        seat = None if winner is None else _seat(await _game(client, league, game), winner)
        procedure = uris.league(league["id"], "correct")
        await client.call(procedure, game=game, winner=seat, ranks=ranks, secret=secret)
        return printing.game_line(league, await _game(client, league, game))

    print(with_league(url, account, number, change))


def delete(
    number: Number,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    secret: LeagueSecret = None,
    url: Url = DEFAULT_URL,
    account: Account = None,
) -> None:
    """Delete a league, with its table and roster, and abort its running games."""
    check_organiser(account, secret)
    if not yes:
        if not sys.stdin.isatty():
            raise Invalid("Deleting cannot be undone; pass --yes to go ahead.")
        typer.confirm(f"Delete league {number} and its table for good?", abort=True, err=True)
    as_organiser(url, account, number, secret, "delete")
    print(f"League {number} is deleted.")


async def _game(client: "Client", league: League, number: int) -> LeagueGame:
    from hexzones.client.scoreboard import league_games

    async for game in league_games(client, league["id"], after=str(number - 1)):
        if game["number"] == number:
            return game
        break
    raise NotFound(f"League {league['number']} has no game {number}.")


def _seat(game: LeagueGame, name: str) -> int:
    names = [user["username"] for user in game["players"]]
    if name_key(name) not in (keys := list(map(name_key, names))):
        raise Invalid(f"Game {game['number']} is between {' and '.join(names)}; name one of them.")
    return keys.index(name_key(name))


def _ranks(places: str) -> list[int]:
    try:
        return [int(place) for place in places.split(",")]
    except ValueError:
        raise Invalid("--places takes a number for each player, as in 2,1,3.") from None
