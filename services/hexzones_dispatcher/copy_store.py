"""The names and titles in the collection `rooms`, changed in batches with no announcement."""

from pymongo import IndexModel

from hexzones.protocol.users import User
from hexzones.service.renames import outdated
from hexzones.service.store import Database, Document

_ENDED = {"status": {"$in": ["over", "closed"]}}
_TITLED = {"name": {"$gt": ""}}
_BATCH = 500


class CopyStore:
    def __init__(self, database: Database) -> None:
        self._rooms = database["rooms"]

    async def create_indexes(self) -> None:
        await self._rooms.create_indexes(
            [
                IndexModel(["players.id", "_id"], partialFilterExpression=_ENDED),
                IndexModel(["creator", "name"], partialFilterExpression=_TITLED),
            ]
        )

    async def rename(self, user: User) -> None:
        """In the rooms that have ended."""
        query = {"players": {"$elemMatch": outdated(user)}, **_ENDED}
        after = ""
        while ids := await self._ids(query | {"_id": {"$gt": after}}, order="_id"):
            await self._change(ids, query, {"players.$": user})
            after = ids[-1]

    async def retitle(self, creator: str, old: str | None, new: str) -> None:
        """The creator's rooms with the title `old`, or with None those that have any."""
        query = {"creator": creator, "$and": [_TITLED, {"name": old or {"$ne": new}}]}
        while ids := await self._ids(query, order="name"):
            await self._change(ids, query, {"name": new})

    async def _ids(self, query: Document, order: str) -> list[str]:
        found = self._rooms.find(query, {"_id": 1}, sort=[order], limit=_BATCH)
        return [room["_id"] async for room in found]

    async def _change(self, ids: list[str], query: Document, fields: Document) -> None:
        change = {"$set": fields, "$inc": {"version": 1}}
        await self._rooms.update_many(query | {"_id": {"$in": ids}}, change)
