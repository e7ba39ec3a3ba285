"""Deleting a user. Only their id stays, for their opponents' games to refer to."""

from hexzones.protocol import times
from hexzones.protocol.errors import Forbidden, NotFound, Unavailable, WrongPassword
from hexzones.protocol.names import name_key
from hexzones.protocol.requests import DeleteUser, Named
from hexzones.protocol.users import DELETED_NAME, User
from hexzones.service.calls import Caller
from hexzones.service.host import Host
from hexzones.service.passwords import verify_password
from hexzones.service.renames import wait_for_copies
from hexzones_auth.documents import StoredUser
from hexzones_auth.links import Links
from hexzones_auth.moderation.log import Log
from hexzones_auth.moderation.store import ModerationStore
from hexzones_auth.renaming import CALLS_UNDER_WAY, announce
from hexzones_auth.store import Store
from hexzones_auth.tokens import Tokens, public


class Deletion:
    def __init__(
        self, host: Host, store: Store, tokens: Tokens, links: Links, moderation: ModerationStore
    ) -> None:
        self._host, self._store, self._tokens = host, store, tokens
        self._links, self._moderation = links, moderation
        self._sweep_now = host.every(host.settings.sweep_seconds, self._sweep)

    async def delete(self, caller: Caller, request: DeleteUser) -> User:
        """For a user who has no password, being signed in is the proof."""
        user = await self._store.user(caller.user)
        if user is None:
            raise NotFound("There is no user with that id.")
        if "deletedAt" not in user:
            await self._check_password(caller, user, request.password)
            if user.get("banned"):
                raise Forbidden("This user is banned; only the server's operator can delete them.")
            if user.get("admin") and not await self._store.has_admin_besides(user["_id"]):
                raise Forbidden("You are this server's only admin; make another one first.")
        return await self._delete(user)

    async def delete_named(self, caller: Caller, request: Named) -> User:
        """For the operator, who may delete anybody."""
        store, name = self._store, request.username
        user = await store.user(name) or await store.account(name_key(name))
        if user is None:
            raise NotFound(f"No account has the name {name!r}, and no user that id.")
        remains = await self._delete(user)
        await Log(self._moderation).add(None, "delete", user["_id"], user["_id"], once=True)
        return remains

    async def _check_password(self, caller: Caller, user: StoredUser, password: str) -> None:
        if "password" in user:
            with self._host.limiter.guess(user["key"], await self._host.gate.address(caller)):
                if not await verify_password(password, user["password"]):
                    raise WrongPassword("The password is wrong.", field="password")

    async def _delete(self, user: StoredUser) -> User:
        """One write decides it. What comes after follows from stored state, whatever fails."""
        await self._links.forget_spender(user)  # Afterwards, nothing tells which use was theirs.
        remains = await self._store.delete_user(user, DELETED_NAME)
        if remains is None:
            raise Unavailable("The user has just been changed by another call; try again.")
        announce(self._host, user["_id"])
        if not await self._host.attempt(self._erase(user["_id"])):
            self._sweep_now()
        await wait_for_copies(self._host)
        return public(remains)

    async def _erase(self, user_id: str) -> None:
        await self._tokens.revoke_all(user_id)
        await self._links.erase(user_id)
        await self._moderation.erase(user_id)

    async def _sweep(self) -> None:
        """Also clears what was stored by a call that began before the deletion."""
        settled = times.now() - CALLS_UNDER_WAY
        for user in await self._store.unfinished_deletions():
            await self._erase(user["_id"])
            if user["deletedAt"] < settled:
                await self._store.finish_deletion(user["_id"])
