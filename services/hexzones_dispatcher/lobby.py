"""Making, finding, joining and leaving rooms."""

import hashlib
import json
import random
from datetime import timedelta
from typing import Any
from uuid import uuid4

from hexzones.protocol import limits, uris
from hexzones.protocol.errors import Forbidden, Invalid, RateLimited, Taken, WrongPassword
from hexzones.protocol.fields import Request
from hexzones.protocol.messages import rooms as messages
from hexzones.protocol.messages.basic import Empty, Options
from hexzones.protocol.requests import ById, CreateRoom, JoinRoom, ListRooms, Nothing, StartRoom
from hexzones.protocol.users import computer, computer_level
from hexzones.service import rates
from hexzones.service.calls import Caller
from hexzones.service.host import Host
from hexzones.service.passwords import hash_password, verify_password
from hexzones.service.rules import all_options, rules_for
from hexzones.service.users import Profile
from hexzones_dispatcher.lifecycle import Lifecycle
from hexzones_dispatcher.room import Room
from hexzones_dispatcher.store import Store
from hexzones_dispatcher.takebacks import check_takebacks


def empty_room(room_id: str, kind: str, options: Options, **fields: Any) -> Room:
    rules = rules_for(kind, options)
    fields |= {"options": all_options(rules), "seats": rules.seats, "host_offline": False}
    room = Room(_id=room_id, kind=kind, **fields)
    if room.seat != "random" and room.seat >= room.seats:
        raise Invalid(f"This game has seats 0 to {room.seats - 1}.", field="seat")
    return room


