"""The queries on `users` for finding people and for blocks."""

import re
from collections.abc import Sequence
from itertools import islice

from pymongo import ReturnDocument
from pymongo.asynchronous.collection import AsyncCollection

from hexzones.protocol import limits
from hexzones.protocol.names import name_key
from hexzones.service.store import Database, Document, collection
from hexzones_auth.documents import StoredUser

_IDS_AT_ONCE = 1000
_MOST_IDS = 20_000

_EXISTS: Document = {"deletedAt": None}
_IN_GOOD_STANDING: Document = {**_EXISTS, "banned": {"$ne": True}}
_LISTED: Document = {**_IN_GOOD_STANDING, "$or": [{"key": {"$exists": True}}, {"external": None}]}
"""The guests that a partner or a gateway has made are that one's own business."""
_PUBLIC = ["username", "key"]


class PeopleStore:
    def __init__(self, database: Database) -> None:
        self._users: AsyncCollection[StoredUser] = collection(database, "users")

    async def find(self, id_or_name: str) -> StoredUser | None:
        by_id = await self._users.find_one({"_id": id_or_name, **_EXISTS})
        return by_id or await self._users.find_one({"key": name_key(id_or_name), **_EXISTS})

    async def users(self, ids: Sequence[str]) -> list[StoredUser]:
        return await self._users.find({"_id": {"$in": ids}, **_EXISTS}, _PUBLIC).to_list()

    async def accounts(self, part: str, most: int, *, at_start: bool) -> list[StoredUser]:
        """Those whose folded name holds `part`, in order. Only the names' index is searched."""
        pattern = ("^" if at_start else "") + re.escape(part)
        found = self._users.find({"key": {"$regex": pattern}, **_IN_GOOD_STANDING}, _PUBLIC)
        return await found.sort("key").limit(most).to_list()

    async def guests_among(self, ids: Sequence[str], part: str, most: int) -> list[StoredUser]:
        named = {"key": None, "username": {"$regex": re.escape(part), "$options": "i"}}
        return await self.listed_among(ids, most, named)

    async def listed_among(
        self, ids: Sequence[str], most: int, query: Document | None = None
    ) -> list[StoredUser]:
        found: list[StoredUser] = []
        rest = islice(ids, _MOST_IDS)
        while len(found) < most and (some := list(islice(rest, _IDS_AT_ONCE))):
            cursor = self._users.find({"_id": {"$in": some}, **_LISTED, **(query or {})}, _PUBLIC)
            found += await cursor.limit(most - len(found)).to_list()
        return found

    async def block(self, by: str, user_id: str) -> list[str] | None:
        """The blocks of `by`, or None if there is no room for another."""
        has_room = [{"blocks": user_id}, {f"blocks.{limits.BLOCKS - 1}": {"$exists": False}}]
        return await self._change({"_id": by, "$or": has_room}, {"$addToSet": {"blocks": user_id}})

    async def unblock(self, by: str, ids: Sequence[str]) -> list[str]:
        return await self._change({"_id": by}, {"$pull": {"blocks": {"$in": ids}}}) or []

    async def blocks(self, by: str) -> list[str]:
        user = await self._users.find_one({"_id": by}, ["blocks"])
        return user.get("blocks", []) if user else []

    async def _change(self, query: Document, change: Document) -> list[str] | None:
        user = await self._users.find_one_and_update(
            query, change, ["blocks"], return_document=ReturnDocument.AFTER
        )
        return None if user is None else user.get("blocks", [])
