"""The one way that a user's name changes. Other services then mend their copies of it."""

from hexzones.protocol import uris
from hexzones.protocol.errors import NotFound, Taken, Unavailable
from hexzones.protocol.messages.internal import UserChanged
from hexzones.protocol.names import name_key
from hexzones.service.host import Host
from hexzones_auth.documents import StoredUser
from hexzones_auth.names import display_name
from hexzones_auth.store import Store


class Renaming:
    def __init__(self, host: Host, store: Store) -> None:
        self._host, self._store = host, store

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
        return await self.change(user, username=name, **fields)

    async def change(self, user: StoredUser, **fields: object) -> StoredUser:
        """As `rename`, for a `username` that has been checked."""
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
        self._host.link.publish(uris.USER_CHANGED, UserChanged(user=user["_id"]), to=[])
        return changed
