"""Who a user id is, asked of the auth service and remembered for a while."""

import time
from collections import OrderedDict
from typing import Any, NamedTuple

from hexzones.client import Link
from hexzones.protocol.users import User, find_computer

_KEPT = 20_000
_KEPT_SECONDS = 300


class Profile(NamedTuple):
    user: User
    partner: str | None = None
    """The authid of the outside service that this user belongs to."""
    admin: bool = False
    banned: bool = False


class Directory:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._known: OrderedDict[str, tuple[Profile, float]] = OrderedDict()
        link.on_lost.append(self._known.clear)

    async def get(self, user_id: str) -> Profile:
        """Raises `NotFound` for an unknown id."""
        if (known := self._known.get(user_id)) and known[1] > time.monotonic():
            return known[0]
        if computer := find_computer(user_id):
            return Profile(computer)
        profile = Profile(**await self._link.call("internal.auth.profile", id=user_id))
        self._known[user_id] = profile, time.monotonic() + _KEPT_SECONDS
        if len(self._known) > _KEPT:
            self._known.popitem(last=False)
        return profile

    def forget(self, change: Any) -> None:
        self._known.pop(change["user"], None)
