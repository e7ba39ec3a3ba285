"""Hands a service every change of a user's name, so that it can mend the copies that it keeps.

A deletion is such a change, to a User who is `deleted`. Auth lists the changes from its stored
users, so a lost event only delays one. A call that was under way, or a replica with the old name
in its cache, can still make a new copy of the old name. So a change comes again at every sweep
until it has *settled*, which is when no cache can hold the old name any more.
"""

import asyncio
from collections.abc import Awaitable, Callable

from cachetools import TTLCache
from pymongo.asynchronous.collection import AsyncCollection

from hexzones.protocol import uris
from hexzones.protocol.errors import Unavailable
from hexzones.protocol.messages.basic import Empty
from hexzones.protocol.messages.internal import Rename
from hexzones.protocol.requests import Nothing
from hexzones.protocol.users import User
from hexzones.service.calls import SERVICES, Caller, Procedure
from hexzones.service.formats import FORMAT
from hexzones.service.host import Host
from hexzones.service.results import Cursor
from hexzones.service.store import Document, collection

_FOLLOWERS = ("worker", "dispatcher", "league")
_CATCH_UP = "internal.renames."
_WAIT_SECONDS = 1.5
_REMEMBERED = 100_000


async def follow_renames(host: Host, name: str, mend: Callable[[Rename], Awaitable[None]]) -> None:
    """Calls `mend` in every replica, with one change at a time and with each several times.

    The place in the list is kept in the collection `<name>_cursor`.
    """
    cursors: AsyncCollection[Cursor] = collection(host.database, f"{name}_cursor")
    just_mended: TTLCache[str, Rename] = TTLCache(_REMEMBERED, host.settings.sweep_seconds / 2)
    one_at_a_time = asyncio.Lock()

    async def is_mended(change: Rename) -> bool:
        user_id = change["user"]["id"]
        if just_mended.get(user_id) != change:
            host.users.forget({"user": user_id})
            if not await host.attempt(mend(change)):
                return False
            just_mended[user_id] = change
        return True

    async def catch_up() -> None:
        """A change that fails holds back the cursor, but not the changes after it."""
        async with one_at_a_time:
            stored = await cursors.find_one({"_id": "renames"})
            after, all_mended = stored["after"] if stored else None, True
            while True:
                page = await host.link.call("internal.auth.renames", after=after)
                for change in page["renames"]:
                    all_mended &= await is_mended(change)
                    if all_mended and change["settled"]:
                        place = {"$set": {"after": change["cursor"], "v": FORMAT}}
                        await cursors.update_one({"_id": "renames"}, place, upsert=True)
                if (after := page["next"]) is None:
                    break
        if not all_mended:
            raise Unavailable("A changed name has not reached all of its copies yet.")

    async def answer(caller: Caller, request: Nothing) -> Empty:
        await catch_up()
        return {}

    catch_up_now = host.every(host.settings.sweep_seconds, catch_up)
    host.serve({_CATCH_UP + name: Procedure(Nothing, answer, SERVICES)})
    await host.link.subscribe(uris.USER_RENAMED, lambda _: catch_up_now())


async def wait_for_copies(host: Host) -> None:
    """Gives the services a moment, so that the usual caller finds no old name after the answer."""
    calls = asyncio.gather(
        *(host.link.call_once(_CATCH_UP + name) for name in _FOLLOWERS), return_exceptions=True
    )
    await asyncio.wait([calls], timeout=_WAIT_SECONDS)


def is_outdated(copy: User, user: User) -> bool:
    """A deletion is final, so a rename that comes late cannot undo it."""
    return copy["id"] == user["id"] and copy != user and "deleted" not in copy


def outdated(user: User, path: str = "") -> Document:
    """`is_outdated` as a query, for copies whose fields' names start with `path`."""
    query: Document = {f"{path}id": user["id"], f"{path}deleted": {"$ne": True}}
    if "deleted" not in user:
        shown = {f"{path}username": user["username"], f"{path}guest": user["guest"]}
        query["$nor"] = [shown]
    return query
