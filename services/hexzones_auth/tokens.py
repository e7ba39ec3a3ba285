"""Tokens: random, stored hashed, and checked each time someone joins."""

import hashlib
import secrets
from datetime import timedelta

from hexzones.protocol import times, uris
from hexzones.protocol.errors import Forbidden, Unauthorized
from hexzones.protocol.fields import Key, Request
from hexzones.protocol.messages.internal import Admission, Logins
from hexzones.protocol.requests import ById, Nothing
from hexzones.protocol.users import User
from hexzones.service import rates
from hexzones.service.calls import Caller
from hexzones.service.formats import FORMAT
from hexzones.service.host import Host
from hexzones_auth.documents import StoredToken, StoredUser
from hexzones_auth.store import Store

_REFUSAL = "This token is wrong, expired or revoked; log in again."


class Token(Request):
    token: Key


class Admit(Request):
    authid: Key
    ticket: Key


def public(user: StoredUser) -> User:
    if "deletedAt" in user:
        return {"id": user["_id"], "username": user["username"], "guest": False, "deleted": True}
    return {"id": user["_id"], "username": user["username"], "guest": "key" not in user}


class Tokens:
    def __init__(self, host: Host, store: Store) -> None:
        self._host, self._store = host, store

    async def issue(self, authid: str, role: str = uris.PLAYER, token: str | None = None) -> str:
        """A partner's token lasts until it is revoked."""
        token = token or secrets.token_hex(24)
        stored: StoredToken = {
            "_id": _digest(token),
            "v": FORMAT,
            "id": secrets.token_hex(8),
            "authid": authid,
            "role": role,
            "createdAt": times.now(),
        }
        if role == uris.PLAYER:
            stored["expiresAt"] = times.now() + timedelta(days=self._host.settings.token_days)
        await self._store.add_token(stored)
        return token

    async def admit(self, caller: Caller, request: Admit) -> Admission:
        """The router's question: who joins with this ticket?"""
        self._host.limiter.check(rates.WRONG_TICKETS, caller.relayed_address)
        try:
            token, _ = await self._valid(request.ticket)
            if token["authid"] != request.authid:
                raise Unauthorized(_REFUSAL)
        except Unauthorized:
            self._host.limiter.spend(rates.WRONG_TICKETS, caller.relayed_address)
            raise
        return {"role": token["role"], "extra": {"login": token["id"]}}

    async def holder(self, caller: Caller, request: Token) -> User:
        """A gateway's question: whose token is this?"""
        _, user = await self._valid(request.token)
        if user is None:
            raise Unauthorized(_REFUSAL)
        return public(user)

    async def logins(self, caller: Caller, request: ById) -> Logins:
        """The dispatcher's question: which of this user's logins have not ended?"""
        return {"logins": await self._store.token_ids(request.id)}

    async def logout(self, caller: Caller, request: Nothing) -> User:
        if caller.role != uris.PLAYER:
            raise Forbidden("Only a player logs out, on their own connection.")
        login = await self._host.gate.login(caller)
        profile = await self._host.users.get(caller.user)
        if login is not None:
            await self._revoke([login])
        await self.tell_lobby(caller.user, for_good=profile.user["guest"] and not profile.partner)
        return profile.user

    async def tell_lobby(self, user_id: str, *, for_good: bool) -> None:
        """Before we answer, so that no game starts for a user who is known to have gone.

        A dispatcher that misses it finds the user offline, or banned.
        """
        link = self._host.link
        await self._host.attempt(
            link.call_once("internal.lobby.depart", id=user_id, forGood=for_good)
        )

    async def revoke_all(self, authid: str) -> int:
        ids = await self._store.token_ids(authid)
        await self._revoke(ids)
        return len(ids)

    async def revoke_others(self, caller: Caller) -> None:
        """All of a player's tokens but the one that this connection joined with."""
        own, ids = await self._host.gate.login(caller), await self._store.token_ids(caller.user)
        await self._revoke([each for each in ids if each != own])

    async def _revoke(self, ids: list[str]) -> None:
        await self._store.delete_tokens(ids)
        await self._host.link.tell_each("internal.router.revoke", ids)

    async def revoke_missed(self) -> None:
        """Ends the connections of tokens that were revoked while their router was out of reach."""
        link = self._host.link
        if link.are_several:
            lists: list[Logins] = await link.call_each("internal.router.logins")
            in_use = {login for listed in lists for login in listed["logins"]}
            if revoked := in_use - await self._store.tokens_among(list(in_use)):
                await link.tell_each("internal.router.revoke", list(revoked))

    async def _valid(self, ticket: str) -> tuple[StoredToken, StoredUser | None]:
        """The stored token, and its user unless it is a partner's."""
        token = await self._store.token(_digest(ticket))
        # MongoDB deletes expired documents only once a minute.
        if token is None or ("expiresAt" in token and token["expiresAt"] <= times.now()):
            raise Unauthorized(_REFUSAL)
        if token["role"] != uris.PLAYER:
            return token, None
        if not token["holders"] or token["holders"][0].get("banned"):
            raise Unauthorized(_REFUSAL)
        return token, token["holders"][0]


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
