"""What `hexzones admin` does to users and credentials."""

from typing import Annotated

from pydantic import Field

from hexzones.protocol import uris
from hexzones.protocol.admin_requests import SwitchUser
from hexzones.protocol.errors import Invalid, NotFound
from hexzones.protocol.fields import Key, Request
from hexzones.protocol.messages.internal import PartnerTicket, RevokedTickets, UserIds
from hexzones.protocol.names import name_key
from hexzones.protocol.requests import Named, SignIn
from hexzones.protocol.users import User
from hexzones.service.calls import Caller
from hexzones.service.host import Host
from hexzones.service.passwords import hash_password
from hexzones_auth.accounts import check_password
from hexzones_auth.documents import StoredUser
from hexzones_auth.moderation.log import Log
from hexzones_auth.moderation.users import Users
from hexzones_auth.store import Store
from hexzones_auth.tokens import Tokens, public


class Switch(Named):
    on: bool = True


class Among(Request):
    users: list[Key]


class Partner(Request):
    name: Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$")]

    @property
    def authid(self) -> str:
        return f"partner-{self.name}"


class Administration:
    def __init__(self, host: Host, store: Store, tokens: Tokens, users: Users, log: Log) -> None:
        self._host, self._store, self._tokens = host, store, tokens
        self._users, self._log = users, log

    async def ban(self, caller: Caller, request: Switch) -> User:
        user = await self._find(request.username)
        await self._users.ban(None, SwitchUser(user=user["_id"], on=request.on))
        return public(user)

    async def banned(self, caller: Caller, request: Among) -> UserIds:
        """Which of these users are banned."""
        return {"users": await self._store.banned_among(request.users)}

    async def promote(self, caller: Caller, request: Switch) -> User:
        user = await self._find(request.username)
        await self._users.promote(None, SwitchUser(user=user["_id"], on=request.on))
        return public(user)

    async def reset_password(self, caller: Caller, request: SignIn) -> User:
        user = await self._find(request.username)
        if "key" not in user:
            raise Invalid("That user is a guest, and has no password.")
        check_password(request.password, self._host.settings.min_password)
        await self._store.change_user(user["_id"], password=await hash_password(request.password))
        await self._log.add(None, "password", user["_id"])
        await self._tokens.revoke_all(user["_id"])
        return public(user)

    async def issue(self, caller: Caller, request: Partner) -> PartnerTicket:
        """A further ticket for a partner, so that an old one can be replaced without a gap."""
        ticket = await self._tokens.issue(request.authid, uris.PARTNER)
        await self._log.add(None, "credential", detail=request.name)
        return {"authid": request.authid, "ticket": ticket}

    async def revoke(self, caller: Caller, request: Partner) -> RevokedTickets:
        revoked = await self._tokens.revoke_all(request.authid)
        if not revoked:
            raise NotFound(f"There is no credential named {request.name!r}.")
        await self._log.add(None, "revoke", detail=request.name)
        return {"authid": request.authid, "revoked": revoked}

    async def _find(self, name_or_id: str) -> StoredUser:
        store = self._store
        user = await store.user(name_or_id) or await store.account(name_key(name_or_id))
        if user is None or "deletedAt" in user:
            raise NotFound(f"No account has the name {name_or_id!r}, and no user that id.")
        return user
