"""Takes a changed name to the user's rooms. A deleted user also leaves, and loses their titles."""

from functools import partial, reduce

from hexzones.protocol.fields import Request, Title
from hexzones.protocol.messages.basic import Empty
from hexzones.protocol.messages.internal import Rename
from hexzones.protocol.uris import SERVICE
from hexzones.protocol.users import User
from hexzones.service.calls import Caller
from hexzones.service.host import Host
from hexzones.service.renames import is_outdated
from hexzones_dispatcher.copy_store import CopyStore
from hexzones_dispatcher.lifecycle import Lifecycle
from hexzones_dispatcher.room import Room
from hexzones_dispatcher.store import Store


class Retitle(Request):
    old: Title
    new: Title


class Renames:
    def __init__(self, host: Host, store: Store, copies: CopyStore, lifecycle: Lifecycle) -> None:
        self._host = host
        self._store, self._copies, self._lifecycle = store, copies, lifecycle

    async def mend(self, change: Rename) -> None:
        """Open rooms come first, so that one that ends in the meantime is not missed."""
        user = change["user"]
        rooms = await self._store.rooms_of(user["id"])
        if "deleted" in user:
            rooms += await self._store.rooms_with_offers([user["id"]])
        for room in rooms:
            after, _ = await self._lifecycle.change(room, partial(_mended, user))
            await self._lifecycle.follow_presence(after)
        await self._copies.rename(user)
        if "deleted" in user:
            await self._copies.retitle(user["id"], None, "")
            await self._host.link.call("internal.lobby.depart", id=user["id"], forGood=True)

    async def retitle(self, caller: Caller, request: Retitle) -> Empty:
        """A league's rooms bear its title."""
        if request.old not in ("", request.new):
            await self._copies.retitle(SERVICE, request.old, request.new)
        return {}


def _mended(user: User, room: Room) -> Room:
    if any(is_outdated(player, user) for player in room.players):
        room = room.changed(players=[user if p["id"] == user["id"] else p for p in room.players])
    if "deleted" not in user:
        return room
    if room.name and room.creator == user["id"]:
        room = room.changed(name="")
    # There can be no rematch, so the others' offers go too.
    return reduce(Room.without, room.user_ids if room.has_game else [user["id"]], room)
