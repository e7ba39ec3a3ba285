"""The links that admins hand out, and the one that makes the first of them."""

from datetime import timedelta

from hexzones.protocol import limits, times, uris
from hexzones.protocol.admin_requests import Appoint, Invite, ResetUser
from hexzones.protocol.errors import Forbidden, Full, Invalid
from hexzones.protocol.messages.admin import AccessLink, AccessLinks
from hexzones.protocol.messages.basic import Empty
from hexzones.protocol.messages.internal import FirstAdminLink, UserChanged
from hexzones.protocol.requests import ById, Nothing
from hexzones.service import rates
from hexzones.service.calls import Caller
from hexzones.service.host import Host
from hexzones_auth.links import Links, StoredLink
from hexzones_auth.moderation.access import By, is_admin
from hexzones_auth.moderation.log import Log
from hexzones_auth.moderation.store import ModerationStore
from hexzones_auth.moderation.users import existing_user

_LIFETIME = timedelta(days=1)
"""Of a reset link and of the first admin's."""


class Admission:
    def __init__(self, host: Host, store: ModerationStore, links: Links) -> None:
        self._host, self._store, self._links, self._log = host, store, links, Log(store)

    async def reset(self, by: By, request: ResetUser) -> AccessLink:
        """It replaces the user's earlier link."""
        if "key" not in await existing_user(self._store, request.user):
            raise Invalid("That user is a guest, and has no password.")
        link, _ = await self._links.issue(
            "reset", _LIFETIME, user=request.user, by=by, link_id=request.id
        )
        if not link.get("revoked"):  # A late repeat leaves its successor alone.
            await self._links.revoke_all("reset", request.user, but=link["_id"])
        await self._log.add(by, "reset", request.user, link["_id"], once=True)
        return self._view(link)

    async def invite(self, by: By, request: Invite) -> AccessLink:
        others = [i for i in await self._links.current("invitation") if i["_id"] != request.id]
        if len(others) >= limits.INVITATIONS:
            raise Full(f"There are {limits.INVITATIONS} invitations already; withdraw one first.")
        link, _ = await self._links.issue(
            "invitation",
            timedelta(days=request.days),
            uses=request.uses,
            by=by,
            note=request.note,
            link_id=request.id,
        )
        await self._log.add(by, "invite", None, link["_id"], once=True)
        return self._view(link)

    async def invitations(self, by: By, request: Nothing) -> AccessLinks:
        return {"links": [self._view(link) for link in await self._links.current("invitation")]}

    async def withdraw(self, by: By, request: ById) -> Empty:
        link = await self._links.revoke(request.id)
        await self._log.add(by, "withdraw", link["user"], link["_id"], once=True)
        return {}

    async def first_link(self, caller: Caller, request: Nothing) -> FirstAdminLink:
        """It replaces any earlier one, which may be in an old log."""
        await self._links.revoke_all("first_admin")
        if await self._has_admin():
            return {"path": None}
        return {"path": (await self._links.issue("first_admin", _LIFETIME)).path}

    async def appoint(self, caller: Caller, request: Appoint) -> Empty:
        """Makes the holder of that link the first admin."""
        user = await existing_user(self._store, caller.user)
        if caller.role != uris.PLAYER or "key" not in user:
            raise Forbidden("A guest cannot be an admin; make an account first.")
        self._host.limiter.spend(rates.APPOINTMENTS, caller.user)
        if is_admin(user):
            return {}
        if await self._has_admin():
            raise Forbidden("This server has an admin already. Ask them to promote you.")
        link = await self._links.spend(request.link, "first_admin", caller.user)
        await self._log.add(caller.user, "appoint", caller.user, link["_id"], once=True)
        await self._store.switch(caller.user, "admin", True)
        self._host.link.publish(uris.USER_CHANGED, UserChanged(user=caller.user), to=[])
        await self._links.revoke_all("first_admin")
        return {}

    async def _has_admin(self) -> bool:
        return any(map(is_admin, await self._store.admins()))

    def _view(self, link: StoredLink) -> AccessLink:
        return {
            "id": link["_id"],
            "path": self._links.path(link),
            "note": link["note"],
            "uses": link["uses"],
            "used": len(link["spentBy"]),
            "expiresAt": times.iso(link["expiresAt"]),
        }
