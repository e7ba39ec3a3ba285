"""Finding users, and what an admin can do to one."""

from collections.abc import Mapping

from hexzones.protocol import times, uris
from hexzones.protocol.admin_requests import FindUsers, RenameUser, SwitchUser
from hexzones.protocol.errors import Forbidden, Invalid, NotFound
from hexzones.protocol.messages.admin import Deed, FoundUsers, UserDetails
from hexzones.protocol.messages.internal import UserChanged
from hexzones.service.host import Host
from hexzones_auth.documents import StoredUser
from hexzones_auth.links import Links
from hexzones_auth.moderation.access import By, is_admin
from hexzones_auth.moderation.log import Log
from hexzones_auth.moderation.store import Flag, ModerationStore
from hexzones_auth.renaming import Renaming, tell_user
from hexzones_auth.tokens import Tokens, public

_DEEDS: Mapping[Flag, tuple[Deed, Deed]] = {
    "admin": ("demote", "promote"),
    "banned": ("unban", "ban"),
    "muted": ("unmute", "mute"),
}


async def existing_user(store: ModerationStore, user_id: str) -> StoredUser:
    user = await store.user(user_id)
    if user is None:
        raise NotFound("There is no user with that id.")
    return user


class Users:
    def __init__(
        self, host: Host, store: ModerationStore, tokens: Tokens, links: Links, renaming: Renaming
    ) -> None:
        self._host, self._store, self._log = host, store, Log(store)
        self._tokens, self._links, self._renaming = tokens, links, renaming

    async def find(self, by: By, request: FindUsers) -> FoundUsers:
        name, following = " ".join(request.name.split()), None
        if not name:
            users, following = await self._store.newest_users(request.only, request.after)
        elif user := await self._store.user(name):
            users = [user]
        else:
            users, following = await self._store.users_named(name, request.only, request.after)
        return {"users": await self._details(users), "next": following}

    async def ban(self, by: By, request: SwitchUser) -> UserDetails:
        user = await existing_user(self._store, request.user)
        if request.on and by is not None and is_admin(user):
            raise Forbidden("An admin cannot be banned; demote them first.")
        await self._switch(by, request, "banned")
        if request.on:
            await self._links.revoke_made_by("reset", request.user)
            await self._tokens.revoke_all(request.user)
            await self._tokens.tell_lobby(request.user, for_good=True)
        return await self._now(request.user)

    async def mute(self, by: By, request: SwitchUser) -> UserDetails:
        await self._switch(by, request, "muted")
        return await self._now(request.user)

    async def promote(self, by: By, request: SwitchUser) -> UserDetails:
        user = await existing_user(self._store, request.user)
        if not request.on:
            await self._demote(by, request)
        elif by is not None and "key" not in user:
            raise Invalid("A guest cannot be an admin; they must make an account first.")
        elif by is not None and user.get("banned"):
            raise Invalid("A banned user cannot be an admin; lift the ban first.")
        else:
            await self._switch(by, request, "admin")
            if is_admin(user | {"admin": True}):
                await self._links.revoke_all("first_admin")
        return await self._now(request.user)

    async def rename(self, by: By, request: RenameUser) -> UserDetails:
        user = await existing_user(self._store, request.user)
        await self._links.release_name(user)
        renamed = await self._renaming.rename(user, request.username)
        if renamed["username"] != user["username"]:
            await self._log.add(by, "rename", request.user, user["username"])
        return await self._now(request.user)

    async def _demote(self, by: By, request: SwitchUser) -> None:
        """An admin who demotes stays an admin, so one is always left."""
        if by == request.user:
            raise Forbidden("You cannot demote yourself; ask another admin.")
        changed = await self._switch(by, request, "admin")
        if changed and by is not None and not is_admin(await self._store.user(by)):
            # Two admins have demoted each other at the same moment.
            await self._switch(by, SwitchUser(user=request.user), "admin")
            raise Forbidden("You have just been demoted yourself.")
        # With a link to another admin's account, they could come back.
        await self._links.revoke_made_by("reset", request.user)

    async def _switch(self, by: By, request: SwitchUser, flag: Flag) -> bool:
        """Whether that changed anything."""
        changed = await self._store.switch(request.user, flag, request.on)
        self._host.link.publish(uris.USER_CHANGED, UserChanged(user=request.user), to=[])
        if flag == "admin":
            tell_user(self._host, request.user)
        if changed:
            await self._log.add(by, _DEEDS[flag][request.on], request.user)
        return changed

    async def _now(self, user_id: str) -> UserDetails:
        return (await self._details([await existing_user(self._store, user_id)]))[0]

    async def _details(self, users: list[StoredUser]) -> list[UserDetails]:
        links = await self._links.current("reset")
        unused = {link["user"]: link["_id"] for link in links if not link["spentBy"]}
        return [
            {
                **public(user),
                "admin": user.get("admin", False),
                "banned": user.get("banned", False),
                "muted": user.get("muted", False),
                "partner": user.get("partner"),
                "resetLink": unused.get(user["_id"]),
                "createdAt": times.iso(user["createdAt"]),
            }
            for user in users
        ]
