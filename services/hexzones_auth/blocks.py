"""Whom a user has blocked. The other services read that from the user's profile."""

from hexzones.protocol import limits, uris
from hexzones.protocol.errors import Invalid, RateLimited
from hexzones.protocol.messages.internal import UserChanged
from hexzones.protocol.messages.people import Blocked
from hexzones.protocol.people_requests import Somebody
from hexzones.protocol.requests import Nothing
from hexzones.protocol.users import computer_level
from hexzones.service import rates
from hexzones.service.calls import Caller
from hexzones.service.host import Host
from hexzones_auth.people import People
from hexzones_auth.people_store import PeopleStore
from hexzones_auth.tokens import public


class Blocks:
    def __init__(self, host: Host, store: PeopleStore, people: People) -> None:
        self._host, self._store, self._people = host, store, people

    async def block(self, caller: Caller, request: Somebody) -> Blocked:
        self._host.limiter.spend(rates.BLOCKS, caller.user)
        other = (await self._people.find(caller, request))["id"]
        if other == caller.user or computer_level(other):
            raise Invalid("You cannot block yourself, or a computer.", field="user")
        blocks = await self._store.block(caller.user, other)
        if blocks is None:
            await self.blocked(caller, Nothing())  # That frees the places of deleted users.
            blocks = await self._store.block(caller.user, other)
        if blocks is None:
            raise RateLimited(f"A user may block {limits.BLOCKS} others; unblock one.")
        self._announce(caller.user)
        # A dispatcher that misses this still refuses to start their game.
        link = self._host.link
        await self._host.attempt(link.call_once("internal.lobby.block", user=other, by=caller.user))
        return await self._named(caller.user, blocks)

    async def unblock(self, caller: Caller, request: Somebody) -> Blocked:
        self._host.limiter.spend(rates.BLOCKS, caller.user)
        other = await self._store.find(request.user)
        blocks = await self._store.unblock(caller.user, [other["_id"] if other else request.user])
        self._announce(caller.user)
        return await self._named(caller.user, blocks)

    async def blocked(self, caller: Caller, request: Nothing) -> Blocked:
        return await self._named(caller.user, await self._store.blocks(caller.user))

    async def _named(self, by: str, blocks: list[str]) -> Blocked:
        """Also forgets the users who have been deleted."""
        users = {user["_id"]: public(user) for user in await self._store.users(blocks)}
        if gone := [user_id for user_id in blocks if user_id not in users]:
            await self._store.unblock(by, gone)
        return {"users": [users[user_id] for user_id in reversed(blocks) if user_id in users]}

    def _announce(self, user_id: str) -> None:
        self._host.link.publish(uris.USER_CHANGED, UserChanged(user=user_id), to=[])
