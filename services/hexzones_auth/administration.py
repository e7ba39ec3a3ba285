"""What `hexzones admin` does to users and credentials."""

from typing import Annotated

from pydantic import Field

from hexzones.protocol import uris
from hexzones.protocol.errors import Invalid, NotFound
from hexzones.protocol.fields import Key, Request
from hexzones.protocol.messages.internal import PartnerTicket, RevokedTickets, UserChanged, UserIds
from hexzones.protocol.names import name_key
from hexzones.protocol.requests import Named, SignIn
from hexzones.protocol.users import User
from hexzones.service.calls import Caller
from hexzones.service.host import Host
from hexzones.service.passwords import hash_password
from hexzones_auth.accounts import check_password
from hexzones_auth.documents import StoredUser
from hexzones_auth.store import Store
from hexzones_auth.tokens import Tokens, public


class Switch(Named):
    on: bool = True


class Users(Request):
    users: list[Key]


class Partner(Request):
    name: Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$")]

    @property
    def authid(self) -> str:
        return f"partner-{self.name}"


class Administration:
    def __init__(self, host: Host, store: Store, tokens: Tokens) -> None:
        self._host, self._store, self._tokens = host, store, tokens

    async def ban(self, caller: Caller, request: Switch) -> User:
        user = await self._find(request.username)
        await self._change(user, banned=request.on)
        if request.on:
            await self._tokens.revoke_all(user["_id"])
            await self._tokens.tell_lobby(user["_id"], for_good=True)
        return public(user)

    async def banned(self, caller: Caller, request: Users) -> UserIds:
        """Which of these users are banned."""
        return {"users": await self._store.banned_among(request.users)}

    async def promote(self, caller: Caller, request: Switch) -> User:
        user = await self._find(request.username)
        await self._change(user, admin=request.on)
        return public(user)

    async def reset_password(self, caller: Caller, request: SignIn) -> User:
        user = await self._find(request.username)
        if "key" not in user:
            raise Invalid("That user is a guest, and has no password.")
        check_password(request.password, self._host.settings.min_password)
        await self._change(user, password=await hash_password(request.password))
        await self._tokens.revoke_all(user["_id"])
        return public(user)

    async def issue(self, caller: Caller, request: Partner) -> PartnerTicket:
        """A further ticket for a partner, so that an old one can be replaced without a gap."""
        ticket = await self._tokens.issue(request.authid, uris.PARTNER)
        return {"authid": request.authid, "ticket": ticket}

    async def revoke(self, caller: Caller, request: Partner) -> RevokedTickets:
        revoked = await self._tokens.revoke_all(request.authid)
        if not revoked:
            raise NotFound(f"There is no credential named {request.name!r}.")
        return {"authid": request.authid, "revoked": revoked}

    async def _find(self, name_or_id: str) -> StoredUser:
        store = self._store
        user = await store.user(name_or_id) or await store.account(name_key(name_or_id))
        if user is None:
            raise NotFound(f"No account has the name {name_or_id!r}, and no user that id.")
        return user

    async def _change(self, user: StoredUser, **fields: object) -> None:
        await self._store.change_user(user["_id"], **fields)
        self._host.link.publish(uris.USER_CHANGED, UserChanged(user=user["_id"]), to=[])
