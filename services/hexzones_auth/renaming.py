"""The one way that a user's name changes. Other services then mend their copies of it."""

from datetime import timedelta

from hexzones.protocol import times, uris
from hexzones.protocol.errors import Forbidden, NotFound, Taken, Unavailable
from hexzones.protocol.messages.internal import Rename, Renames, UserChanged
from hexzones.protocol.messages.sign_in import AccountNotice
from hexzones.protocol.names import name_key
from hexzones.protocol.requests import Named, Page
from hexzones.protocol.users import User
from hexzones.service import paging, users
from hexzones.service.calls import Caller
from hexzones.service.host import Host
from hexzones.service.rates import Rate
from hexzones.service.renames import wait_for_copies
from hexzones_auth.documents import StoredUser
from hexzones_auth.names import display_name
from hexzones_auth.store import Store
from hexzones_auth.tokens import public

RENAMES = Rate("changes of name", 10, 1)
"""Each rewrites all of the user's games."""

CALLS_UNDER_WAY = timedelta(minutes=1)
"""For how long a call that read a user before a change may still write."""


def announce(host: Host, user_id: str) -> None:
    for topic in (uris.USER_CHANGED, uris.USER_RENAMED):
        host.link.publish(topic, UserChanged(user=user_id), to=[])


def tell_user(host: Host, user_id: str) -> None:
    """Has the user's own pages ask `auth.me` again."""
    host.link.publish(uris.notice(user_id), AccountNotice(type="account"), to=[user_id])


class Renaming:
    def __init__(self, host: Host, store: Store) -> None:
        self._host, self._store = host, store

    async def rename_guest(self, caller: Caller, request: Named) -> User:
        user = await self._store.user(caller.user)
        if user is None:
            raise NotFound("There is no user with that id.")
        if "key" in user:
            raise Forbidden("An account keeps its name; ask an admin to change it.")
        if user.get("muted"):
            raise Forbidden("An admin has muted you, so you cannot change your name.")
        if display_name(request.username) != user["username"]:
            self._host.limiter.spend(RENAMES, caller.user)
        return public(await self.rename(user, request.username))

    async def changes(self, caller: Caller, request: Page) -> Renames:
        """Oldest first. One settles only after every replica has had a sweep to see it in."""
        renamed, following = await self._store.renamed(request.after)
        seconds = users.KEPT_SECONDS + self._host.settings.sweep_seconds
        long_ago = times.now() - CALLS_UNDER_WAY - timedelta(seconds=seconds)
        renames = [
            Rename(
                user=public(user),
                settled=user["renamedAt"] < long_ago,
                cursor=paging.cursor_at(user["renamedAt"], user["_id"]),
            )
            for user in renamed
        ]
        return {"renames": renames, "next": following}

    async def rename(
        self, user: StoredUser, username: str, *, as_account: bool = False, **fields: object
    ) -> StoredUser:
        """Gives the user a name, and `fields` in the same write.

        With `as_account`, a guest becomes an account. Raises `Invalid` for a name that is not
        allowed, and `Taken` if an account would get another's.
        """
        name = display_name(username)
        if as_account or "key" in user:
            fields["key"] = name_key(name)
        changed = await self.change(user, username=name, **fields)
        await wait_for_copies(self._host)
        return changed

    async def change(self, user: StoredUser, **fields: object) -> StoredUser:
        """As `rename`, for a `username` that has been checked. It waits for no other service."""
        if "deletedAt" in user:
            raise NotFound("This user has been deleted.")
        if all(user.get(field) == value for field, value in fields.items()):
            return user
        changed = await self._store.rename_user(user, fields)
        if changed is None:
            holder = await self._store.account(str(fields["key"])) if "key" in fields else None
            if holder and holder["_id"] != user["_id"]:
                raise Taken("That name is taken; choose another.", field="username")
            raise Unavailable("The user has just been changed by another call; try again.")
        announce(self._host, user["_id"])
        tell_user(self._host, user["_id"])
        return changed
