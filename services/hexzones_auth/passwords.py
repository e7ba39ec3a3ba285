"""Changing a password: with the old one, or with a link that an admin made."""

from uuid import uuid4

from hexzones.protocol import times
from hexzones.protocol.account_requests import ByCode, ChangePassword, ResetPassword
from hexzones.protocol.errors import Forbidden, NotFound, WrongPassword
from hexzones.protocol.messages.accounts import Credentials
from hexzones.protocol.messages.basic import Empty
from hexzones.protocol.messages.sign_in import LinkPreview
from hexzones.service import rates
from hexzones.service.calls import Caller
from hexzones.service.host import Host
from hexzones.service.passwords import hash_password, verify_password
from hexzones_auth.accounts import check_password, refuse_banned
from hexzones_auth.documents import StoredUser
from hexzones_auth.links import Links, StoredLink
from hexzones_auth.store import Store
from hexzones_auth.tokens import Tokens, public

_WRONG = "That is not your current password."


class Passwords:
    def __init__(self, host: Host, store: Store, tokens: Tokens, links: Links) -> None:
        self._host, self._store, self._tokens, self._links = host, store, tokens, links

    async def change(self, caller: Caller, request: ChangePassword) -> Empty:
        user = await self._store.user(caller.user)
        if user is None or "key" not in user:
            raise Forbidden("A guest has no password. Make an account first.")
        if "password" not in user:
            raise Forbidden("This account has no password here: it signs in through a provider.")
        check_password(request.new, self._host.settings.min_password, "new")
        stored = user["password"]
        with self._host.limiter.guess(user["key"], await self._host.gate.address(caller)):
            knows_old = await verify_password(request.old, stored)
            # A repeat finds the new password in place.
            if not knows_old and not await verify_password(request.new, stored):
                raise WrongPassword(_WRONG, field="old")
        if knows_old:
            hashed = await hash_password(request.new)
            if not await self._store.replace_password(user, hashed):
                return await self.change(caller, request)
        await self._links.revoke_all("reset", user["_id"])
        await self._tokens.revoke_others(caller)
        return {}

    async def preview(self, caller: Caller, request: ByCode) -> LinkPreview:
        """What any link is for, or why it no longer works. Looking does not use it."""
        self._host.limiter.spend(rates.LINKS, await self._host.gate.address(caller))
        link = await self._links.check(request.code, "reset", "invitation", "first_admin")
        return {
            "purpose": link["purpose"],
            "user": public(await self._owner(link)) if link["purpose"] == "reset" else None,
            "expiresAt": times.iso(link["expiresAt"]),
        }

    async def reset(self, caller: Caller, request: ResetPassword) -> Credentials:
        self._host.limiter.spend(rates.LINKS, await self._host.gate.address(caller))
        attempt = request.id or str(uuid4())
        link = await self._links.check(request.code, "reset", spender=attempt)
        user = await self._owner(link)
        check_password(request.password, self._host.settings.min_password)
        hashed = await hash_password(request.password)
        await self._links.spend(request.code, "reset", attempt)
        if not await self._store.replace_password(user, hashed):
            return await self.reset(caller, request.model_copy(update={"id": attempt}))
        await self._links.revoke_all("reset", user["_id"], but=link["_id"])
        await self._tokens.revoke_all(user["_id"])
        return {"token": await self._tokens.issue(user["_id"]), "user": public(user)}

    async def _owner(self, link: StoredLink) -> StoredUser:
        user = await self._store.user(link["user"] or "")
        if user is None or "key" not in user or "deletedAt" in user:
            raise NotFound("The account that this link was for no longer exists.")
        refuse_banned(user)
        return user
