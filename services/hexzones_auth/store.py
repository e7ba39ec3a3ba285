"""The collections `users` and `tokens`."""

from typing import Any

from pymongo import IndexModel, ReturnDocument

from hexzones.service.formats import FORMAT
from hexzones.service.store import Database, Document, insert_new


class Store:
    def __init__(self, database: Database) -> None:
        self._users, self._tokens = database["users"], database["tokens"]

    async def create_indexes(self) -> None:
        await self._users.create_indexes(
            [IndexModel(field, unique=True, sparse=True) for field in ("key", "external")]
        )
        await self._tokens.create_indexes(
            [IndexModel("authid"), IndexModel("id"), IndexModel("expiresAt", expireAfterSeconds=0)]
        )

    async def add_user(self, user: Document) -> bool:
        """False if its name, or its partner's id for it, is in use."""
        return await insert_new(self._users, {**user, "v": FORMAT})

    async def user(self, user_id: str) -> Document | None:
        return await self._users.find_one({"_id": user_id})

    async def account(self, key: str) -> Document | None:
        return await self._users.find_one({"key": key})

    async def external_user(self, external: str) -> Document | None:
        return await self._users.find_one({"external": external})

    async def banned_among(self, ids: list[str]) -> list[str]:
        return await self._users.distinct("_id", {"_id": {"$in": ids}, "banned": True})

    async def change_user(self, user_id: str, **fields: Any) -> Document | None:
        return await self._users.find_one_and_update(
            {"_id": user_id}, {"$set": fields}, return_document=ReturnDocument.AFTER
        )

    async def add_token(self, token: Document) -> None:
        await self._tokens.insert_one({**token, "v": FORMAT})

    async def token(self, digest: str) -> Document | None:
        """With `holders`: a list of its user, which is empty for a partner's token."""
        join = {"from": "users", "localField": "authid", "foreignField": "_id", "as": "holders"}
        found = await self._tokens.aggregate([{"$match": {"_id": digest}}, {"$lookup": join}])
        return await anext(found, None)

    async def token_ids(self, authid: str) -> list[str]:
        return [token["id"] async for token in self._tokens.find({"authid": authid}, {"id": 1})]

    async def delete_tokens(self, ids: list[str]) -> None:
        await self._tokens.delete_many({"id": {"$in": ids}})
