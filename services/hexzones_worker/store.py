"""The collections `games`, `events` and `heartbeats`."""

from datetime import datetime
from typing import Any

from pymongo import IndexModel, ReturnDocument

from hexzones.protocol import times
from hexzones.protocol.users import COMPUTER_ID
from hexzones.service import paging
from hexzones.service.formats import FORMAT
from hexzones.service.store import Database, Document, insert_new

_OVER = {"status": "over"}
_LIVE: Document = {"status": "live"}
_HEARTBEAT_KEPT_SECONDS = 7 * 24 * 3600

Page = tuple[list[Document], str | None]


def event_id(game_id: str, seq: int) -> str:
    """Sorts by game, then by `seq`. Being unique, it is the fence against a stale owner."""
    return f"{game_id}:{seq:08}"


def new_event(game_id: str, seq: int) -> Document:
    return {"_id": event_id(game_id, seq), "v": FORMAT, "at": times.now()}


class Store:
    def __init__(self, database: Database) -> None:
        self._games, self._events = database["games"], database["events"]
        self._heartbeats = database["heartbeats"]

    async def create_indexes(self) -> None:
        await self._games.create_indexes(
            [
                IndexModel(["createdAt", "_id"], partialFilterExpression=_LIVE),
                IndexModel(["endedAt", "_id"], partialFilterExpression=_OVER),
                IndexModel(["partners", "endedAt", "_id"], partialFilterExpression=_OVER),
                IndexModel(["players.id", "endedAt", "_id"], partialFilterExpression=_OVER),
                IndexModel(["listedFor", "endedAt", "_id"], partialFilterExpression=_OVER),
            ]
        )
        await self._heartbeats.create_index("at", expireAfterSeconds=_HEARTBEAT_KEPT_SECONDS)

    async def add_game(self, game: Document) -> bool:
        """False if the id is in use."""
        return await insert_new(self._games, game)

    async def game(self, game_id: str) -> Document | None:
        return await self._games.find_one({"_id": game_id})

    async def mark_over(self, game_id: str, **ending: Any) -> Document | None:
        """`endedAt` is the database's time, so that all workers' games share one order."""
        return await self._games.find_one_and_update(
            {"_id": game_id, **_LIVE},
            {"$set": {**_OVER, **ending}, "$currentDate": {"endedAt": True}},
            return_document=ReturnDocument.AFTER,
        )

    async def note_activity(self, game_id: str, at: datetime) -> None:
        await self._games.update_one({"_id": game_id}, {"$max": {"activeAt": at}})

    async def active(
        self, online: list[str], *, with_computers: bool = False
    ) -> dict[str, list[str]]:
        """The players of each game that has a clock, a player online, or only computers."""
        computer = {"$regex": COMPUTER_ID.pattern}
        is_active = [
            {"clock": {"$ne": None}},
            {"players.id": {"$in": online}},
            {"players": {"$not": {"$elemMatch": {"id": {"$not": computer}}}}},
        ]
        query = _LIVE | {"$or": is_active} | ({"players.id": computer} if with_computers else {})
        found = self._games.find(query, {"players.id": 1}, sort=[("createdAt", -1)])
        return {game["_id"]: [p["id"] for p in game["players"]] for game in await found.to_list()}

    async def idle(self, since: datetime, most: int) -> list[str]:
        """Games with no clock that are not known to have had a move since then."""
        old = {"createdAt": {"$lt": since}, "activeAt": {"$not": {"$gte": since}}}
        found = self._games.find(_LIVE | old | {"clock": None}, {"_id": 1}, limit=most)
        return [game["_id"] for game in await found.to_list()]

    async def live(self, after: str | None) -> Page:
        return await paging.page(self._games, _LIVE, "createdAt", after)

    async def finished(self, partner: str | None, after: str | None) -> Page:
        query = _OVER if partner is None else _OVER | {"partners": partner}
        return await paging.page(self._games, query, "endedAt", after, newest_first=False)

    async def finished_by(self, user_id: str, after: str | None, *, every: bool) -> Page:
        """The user's public games, or with `every` the private ones too."""
        query = _OVER | {"players.id" if every else "listedFor": user_id}
        return await paging.page(self._games, query, "endedAt", after)

    async def add_events(self, events: list[Document]) -> None:
        await self._events.insert_many(events, ordered=False)

    async def events(self, game_id: str) -> list[Document]:
        span = {"$gt": f"{game_id}:", "$lt": f"{game_id};"}
        return await self._events.find({"_id": span}, sort=[("_id", 1)], batch_size=5000).to_list()

    async def confirm(self, game_id: str, events: list[Document]) -> bool:
        """Whether a game and the events that were read of it are still there, and now durable.

        A failover or a power cut can take back what a read has returned. Only the newest document
        can be in doubt, and an update that changes nothing still waits for the write concern.
        """
        collection, same = self._games, {"_id": game_id}
        if events:
            collection, same = self._events, {key: events[-1][key] for key in ("_id", "at")}
        return (await collection.update_one(same, {"$set": same})).matched_count == 1

    async def beat(self, worker: str, time: int) -> None:
        beat = {"t": time, "at": times.now(), "v": FORMAT}
        await self._heartbeats.update_one({"_id": worker}, {"$set": beat}, upsert=True)

    async def last_beat(self, worker: str) -> int:
        beat = await self._heartbeats.find_one({"_id": worker})
        return int(beat["t"]) if beat else 0
