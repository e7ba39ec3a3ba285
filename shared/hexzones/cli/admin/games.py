"""Commands for the games that are not over."""

import asyncio
import json
from typing import Annotated

import typer

from hexzones.cli.admin.server import Server
from hexzones.cli.options import AsJson, Data
from hexzones.protocol.errors import Invalid
from hexzones.protocol.fields import is_id
from hexzones.records.replayed import printable


def list_games(data: Data = None, as_json: AsJson = False) -> None:
    """List the games that are not over, newest first."""
    page = asyncio.run(Server(data).call("internal.games.live"))
    games = page["games"]
    while page["next"] is not None:
        page = asyncio.run(Server(data).call("internal.games.live", after=page["next"]))
        games += page["games"]
    if as_json:
        print(json.dumps({"games": games}))
        return
    for game in games:
        players = ", ".join(
            f"{printable(user['username'])} ({user['id']})" for user in game["players"]
        )
        print(f"{game['id']}  {game['startedAt']}  {game['kind']:<10}  {players}")
    if not games:
        print("No game is being played.")


def end(
    game: Annotated[str, typer.Argument(help="The game's id.")],
    winner: Annotated[
        int | None, typer.Option(metavar="SEAT", help="Award it to this seat, counted from 0.")
    ] = None,
    data: Data = None,
) -> None:
    """End a game. Without a winner it is aborted, and so unrated."""
    if not is_id(game):
        raise Invalid(f"{game!r} is not a game's id; `hexzones admin games` lists them.")
    asyncio.run(Server(data).call("admin.end", game=game, winner=winner))
    print("The game is aborted." if winner is None else f"Seat {winner} has won the game.")
