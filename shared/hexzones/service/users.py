"""Who a user id is, asked of the auth service and remembered for a while."""

from typing import NamedTuple

from cachetools import TTLCache

from hexzones.client import Link
from hexzones.protocol.messages.internal import UserChanged
from hexzones.protocol.users import User, find_computer

_KEPT = 20_000
_KEPT_SECONDS = 300


class Profile(NamedTuple):
    user: User
    partner: str | None = None
    """The authid of the outside service that this user belongs to."""
    admin: bool = False
    banned: bool = False
    muted: bool = False


class Directory:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._known: TTLCache[str, Profile] = TTLCache(_KEPT, _KEPT_SECONDS)
        link.on_lost.append(self._known.clear)

    async def get(self, user_id: str) -> Profile:
        """Raises `NotFound` for an unknown id."""
        if known := self._known.get(user_id):
            return known
        if computer := find_computer(user_id):
            return Profile(computer)
        profile = Profile(**await self._link.call("internal.auth.profile", id=user_id))
        self._known[user_id] = profile
        return profile

    def forget(self, change: UserChanged) -> None:
        self._known.pop(change["user"], None)
