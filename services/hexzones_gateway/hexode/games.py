"""`/games`: rooms of classic Hexzones, and their games."""

from typing import Annotated
from uuid import uuid4

from aiohttp import web
from pydantic import Field

from hexzones.client import Link
from hexzones.protocol import limits, uris
from hexzones.protocol.errors import Forbidden, GameOver, Invalid, NotFound
from hexzones.protocol.fields import Count, Key, Secret, Title
from hexzones.protocol.messages.games import State
from hexzones.protocol.messages.rooms import Room
from hexzones.service.calls import parse
from hexzones.service.host import Host
from hexzones_gateway.hexode import views
from hexzones_gateway.hexode.messages import Token
from hexzones_gateway.hexode.tokens import Tokens
from hexzones_gateway.messages import Message, read_body

_PAGES_SEARCHED = 10


class NewGame(Message):
    name: Annotated[Title, Field(min_length=1)]
    password: Secret = ""


class Unlock(Message):
    game_id: Key
    password: Secret = ""


class Invade(Message):
    tile_id: Count
    units: Count


async def find_room(link: Link, their_id: str) -> Room:
    """The room, also when its game is over."""
    try:
        room = await link.call("lobby.get", id=views.our_id(their_id))
    except NotFound:
        raise views.no_such_game() from None
    if room["status"] == "closed" or not views.is_original(room):
        raise views.no_such_game()
    return room


def is_seated(user_id: str, room: Room) -> bool:
    return any(player["id"] == user_id for player in room["players"])


class Games:
    def __init__(self, host: Host, tokens: Tokens) -> None:
        self._link, self._tokens = host.link, tokens

    async def list(self, request: web.Request) -> web.Response:
        """Leaves out timed games, whose clock these clients cannot show."""
        actor = (await self._tokens.user(request)).actor
        rooms, after = [], None
        for _ in range(_PAGES_SEARCHED):
            page = await actor.call("lobby.list", kind=views.KIND, after=after)
            rooms += [r for r in page["rooms"] if views.is_original(r) and r["clock"] is None]
            if (after := page["next"]) is None or len(rooms) >= limits.PAGE:
                break
        return web.json_response([views.game(room, None) for room in rooms[: limits.PAGE]])

    async def create(self, request: web.Request) -> web.Response:
        actor = (await self._tokens.user(request)).actor
        given = await read_body(request, NewGame)
        room = await actor.call(
            "lobby.create",
            kind=views.KIND,
            options=views.OPTIONS,
            id=str(uuid4()),
            **given.model_dump(),
        )
        return web.json_response(views.game(room, None), status=201)

    async def get(self, request: web.Request) -> web.Response:
        actor = (await self._tokens.user(request)).actor
        room, state = await self._find(request.match_info["id"])
        try:
            await actor.call("lobby.get", id=room["id"])
        except Forbidden:
            raise views.no_such_game() from None
        return web.json_response(views.game(room, state))

    async def authenticate(self, request: web.Request) -> web.Response:
        user = await self._tokens.user(request)
        given = parse(Unlock, (), dict(request.query))
        room, _ = await self._find(given.game_id)
        await user.actor.call("internal.lobby.unlock", id=room["id"], password=given.password)
        password = given.password if room["locked"] else ""
        return web.json_response(Token(token=self._tokens.for_game(user, room["id"], password)))

    async def join(self, request: web.Request) -> web.Response:
        bearer = await self._tokens.game(request)
        await read_body(request, Message)
        room, _ = await self._find(request.match_info["id"])
        await bearer.actor.call("lobby.join", id=room["id"], password=bearer.password)
        return web.json_response(None)

    async def invade(self, request: web.Request) -> web.Response:
        actor = (await self._tokens.game(request)).actor
        given = await read_body(request, Invade)
        room, state = await self._find(request.match_info["id"])
        if state is None:
            raise Invalid("The game has not started: a player is missing.")
        move = f"{given.tile_id}:{given.units}"
        try:
            await actor.call(uris.game(room["id"], "play"), move=move, ply=state["ply"])
        except GameOver:
            raise views.no_such_game() from None
        return web.json_response(None)

    async def delete(self, request: web.Request) -> web.Response:
        actor = (await self._tokens.game(request)).actor
        room, state = await self._find(request.match_info["id"])
        if state is not None or not is_seated(actor.id, room):
            raise Forbidden("You can delete a game only while you are alone in it.")
        await actor.call("lobby.leave", id=room["id"])
        return web.json_response(None)

    async def _find(self, their_id: str) -> tuple[Room, State | None]:
        """A room whose game is not over, and its State once it has started."""
        room = await find_room(self._link, their_id)
        if room["status"] == "waiting":
            return room, None
        if room["status"] == "started":
            state = await self._link.call(uris.game(room["id"], "state"))
            if not state["result"]:
                return room, state
        raise views.no_such_game()
