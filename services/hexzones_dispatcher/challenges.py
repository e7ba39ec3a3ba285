"""Challenges: private rooms that only one user may join. Joining and leaving are the lobby's."""

import asyncio
from uuid import uuid4
from weakref import WeakValueDictionary

from hexzones.protocol import limits
from hexzones.protocol.errors import Forbidden, Invalid, NotFound, RateLimited
from hexzones.protocol.messages import rooms as messages
from hexzones.protocol.people_requests import Challenge
from hexzones.protocol.requests import ById
from hexzones.protocol.users import computer_level
from hexzones.service import rates
from hexzones.service.calls import Caller
from hexzones.service.host import Host
from hexzones.service.users import Profile, are_blocked
from hexzones_dispatcher.lifecycle import Lifecycle
from hexzones_dispatcher.lobby import Lobby, digest, empty_room
from hexzones_dispatcher.room import Room
from hexzones_dispatcher.store import Store


class Challenges:
    def __init__(self, host: Host, store: Store, lifecycle: Lifecycle, lobby: Lobby) -> None:
        self._host, self._store, self._lifecycle, self._lobby = host, store, lifecycle, lobby
        self._counting: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        """By challenged user, so that a burst passes a limit by at most one for each replica."""

    async def challenge(self, caller: Caller, request: Challenge) -> messages.Room:
        room = empty_room(
            request.id or str(uuid4()),
            request.kind,
            request.options,
            creator=caller.user,
            request=digest(caller, request),
            private=True,
            **request.model_dump(include={"name", "clock", "rated", "seat", "takebacks"}),
        )
        if room.seats != 2:
            raise Invalid(
                f"A challenge is for two, and this game seats {room.seats}; "
                "invite the others with a private room's link.",
                field="kind",
            )
        if request.id and (stored := await self._store.room(request.id)):
            return (await self._lifecycle.repeated(stored, room.request)).view()
        self._host.limiter.spend(rates.NEW_ROOMS, caller.user)
        user_id = (await self._host.link.call("internal.auth.find", request.user))["id"]
        own, other = await self._host.users.get(caller.user), await self._host.users.get(user_id)
        _check_opponent(own, other, rated=room.rated)
        room = room.joined_by(own)
        partner = {user_id: other.partner} if other.partner else {}
        room = room.changed(challenged=user_id, partners=room.partners | partner)
        async with self._counting.setdefault(user_id, asyncio.Lock()):
            _check_limits(room, await self._store.challenges_to([user_id]))
            return await self._lobby.open(room)

    async def decline(self, caller: Caller, request: ById) -> messages.Room:
        def declined(room: Room) -> Room:
            if room.challenged != caller.user:
                raise Forbidden("This is no challenge to you, or it has been accepted.")
            return room.left_by(caller.user)

        room, _ = await self._lifecycle.change(await self._lifecycle.find(request.id), declined)
        return room.view()


def _check_opponent(own: Profile, other: Profile, *, rated: bool) -> None:
    if other.user["id"] == own.user["id"]:
        raise Invalid("You cannot challenge yourself.", field="user")
    if computer_level(other.user["id"]):
        raise Invalid("To play the computer, pass 'computer' to lobby.create.", field="user")
    if other.banned:
        raise NotFound("That user is no longer on this server.", field="user")
    if other.partner not in (None, own.partner):
        raise Forbidden("That user plays through another service, and takes no challenges here.")
    if are_blocked(own, other):
        raise Forbidden("You cannot challenge this user: one of you has blocked the other.")
    if rated and other.user["guest"]:
        raise Forbidden("A rated game is for accounts, and that user is a guest.", field="rated")


def _check_limits(room: Room, waiting: list[Room]) -> None:
    others = [other for other in waiting if other.id != room.id]
    if sum(other.creator == room.creator for other in others) >= limits.CHALLENGES_BETWEEN_TWO:
        raise RateLimited(
            f"That user has {limits.CHALLENGES_BETWEEN_TWO} challenges from you to answer; "
            "cancel one."
        )
    if len(others) >= limits.CHALLENGES_TO_ONE:
        raise RateLimited(
            f"That user has {limits.CHALLENGES_TO_ONE} challenges to answer; try again later."
        )
