"""Who a user id is, asked of the auth service and remembered for a while."""

from collections.abc import Sequence
from typing import NamedTuple

from cachetools import TTLCache

from hexzones.client import Link
from hexzones.protocol.messages.internal import UserChanged
from hexzones.protocol.users import User, find_computer

_KEPT = 20_000
KEPT_SECONDS = 300


class Profile(NamedTuple):
    user: User
    partner: str | None = None
    """The authid of the outside service that this user belongs to."""
    admin: bool = False
    banned: bool = False
    muted: bool = False
    blocks: Sequence[str] = ()
    """The ids of the users whom this one has blocked."""


def are_blocked(one: Profile, other: Profile) -> bool:
    """Whether either has blocked the other."""
    return one.user["id"] in other.blocks or other.user["id"] in one.blocks


class Directory:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._known: TTLCache[str, Profile] = TTLCache(_KEPT, KEPT_SECONDS)
        self._changes = 0
        link.on_join.append(self._forget_all)

    async def get(self, user_id: str) -> Profile:
        """Raises `NotFound` for an unknown id."""
        if known := self._known.get(user_id):
            return known
        if computer := find_computer(user_id):
            return Profile(computer)
        changes = self._changes
        profile = Profile(**await self._link.call("internal.auth.profile", id=user_id))
        if changes == self._changes:  # Else it may have been read just before it changed.
            self._known[user_id] = profile
        return profile

    async def blocks_any(self, user_id: str, others: Sequence[str]) -> bool:
        """Whether there is a block, either way round, between the user and one of the others."""
        own = await self.get(user_id)
        for other in others:
            if other != user_id and are_blocked(own, await self.get(other)):
                return True
        return False

    def forget(self, change: UserChanged) -> None:
        self._changes += 1
        self._known.pop(change["user"], None)

    async def _forget_all(self) -> None:
        """A change may have been missed."""
        self._known.clear()
