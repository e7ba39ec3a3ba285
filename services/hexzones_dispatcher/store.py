"""The collections `rooms`, `queues` and `leases`."""

from collections.abc import Sequence
from datetime import datetime

from pymongo import IndexModel, ReturnDocument, UpdateOne
from pymongo.asynchronous.collection import AsyncCollection
from pymongo.errors import DuplicateKeyError

from hexzones.protocol import times
from hexzones.service import paging
from hexzones.service.formats import FORMAT
from hexzones.service.store import Database, Document, collection, insert_new
from hexzones_dispatcher.documents import Queue, SoughtGame, StoredLease
from hexzones_dispatcher.room import Room

_OPEN = {"status": {"$in": ["waiting", "starting", "started"]}}
_OFFERED: Document = {"offered": True}
_CHALLENGE: Document = {"status": "waiting", "challenged": {"$type": "string"}}
_REQUESTS_REMEMBERED = 200


def _document(room: Room) -> Document:
    """`offered` is there for an index: finished rooms are many, and open offers few."""
    return room.model_dump(by_alias=True) | (_OFFERED if room.is_offer else {})


class Store:
    def __init__(self, database: Database) -> None:
        self._rooms = database["rooms"]
        self._queues: AsyncCollection[Queue] = collection(database, "queues")
        self._leases: AsyncCollection[StoredLease] = collection(database, "leases")

    async def create_indexes(self) -> None:
        holds_slot = {"slot": {"$type": "int"}}
        await self._rooms.create_indexes(
            [
                IndexModel(["status", "createdAt", "_id"], partialFilterExpression=_OPEN),
                IndexModel(["status", "kind", "createdAt", "_id"], partialFilterExpression=_OPEN),
                IndexModel("players.id", partialFilterExpression=_OPEN),
                IndexModel(["offered", "players.id"], partialFilterExpression=_OFFERED),
                IndexModel("challenged", partialFilterExpression=_CHALLENGE),
                IndexModel(["creator", "slot"], unique=True, partialFilterExpression=holds_slot),
            ]
        )
        is_waiting = {"waiting.user": {"$exists": True}}
        await self._queues.create_index(
            "waiting.user", unique=True, partialFilterExpression=is_waiting
        )
        await self._leases.create_index("until", expireAfterSeconds=0)

    async def add_room(self, room: Room) -> bool:
        """False if its id or its slot is in use."""
        return await insert_new(self._rooms, _document(room))

    async def replace_room(self, before: Room, after: Room) -> bool:
        """False if the room has changed since `before` was read."""
        unchanged = {"_id": before.id, "version": before.version}
        result = await self._rooms.replace_one(unchanged, _document(after))
        return result.matched_count == 1

    async def end_room(self, room_id: str) -> Room | None:
        """The room, if this is what ended it."""
        found = await self._rooms.find_one_and_update(
            {"_id": room_id, "status": {"$in": ["starting", "started"]}},
            {"$set": {"status": "over"}, "$inc": {"version": 1}},
            return_document=ReturnDocument.AFTER,
        )
        return None if found is None else Room.model_validate(found)

    async def room(self, room_id: str) -> Room | None:
        found = await self._rooms.find_one({"_id": room_id})
        return None if found is None else Room.model_validate(found)

    async def listed(
        self, status: str, kind: str | None, after: str | None
    ) -> tuple[list[Room], str | None]:
        query: Document = {"status": status, "private": False}
        if status == "waiting":
            query["hostOffline"] = {"$ne": True}
        else:
            query["password"] = None
        if kind is not None:
            query["kind"] = kind
        found, following = await paging.page(self._rooms, query, "createdAt", after)
        return list(map(Room.model_validate, found)), following

    async def rooms_of(self, user_id: str) -> list[Room]:
        rooms = await self._find({"players.id": user_id, **_OPEN})
        return sorted(rooms, key=lambda room: room.created_at, reverse=True)

    async def rooms_in(self, status: str) -> list[Room]:
        return await self._find({"status": status})

    async def waiting_rooms_of(self, users: Sequence[str]) -> list[Room]:
        return await self._find({"players.id": {"$in": users}, "status": "waiting"})

    async def challenges_to(self, users: Sequence[str]) -> list[Room]:
        """Those that wait for an answer, oldest first."""
        rooms = await self._find({"$and": [_CHALLENGE, {"challenged": {"$in": users}}]})
        return sorted(rooms, key=lambda room: room.created_at)

    async def challenges_since(self, moment: datetime) -> list[Room]:
        return await self._find(_CHALLENGE | {"createdAt": {"$gte": moment}})

    async def rooms_with_offers(self, users: Sequence[str] | None = None) -> list[Room]:
        """Of these users or of anyone: the rematches on offer, and the fast challenges."""
        return await self._find(
            _OFFERED | ({} if users is None else {"players.id": {"$in": users}})
        )

    async def open_among(self, room_ids: Sequence[str]) -> list[str]:
        found = self._rooms.find({"_id": {"$in": room_ids}, **_OPEN}, {"_id": 1})
        return [room["_id"] async for room in found]

    async def used_slots(self, creator: str) -> set[int]:
        return {r.slot for r in await self.rooms_of(creator) if r.creator == creator and r.slot}

    async def mark_seen(self, room_ids: Sequence[str]) -> None:
        await self._rooms.update_many({"_id": {"$in": room_ids}}, {"$set": {"seenAt": times.now()}})

    async def _find(self, query: Document) -> list[Room]:
        return list(map(Room.model_validate, await self._rooms.find(query).to_list()))

    async def enqueue(self, key: str, game: SoughtGame, user_id: str, request: str) -> Queue:
        """Gives the user one ticket, in this queue, unless it has seen the request before."""
        change = {
            "$push": {
                "waiting": {"user": user_id},
                "requests": {"$each": [request], "$slice": -_REQUESTS_REMEMBERED},
            },
            "$setOnInsert": {"v": FORMAT, "game": game, "paired": []},
            "$set": {"usedAt": times.now()},
        }
        absent = {"_id": key, "waiting.user": {"$ne": user_id}, "requests": {"$ne": request}}
        while True:
            try:
                queue = await self._queues.find_one_and_update(
                    absent, change, upsert=True, return_document=ReturnDocument.AFTER
                )
                assert queue is not None
                return queue
            except DuplicateKeyError:
                queue = await self.queue(key)
            if queue and ({"user": user_id} in queue["waiting"] or request in queue["requests"]):
                return queue
            await self.dequeue(user_id, unless=key)

    async def dequeue(self, user_id: str, unless: str | None = None) -> None:
        await self._queues.update_one(
            {"waiting.user": user_id, "_id": {"$ne": unless}},
            {"$pull": {"waiting": {"user": user_id}}},
        )

    async def sought_by(self, user_id: str) -> SoughtGame | None:
        queue = await self._queues.find_one({"waiting.user": user_id}, {"game": 1})
        return None if queue is None else queue["game"]

    async def seekers(self, among: Sequence[str] | None = None) -> set[str]:
        query = {} if among is None else {"waiting.user": {"$in": among}}
        found = set(await self._queues.distinct("waiting.user", query))
        return found if among is None else found.intersection(among)

    async def queue(self, key: str) -> Queue | None:
        return await self._queues.find_one({"_id": key})

    async def queues(self) -> list[Queue]:
        return await self._queues.find().to_list()

    async def pair(self, key: str, users: list[str], room_id: str) -> None:
        """In one step, takes the users' tickets if all are still there, and notes their room."""
        await self._queues.update_one(
            {"_id": key, "waiting.user": {"$all": users}},
            {
                "$pull": {"waiting": {"user": {"$in": users}}},
                "$push": {"paired": {"room": room_id, "users": users}},
            },
        )

    async def forget_pairing(self, key: str, room_id: str) -> None:
        await self._queues.update_one({"_id": key}, {"$pull": {"paired": {"room": room_id}}})

    async def delete_empty_queues(self, before: datetime) -> None:
        await self._queues.delete_many({"waiting": [], "paired": [], "usedAt": {"$lt": before}})

    async def set_leases(self, users: Sequence[str], until: datetime) -> None:
        lease = {"$set": {"until": until, "v": FORMAT}}
        changes = [UpdateOne({"_id": user}, lease, upsert=True) for user in users]
        await self._leases.bulk_write(changes, ordered=False)

    async def leases(self) -> dict[str, datetime]:
        """With those that have just ended, of which a router may not have heard."""
        found = await self._leases.find().to_list()
        return {lease["_id"]: lease["until"] for lease in found}
