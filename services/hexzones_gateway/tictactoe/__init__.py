"""The tic-tac-toe rooms' JSON routes, which their client polls."""

from aiohttp import web

from hexzones.service.host import Host
from hexzones.service.presence import Presence
from hexzones_gateway import refusals
from hexzones_gateway.acting import Actors
from hexzones_gateway.tictactoe.pages import Pages
from hexzones_gateway.tictactoe.play import Play
from hexzones_gateway.tictactoe.reader import Reader
from hexzones_gateway.tictactoe.rooms import Rooms
from hexzones_gateway.tictactoe.sessions import Sessions


async def mount(host: Host, app: web.Application, actors: Actors) -> None:
    sessions = Sessions(host, actors)
    await host.build_indexes(sessions.create_indexes())
    reader = Reader(host, sessions)
    rooms = Rooms(host, actors, sessions, reader, await Presence.open(host.link))
    pages, play = Pages(host, sessions), Play(sessions, reader)
    refusals.claim(app, ("game", "player"), "message")
    app.router.add_routes(
        [
            web.get("/game", pages.front),
            web.get("/game/new/friend/{id}", pages.invitation),
            web.post("/game/new", sessions.guarded(rooms.join_random)),
            web.post("/game/new/friend", sessions.guarded(rooms.invite)),
            web.post("/game/new/friend/{id}", sessions.guarded(rooms.join_friend)),
            web.get("/player/other", play.other_player),
            web.get("/game/room", play.poll),
            web.post("/game/status", sessions.guarded(play.mark)),
            web.post("/game/restart", sessions.guarded(play.restart)),
        ]
    )
