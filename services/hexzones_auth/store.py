"""The collections `users` and `tokens`."""

from pymongo import IndexModel, ReturnDocument
from pymongo.asynchronous.collection import AsyncCollection
from pymongo.errors import DuplicateKeyError

from hexzones.service import paging
from hexzones.service.store import Database, Document, collection, insert_new
from hexzones_auth.documents import HeldToken, StoredToken, StoredUser

_IDS_AT_ONCE = 5000
_RENAMED = {"renamedAt": {"$exists": True}}


class Store:
    def __init__(self, database: Database) -> None:
        self._users: AsyncCollection[StoredUser] = collection(database, "users")
        self._tokens: AsyncCollection[StoredToken] = collection(database, "tokens")
        self._held: AsyncCollection[HeldToken] = collection(database, "tokens")
        """The same collection, for the query that joins it to `users`."""

    async def create_indexes(self) -> None:
        await self._users.create_indexes(
            [IndexModel(field, unique=True, sparse=True) for field in ("key", "external")]
        )
        await self._users.create_indexes(
            [
                IndexModel(["renamedAt", "_id"], partialFilterExpression=_RENAMED),
                IndexModel("subject", unique=True, sparse=True),
                IndexModel("unfinished", sparse=True),
            ]
        )
        await self._tokens.create_indexes(
            [IndexModel("authid"), IndexModel("id"), IndexModel("expiresAt", expireAfterSeconds=0)]
        )

    async def add_user(self, user: StoredUser) -> bool:
        """False if its name, or its partner's id for it, is in use."""
        return await insert_new(self._users, user)

    async def user(self, user_id: str) -> StoredUser | None:
        return await self._users.find_one({"_id": user_id})

    async def account(self, key: str) -> StoredUser | None:
        return await self._users.find_one({"key": key})

    async def external_user(self, external: str) -> StoredUser | None:
        return await self._users.find_one({"external": external})

    async def subject_user(self, subject: str) -> StoredUser | None:
        return await self._users.find_one({"subject": subject})

    async def replace_password(self, user: StoredUser, hashed: str) -> bool:
        """False if the password has changed since the read, or the user has been deleted."""
        same = {"_id": user["_id"], "password": user.get("password"), "deletedAt": None}
        return (
            await self._users.update_one(same, {"$set": {"password": hashed}})
        ).matched_count > 0

    async def banned_among(self, ids: list[str]) -> list[str]:
        return await self._users.distinct("_id", {"_id": {"$in": ids}, "banned": True})

    async def change_user(self, user_id: str, **fields: object) -> StoredUser | None:
        return await self._users.find_one_and_update(
            {"_id": user_id, "deletedAt": None},
            {"$set": fields},
            return_document=ReturnDocument.AFTER,
        )

    async def rename_user(self, user: StoredUser, fields: Document) -> StoredUser | None:
        """None if the name is in use, or if the user has been renamed or deleted since the read."""
        same = {field: user.get(field) for field in ("_id", "key", "renamedAt", "deletedAt")}
        change = {"$set": fields, "$currentDate": {"renamedAt": True}}
        try:
            return await self._users.find_one_and_update(
                same, change, return_document=ReturnDocument.AFTER
            )
        except DuplicateKeyError:
            return None

    async def renamed(self, after: str | None) -> tuple[list[StoredUser], str | None]:
        return await paging.page(self._users, _RENAMED, "renamedAt", after, newest_first=False)

    async def has_admin_besides(self, user_id: str) -> bool:
        other = {"admin": True, "banned": {"$ne": True}, "_id": {"$ne": user_id}}
        return await self._users.find_one(other, {"_id": 1}) is not None

    async def delete_user(self, user: StoredUser, name: str) -> StoredUser | None:
        """Keeps only the fields named here. None if the password has changed since the read."""
        now = {"$ifNull": ["$deletedAt", "$$NOW"]}
        kept = {field: f"${field}" for field in ("_id", "v", "createdAt", "partner")}
        marks = {"updatedAt": now, "renamedAt": now, "deletedAt": now}
        remains = kept | marks | {"username": name, "banned": True, "unfinished": True}
        same = [{"password": user.get("password")}, {"deletedAt": {"$exists": True}}]
        return await self._users.find_one_and_update(
            {"_id": user["_id"], "$or": same},
            [{"$replaceWith": remains}],
            return_document=ReturnDocument.AFTER,
        )

    async def unfinished_deletions(self) -> list[StoredUser]:
        return await self._users.find({"unfinished": True}).to_list()

    async def finish_deletion(self, user_id: str) -> None:
        await self._users.update_one({"_id": user_id}, {"$unset": {"unfinished": ""}})

    async def add_token(self, token: StoredToken) -> None:
        await self._tokens.insert_one(token)

    async def token(self, digest: str) -> HeldToken | None:
        join = {"from": "users", "localField": "authid", "foreignField": "_id", "as": "holders"}
        found = await self._held.aggregate([{"$match": {"_id": digest}}, {"$lookup": join}])
        return await anext(found, None)

    async def token_ids(self, authid: str) -> list[str]:
        return [token["id"] async for token in self._tokens.find({"authid": authid}, {"id": 1})]

    async def tokens_among(self, ids: list[str]) -> set[str]:
        found: set[str] = set()
        for first in range(0, len(ids), _IDS_AT_ONCE):
            some = {"id": {"$in": ids[first : first + _IDS_AT_ONCE]}}
            found.update(await self._tokens.distinct("id", some))
        return found

    async def delete_tokens(self, ids: list[str]) -> None:
        await self._tokens.delete_many({"id": {"$in": ids}})
