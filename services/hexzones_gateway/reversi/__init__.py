"""Reversi's JSON messages, on a plain WebSocket at `/`."""

from aiohttp import web

from hexzones.service.host import Host
from hexzones_gateway import refusals
from hexzones_gateway.acting import Actors
from hexzones_gateway.reversi.client import Client, Shared
from hexzones_gateway.reversi.messages import Sent
from hexzones_gateway.sockets import Socket, Sockets

_PING_SECONDS = 30
"""The answer may take half as long. A client that is cut off cannot come back, and so loses."""


async def mount(host: Host, app: web.Application, actors: Actors) -> None:
    sockets: Sockets[Sent] = Sockets(host, app)
    shared = Shared(host, actors, sockets, {}, {})

    async def connect(request: web.Request) -> web.WebSocketResponse:
        address = actors.address(request)

        async def attend(socket: Socket[Sent]) -> None:
            await Client(shared, socket, address).attend()

        return await sockets.serve(request, address, attend, heartbeat=_PING_SECONDS)

    refusals.claim(app, [""], "message")
    app.router.add_get("/", connect, allow_head=False)