class Lobby:
    def __init__(self, host: Host, store: Store, lifecycle: Lifecycle) -> None:
        self._host, self._store, self._lifecycle = host, store, lifecycle

    async def create(self, caller: Caller, request: CreateRoom) -> messages.Room:
        room = empty_room(
            request.id or str(uuid4()),
            request.kind,
            request.options,
            creator=caller.user,
            request=digest(caller, request),
            **request.model_dump(
                include={"name", "private", "clock", "rated", "seat", "takebacks"}
            ),
        )
        if request.rated and request.computer:
            raise Invalid("A game against the computer cannot be rated.", field="rated")
        room = room.joined_by(await self._host.users.get(caller.user))
        if request.id and (stored := await self._store.room(request.id)):
            if stored.password and not await self._is_password(caller, stored, request.password):
                raise Taken("Another room has this id.", field="id")
            return (await self._lifecycle.repeated(stored, room.request)).view()
        self._host.limiter.spend(rates.NEW_ROOMS, caller.user)
        if request.password:
            room = room.changed(password=await hash_password(request.password))
        for number in range(1, room.seats) if request.computer else ():
            room = room.joined_by(Profile(computer(str(request.computer), number)))
        return await self.open(room)

    async def open(self, room: Room) -> messages.Room:
        """Opens a user's own room, within their limit."""
        check_takebacks(room)
        if room.name and (await self._host.users.get(room.creator)).muted:
            raise Forbidden("An admin has muted you, so you cannot name a game.", field="name")
        if room.private or room.is_slow:
            lifetime = timedelta(seconds=self._host.settings.invitation_seconds)
            room = room.changed(expires_at=room.created_at + lifetime)
        used: set[int] = set()  # Most users have no other room, so the first try is a guess.
        while not (opened := await self._lifecycle.open(_with_slot(room, used))):
            used = await self._store.used_slots(room.creator)
        return opened.view()

    async def start(self, caller: Caller, request: StartRoom) -> messages.Room:
        if request.staging and caller.role != uris.SERVICE:
            raise Forbidden("Only a service may pass 'staging'.")
        room = empty_room(
            request.id,
            request.kind,
            request.options,
            creator=caller.authid,
            request=digest(caller, request),
            rated=request.staging is not None and request.staging.rated,
            staging=request.staging and request.staging.model_dump(by_alias=True),
            **request.model_dump(include={"name", "private", "clock", "takebacks"}),
        )
        if not len(set(request.players)) == len(request.players) == room.seats:
            raise Invalid(f"This game takes {room.seats} different players.", field="players")
        check_takebacks(room)
        for user_id in request.players:
            if caller.role == uris.PARTNER and not computer_level(user_id):
                await self._host.gate.check_own_user(caller.authid, user_id)
            room = room.joined_by(await self._host.users.get(user_id))
        return (await self._lifecycle.open(room) or room).view()

    async def list(self, caller: Caller, request: ListRooms) -> messages.RoomPage:
        rooms, following = await self._store.listed(request.status, request.kind, request.after)
        return {"rooms": [room.view() for room in rooms], "next": following}

    async def get(self, caller: Caller, request: ById) -> messages.Room:
        room = await self._lifecycle.find(request.id)
        _check_visible(caller, room)
        return (await self._lifecycle.started(room)).view()

    async def mine(self, caller: Caller, request: Nothing) -> messages.Rooms:
        stored = await self._store.rooms_of(caller.user)
        rooms = [await self._lifecycle.started_or_closed(room) for room in stored]
        return {"rooms": [room.view() for room in rooms if room]}

    async def join(self, caller: Caller, request: JoinRoom) -> messages.Room:
        room = await self._lifecycle.find(request.id)
        if caller.user not in room.user_ids or room.status == "closed":
            profile = await self._host.users.get(caller.user)
            room.check_can_join(profile.user)
            if room.challenged:
                await self._check_challenger(room, caller.user)
            await self._check_password(caller, room, request.password)
            room, _ = await self._lifecycle.change(room, lambda r: r.joined_by(profile))
        return (await self._lifecycle.started(room)).view()

    async def unlock(self, caller: Caller, request: JoinRoom) -> Empty:
        """Checks a room's password, and takes no seat."""
        room = await self._lifecycle.find(request.id)
        await self._check_password(caller, room, request.password)
        return {}

    async def leave(self, caller: Caller, request: ById) -> messages.Room:
        room = await self._lifecycle.find(request.id)
        room, _ = await self._lifecycle.change(room, lambda r: r.left_by(caller.user))
        _check_visible(caller, room)
        return (await self._lifecycle.follow_presence(room)).view()

    async def _check_challenger(self, room: Room, user_id: str) -> None:
        if await self._host.users.blocks_any(user_id, room.user_ids):
            raise Forbidden("You cannot play this user: one of you has blocked the other.")
        is_away = self._lifecycle.attended(room).host_offline and room.creator not in room.partners
        if is_away and room.is_fast:
            raise Forbidden(
                "The challenger is offline, and the clock would run without them; "
                "accept when they are back."
            )

    async def _check_password(self, caller: Caller, room: Room, password: str) -> None:
        if room.password and not await self._is_password(caller, room, password):
            raise WrongPassword("The room's password is wrong.", field="password")

    async def _is_password(self, caller: Caller, room: Room, password: str) -> bool:
        try:
            with self._host.limiter.guess(room.id, await self._host.gate.address(caller)):
                if not await verify_password(password, str(room.password)):
                    raise WrongPassword("")
        except WrongPassword:
            return False
        return True


def _with_slot(room: Room, used: set[int]) -> Room:
    if room.status != "waiting":
        return room
    free = set(range(1, limits.WAITING_ROOMS + 1)) - used
    if not free:
        raise RateLimited(f"A user may have {limits.WAITING_ROOMS} waiting rooms; close one.")
    return room.changed(slot=random.choice(tuple(free)))


def _check_visible(caller: Caller, room: Room) -> None:
    if room.is_hidden and not caller.is_service and caller.identity not in room.audience:
        if room.challenged:
            raise Forbidden("This challenge is for somebody else.")
        raise Forbidden("This game is full, and only its players can see it.")


def digest(caller: Caller, request: Request) -> str:
    """Of who asked for what. A password counts only by being there: this hash is a fast one."""
    arguments = request.model_dump()
    if not arguments["takebacks"]:  # Rooms are stored with digests from before that argument.
        del arguments["takebacks"]
    arguments["password"] = bool(arguments.get("password"))
    text = json.dumps([caller.identity, arguments], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:32]
