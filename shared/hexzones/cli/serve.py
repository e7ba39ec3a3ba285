import asyncio
from typing import Annotated

import typer

from hexzones.cli.options import Data, Kind, LeagueSecret, Rrt, Tid, load_settings


def serve(
    host: Annotated[
        str | None,
        typer.Option(help="Where to listen; 0.0.0.0 is everywhere.", show_default="127.0.0.1"),
    ] = None,
    port: Annotated[
        int | None, typer.Option(help="For the web client and WAMP.", show_default="8080")
    ] = None,
    gateway_port: Annotated[
        int | None, typer.Option(help="For other servers' protocols.", show_default="3000")
    ] = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address that players use, for links.")
    ] = None,
    data: Data = None,
    mongo: Annotated[
        str | None, typer.Option(metavar="URL", help="Use this MongoDB instead of starting one.")
    ] = None,
    workers: Annotated[
        int | None, typer.Option(help="Game workers.", show_default="2, or 1 if --small")
    ] = None,
    no_rate_limits: Annotated[
        bool, typer.Option("--no-rate-limits", help="For tests and benchmarks.")
    ] = False,
    tid: Tid = None,
    rrt: Rrt = None,
    game: Kind = None,
    league_secret: LeagueSecret = None,
    small: Annotated[
        bool, typer.Option("--small", help="Least memory: the worker joins the other services.")
    ] = False,
    replicas: Annotated[
        int | None, typer.Option(help="Of auth, dispatcher, league and bots.", show_default="1")
    ] = None,
    routers: Annotated[
        int | None, typer.Option(help="Routers, which share the port (Linux).", show_default="1")
    ] = None,
) -> None:
    """Start the database, the router and every service, and keep them running."""
    from hexzones.cli.launcher.launch import launch

    settings = load_settings(
        host=host,
        port=port,
        gateway_port=gateway_port,
        public_url=public_url,
        data=data,
        mongo=mongo,
        workers=workers,
        replicas=replicas,
        routers=routers,
        small=small or None,
        rate_limits=False if no_rate_limits else None,
    )
    if (tid, rrt, game) != (None, None, None):
        from hexzones.cli.league.classroom import Classroom

        if classroom := Classroom.from_flags(tid, rrt, game, league_secret):
            return asyncio.run(launch(classroom.adjusted(settings), classroom.open))
    return asyncio.run(launch(settings))
