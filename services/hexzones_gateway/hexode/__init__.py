"""Hexode's HTTP API, and its events on a WebSocket."""

from aiohttp import web
from aiohttp.typedefs import Handler

from hexzones.protocol.errors import Invalid
from hexzones.service.host import Host
from hexzones_gateway import refusals
from hexzones_gateway.acting import Actors
from hexzones_gateway.hexode.events import Events
from hexzones_gateway.hexode.games import Games
from hexzones_gateway.hexode.tokens import Tokens
from hexzones_gateway.hexode.users import Users
from hexzones_gateway.sockets import Sockets


async def mount(host: Host, app: web.Application, actors: Actors) -> None:
    tokens = Tokens(host, actors)
    users, games = Users(host, actors), Games(host, tokens)
    events = Events(host, tokens, Sockets(host, app))
    await host.build_indexes(events.create_indexes())
    refusals.claim(app, ("users", "games"), "error")
    for methods, path, handler in (
        ("POST", "/users", users.register),
        ("GET", "/users/authenticate", users.authenticate),
        ("GET", "/games", games.list),
        ("POST", "/games", games.create),
        ("GET", "/games/authenticate", games.authenticate),
        ("GET", "/games/{id}", games.get),
        ("DELETE", "/games/{id}", games.delete),
        ("PUT PATCH", "/games/{id}/join", games.join),
        ("PUT PATCH", "/games/{id}/invade", games.invade),
    ):
        for method in methods.split():
            for ending in ("", "/"):
                app.router.add_route(method, path + ending, _ajax_only(handler))
    app.router.add_get("/games/{id}/events", events.listen, allow_head=False)


def _ajax_only(handler: Handler) -> Handler:
    async def checked(request: web.Request) -> web.StreamResponse:
        if request.headers.get("X-Requested-With") != "XMLHttpRequest":
            raise Invalid("Send the header X-Requested-With: XMLHttpRequest.")
        return await handler(request)

    return checked
