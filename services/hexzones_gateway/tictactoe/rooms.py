"""Entering a random, a new or a friend's room, and leaving the one before."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any
from uuid import uuid4

from aiohttp import web

from hexzones.client import Link
from hexzones.protocol import uris
from hexzones.protocol.errors import Forbidden, Full, GameOver, NotFound
from hexzones.protocol.fields import is_id
from hexzones.protocol.messages.rooms import Room
from hexzones.service.host import Host
from hexzones.service.presence import Presence
from hexzones_gateway.acting import Actor, Actors
from hexzones_gateway.messages import Message, read_body
from hexzones_gateway.settings import SiteSettings
from hexzones_gateway.tictactoe.messages import BadName
from hexzones_gateway.tictactoe.reader import Reader
from hexzones_gateway.tictactoe.sessions import Session, Sessions
from hexzones_gateway.tictactoe.views import KIND

_SHORTEST_NAME, _LONGEST_NAME = 3, 15


class Naming(Message):
    name: Any = None


async def find_room(link: Link, room_id: str) -> Room:
    room = await link.call("lobby.get", id=room_id) if is_id(room_id) else None
    if room is None or room["kind"] != KIND:
        raise NotFound("There is no room with that id.")
    return room


class Rooms:
    def __init__(
        self, host: Host, actors: Actors, sessions: Sessions, reader: Reader, presence: Presence
    ) -> None:
        self._host, self._actors, self._presence = host, actors, presence
        self._sessions, self._reader = sessions, reader
        self._public_url = SiteSettings().gateway_url
        self._matching = asyncio.Lock()
        """So that two who come at once do not each open a room. Seats are the lobby's to settle."""

    async def join_random(self, request: web.Request) -> web.Response:
        async def choose(actor: Actor, before: Session | None) -> Room:
            async with self._matching:
                rooms = (await actor.call("lobby.list", kind=KIND))["rooms"]
                for room in reversed(rooms):
                    if self._suits(actor, room):
                        with suppress(Full, NotFound):
                            return await _join(actor, room)
                return await _create(actor, private=False)

        return await self._enter(request, choose)

    async def invite(self, request: web.Request) -> web.Response:
        origin = (self._public_url or f"{request.scheme}://{request.host}").rstrip("/")
        return await self._enter(
            request, lambda actor, _: _create(actor, private=True), f"{origin}/game/new/friend/"
        )

    async def join_friend(self, request: web.Request) -> web.Response:
        async def choose(actor: Actor, before: Session | None) -> Room:
            room = await find_room(self._host.link, request.match_info["id"])
            if before is not None and before.room == room["id"]:
                return room
            if await self._is_over(room):
                raise Full("This room takes no more players.")
            return await _join(actor, room)

        return await self._enter(request, choose)

    async def _enter(
        self,
        request: web.Request,
        choose: Callable[[Actor, Session | None], Awaitable[Room]],
        invitations: str | None = None,
    ) -> web.Response:
        name = (await read_body(request, Naming)).name
        name = name.strip() if isinstance(name, str) else ""
        if not _SHORTEST_NAME <= len(name) <= _LONGEST_NAME:
            message = f"Choose a name of {_SHORTEST_NAME} to {_LONGEST_NAME} characters."
            return web.json_response(BadName(message=message, inputNotValid=True))
        key, session = self._sessions.key(request), await self._sessions.find(request)
        actor = await self._actors.guest(KIND, key, name, self._actors.address(request))
        await actor.polled()
        room = await choose(actor, session)
        if session is None or session.room != room["id"]:
            number = [user["id"] for user in room["players"]].index(actor.id) + 1
            before, session = session, Session(key, actor.id, room["id"], room["id"], number)
            await self._sessions.save(session)
            await self._host.attempt(_leave_others(actor, room["id"], before))
        answer = (await self._reader.read(session, actor)).view.on_entering()
        if invitations is not None:
            answer["invitationUrl"] = invitations + room["id"]
        return web.json_response(answer)

    async def _is_over(self, room: Room) -> bool:
        """A room hears of its game's end a moment after the players do."""
        if room["status"] == "started":
            return bool((await self._host.link.call(uris.game(room["id"], "state")))["result"])
        return bool(room["status"] == "over")

    def _suits(self, actor: Actor, room: Room) -> bool:
        """Someone else is waiting there for a plain game."""
        waiting = room["players"][0]["id"]
        is_plain = not (room["locked"] or room["rated"] or room["clock"])
        return is_plain and waiting != actor.id and not self._presence.is_offline(waiting)


async def _create(actor: Actor, *, private: bool) -> Room:
    return await actor.call("lobby.create", kind=KIND, private=private, id=str(uuid4()))


async def _join(actor: Actor, room: Room) -> Room:
    return await actor.call("lobby.join", id=room["id"])


async def _leave_others(actor: Actor, kept: str, before: Session | None) -> None:
    if before is not None:
        with suppress(Forbidden):  # Takes back a restart, if one is pending.
            await actor.call("lobby.leave", id=before.game)
    for room in (await actor.call("lobby.mine"))["rooms"]:
        if room["id"] != kept:
            try:
                await actor.call("lobby.leave", id=room["id"])
            except Forbidden:
                with suppress(GameOver):
                    await actor.call(uris.game(room["id"], "resign"))
