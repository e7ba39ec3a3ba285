"""Finding people by name, and who is online."""

import unicodedata
from collections.abc import Iterable

from hexzones.protocol import limits
from hexzones.protocol.errors import Invalid, NotFound
from hexzones.protocol.messages import people as messages
from hexzones.protocol.names import name_key
from hexzones.protocol.people_requests import Search, Somebody
from hexzones.protocol.requests import Nothing
from hexzones.protocol.users import User, find_computer
from hexzones.service import rates
from hexzones.service.calls import Caller
from hexzones.service.host import Host
from hexzones.service.presence import Presence
from hexzones_auth.documents import StoredUser
from hexzones_auth.people_store import PeopleStore
from hexzones_auth.tokens import public


class People:
    def __init__(self, host: Host, store: PeopleStore, presence: Presence) -> None:
        self._host, self._store, self._presence = host, store, presence

    async def search(self, caller: Caller, request: Search) -> messages.People:
        """Guests share names and seldom come back, so only those who are online are found."""
        key, most = name_key(request.name), limits.SEARCH_RESULTS
        if not key:
            raise Invalid("Give some part of a name.", field="name")
        self._host.limiter.spend(rates.SEARCHES, caller.identity)
        typed = " ".join(unicodedata.normalize("NFC", request.name).split())
        found = await self._store.accounts(key, most + 1, at_start=True)
        found += await self._store.guests_among(self._presence.users, typed, most + 1)
        if len(found) <= most:
            found += await self._store.accounts(key, most + 1, at_start=False)

        def closeness(user: StoredUser) -> tuple[bool, bool, str]:
            name = name_key(user["username"])
            return name != key, not name.startswith(key), name

        return self._listed(sorted(found, key=closeness), most)

    async def online(self, caller: Caller, request: Nothing) -> messages.People:
        self._host.limiter.spend(rates.SEARCHES, caller.identity)
        found = await self._store.listed_among(self._presence.users, limits.PAGE + 1)
        found.sort(key=lambda user: ("key" not in user, name_key(user["username"])))
        return self._listed(found, limits.PAGE)

    async def find(self, caller: Caller, request: Somebody) -> User:
        if computer := find_computer(request.user):
            return computer
        user = await self._store.find(request.user)
        if user is None:
            raise NotFound("No user has that id, and no account that name.", field="user")
        return public(user)

    def _listed(self, found: Iterable[StoredUser], most: int) -> messages.People:
        users = list({user["_id"]: public(user) for user in found}.values())
        is_online = self._presence.is_online
        return {
            "users": [{**user, "online": is_online(user["id"])} for user in users[:most]],
            "more": len(users) > most,
        }
