"""The collections `push_keys`, `push_subscriptions` and `push_messages`."""

import hashlib
from collections.abc import Sequence
from datetime import datetime

from pymongo import IndexModel, UpdateOne
from pymongo.asynchronous.collection import AsyncCollection

from hexzones.protocol import times
from hexzones.service.store import Database, Document, collection, insert_new
from hexzones_dispatcher.push.documents import Message, StoredKey, Subscription

KEY_ID = "vapid"
_WAITING: Document = {"dueAt": {"$exists": True}}


def digest(*parts: str) -> str:
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:32]


class Store:
    def __init__(self, database: Database) -> None:
        self._keys: AsyncCollection[StoredKey] = collection(database, "push_keys")
        self._subscriptions: AsyncCollection[Subscription] = collection(
            database, "push_subscriptions"
        )
        self._messages: AsyncCollection[Message] = collection(database, "push_messages")

    async def create_indexes(self) -> None:
        expiry = IndexModel("expiresAt", expireAfterSeconds=0)
        await self._subscriptions.create_indexes([IndexModel("user"), expiry])
        waiting = IndexModel(["service", "dueAt"], partialFilterExpression=_WAITING)
        await self._messages.create_indexes([waiting, expiry])

    async def key(self) -> StoredKey | None:
        return await self._keys.find_one({"_id": KEY_ID})

    async def add_key(self, key: StoredKey) -> None:
        """Does nothing if another replica was first."""
        await insert_new(self._keys, key)

    async def put_subscription(self, subscription: Subscription) -> None:
        await self._subscriptions.replace_one(
            {"_id": subscription["_id"]}, subscription, upsert=True
        )

    async def subscriptions_of(self, users: Sequence[str]) -> list[Subscription]:
        """The latest to be made or renewed comes first."""
        found = await self._subscriptions.find({"user": {"$in": users}}).to_list()
        return sorted(found, key=lambda subscription: subscription["expiresAt"], reverse=True)

    async def delete_subscriptions(self, user: str, ids: Sequence[str]) -> None:
        if ids:
            await self._subscriptions.delete_many({"_id": {"$in": ids}, "user": user})

    async def add_messages(self, messages: Sequence[Message]) -> None:
        """Leaves out those that were added before."""
        changes = [UpdateOne({"_id": m["_id"]}, {"$setOnInsert": m}, upsert=True) for m in messages]
        if changes:
            await self._messages.bulk_write(changes, ordered=False)

    async def waiting(self, service: str) -> int:
        return await self._messages.count_documents({"service": service, **_WAITING})

    async def services_with_messages(self) -> list[str]:
        return await self._messages.distinct("service", {"service": {"$gt": ""}, **_WAITING})

    async def claim(self, service: str) -> Message | None:
        """The message that has waited longest, which no other replica then gets."""
        return await self._messages.find_one_and_update(
            {"service": service, "dueAt": {"$lte": times.now()}},
            {"$unset": {"dueAt": True, "content": True}},
            sort=[("dueAt", 1)],
        )

    async def put_back(self, message: Message, due_at: datetime) -> None:
        again = {"dueAt": due_at, "content": message["content"], "tries": message["tries"] + 1}
        await self._messages.update_one({"_id": message["_id"]}, {"$set": again})
