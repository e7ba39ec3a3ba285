"""Reversi's JSON messages, on a plain WebSocket at `/`."""

from aiohttp import web

from hexzones.service.host import Host
from hexzones_gateway import refusals
from hexzones_gateway.acting import Actors
from hexzones_gateway.reversi.client import Client, Hall
from hexzones_gateway.sockets import Socket, Sockets


async def mount(host: Host, app: web.Application, actors: Actors) -> None:
    sockets = Sockets(host, app)
    hall = Hall(host, actors, sockets, {}, {})

    async def connect(request: web.Request) -> web.WebSocketResponse:
        async def attend(socket: Socket) -> None:
            await Client(hall, socket, actors.address(request)).attend()

        return await sockets.serve(request, attend)

    refusals.claim(app, [""], "message")
    app.router.add_get("/", connect, allow_head=False)
