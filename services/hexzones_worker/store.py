"""The collections `games`, `events` and `heartbeats`."""

from datetime import datetime
from typing import TypeVar

from pymongo import IndexModel, ReturnDocument
from pymongo.asynchronous.collection import AsyncCollection

from hexzones.protocol import times
from hexzones.protocol.messages.internal import Turn
from hexzones.protocol.users import COMPUTER_ID
from hexzones.service import paging
from hexzones.service.formats import FORMAT
from hexzones.service.store import Database, Document, collection, insert_new, is_sharded
from hexzones_worker.documents import (
    EndedGame,
    Ending,
    Event,
    Happening,
    Heartbeat,
    LiveGame,
    StoredGame,
)

_OVER = {"status": "over"}
_LIVE: Document = {"status": "live"}
_HEARTBEAT_KEPT_SECONDS = 7 * 24 * 3600

D = TypeVar("D")
Page = tuple[list[D], str | None]


def event_id(game_id: str, seq: int) -> str:
    """Sorts by game, then by `seq`. Being unique, it is the fence against a stale owner."""
    return f"{game_id}:{seq:08}"


def events_of(game_id: str) -> Document:
    return {"_id": {"$gt": f"{game_id}:", "$lt": f"{game_id};"}}


def new_event(game_id: str, seq: int, happening: Happening) -> Event:
    return {"_id": event_id(game_id, seq), "v": FORMAT, "at": times.now(), **happening}


class Store:
    def __init__(self, database: Database) -> None:
        self._games: AsyncCollection[StoredGame] = collection(database, "games")
        self._ended: AsyncCollection[EndedGame] = collection(database, "games")
        """The same collection, for queries that find only games that are over."""
        self._events: AsyncCollection[Event] = collection(database, "events")
        self._heartbeats: AsyncCollection[Heartbeat] = collection(database, "heartbeats")

    @property
    def is_sharded(self) -> bool:
        return is_sharded(self._events.database)

    async def create_indexes(self) -> None:
        await self._games.create_indexes(
            [
                IndexModel(["createdAt", "_id"], partialFilterExpression=_LIVE),
                IndexModel(["players.id", "createdAt", "_id"], partialFilterExpression=_LIVE),
                IndexModel(["endedAt", "_id"], partialFilterExpression=_OVER),
                IndexModel(["partners", "endedAt", "_id"], partialFilterExpression=_OVER),
                IndexModel(["players.id", "endedAt", "_id"], partialFilterExpression=_OVER),
                IndexModel(["listedFor", "endedAt", "_id"], partialFilterExpression=_OVER),
            ]
        )
        await self._heartbeats.create_index("at", expireAfterSeconds=_HEARTBEAT_KEPT_SECONDS)

    async def add_game(self, game: LiveGame) -> bool:
        """False if the id is in use."""
        return await insert_new(self._games, game)

    async def game(self, game_id: str) -> StoredGame | None:
        return await self._games.find_one({"_id": game_id})

    async def mark_over(self, game_id: str, ending: Ending) -> EndedGame | None:
        """`endedAt` is the database's time, so that all workers' games share one order."""
        return await self._ended.find_one_and_update(
            {"_id": game_id, **_LIVE},
            {"$set": {**_OVER, **ending}, "$currentDate": {"endedAt": True}},
            return_document=ReturnDocument.AFTER,
        )

    async def note_rest(self, game_id: str, active_at: datetime, turn: Turn) -> None:
        note = {"$max": {"activeAt": active_at}, "$set": {"turnAtRest": turn}}
        await self._games.update_one({"_id": game_id}, note)

    async def played_by(self, user_id: str, ids: list[str] | None, most: int) -> list[LiveGame]:
        """The newest of a user's games in play, or those of them with these ids."""
        query = _LIVE | {"players.id": user_id} | ({} if ids is None else {"_id": {"$in": ids}})
        found = await self._games.find(query, sort=[("createdAt", -1)], limit=most).to_list()
        return [game for game in found if game["status"] == "live"]

    async def turns_at_rest(self, games: list[LiveGame]) -> dict[str, Turn]:
        """By id, of those of the games to which nothing has happened since they came to rest."""
        noted = {game["_id"]: game["turnAtRest"] for game in games if "turnAtRest" in game}
        nexts = {game_id: event_id(game_id, turn["seq"] + 1) for game_id, turn in noted.items()}
        stored = set(await self._events.distinct("_id", {"_id": {"$in": list(nexts.values())}}))
        return {game_id: noted[game_id] for game_id in noted if nexts[game_id] not in stored}

    async def active(
        self, online: list[str], *, kind: str | None = None, with_computers: bool = False
    ) -> list[StoredGame]:
        """The kind and players' ids of each game with a clock, a player online or no people."""
        computer = {"$regex": COMPUTER_ID.pattern}
        is_active = [
            {"clock": {"$ne": None}},
            {"players.id": {"$in": online}},
            {"players": {"$not": {"$elemMatch": {"id": {"$not": computer}}}}},
        ]
        query = _LIVE | {"$or": is_active} | ({"players.id": computer} if with_computers else {})
        if kind is not None:
            query["kind"] = kind
        found = self._games.find(query, {"kind": 1, "players.id": 1}, sort=[("createdAt", -1)])
        return await found.to_list()

    async def idle(self, since: datetime, most: int) -> list[str]:
        """Games with no clock that are not known to have had a move since then."""
        old = {"createdAt": {"$lt": since}, "activeAt": {"$not": {"$gte": since}}}
        found = self._games.find(_LIVE | old | {"clock": None}, {"_id": 1}, limit=most)
        return [game["_id"] for game in await found.to_list()]

    async def live(self, after: str | None) -> Page[StoredGame]:
        return await paging.page(self._games, _LIVE, "createdAt", after)

    async def finished(self, partner: str | None, after: str | None) -> Page[EndedGame]:
        query = _OVER if partner is None else _OVER | {"partners": partner}
        return await paging.page(self._ended, query, "endedAt", after, newest_first=False)

    async def finished_by(self, user_id: str, after: str | None, *, every: bool) -> Page[EndedGame]:
        """The user's public games, or with `every` the private ones too."""
        query = _OVER | {"players.id" if every else "listedFor": user_id}
        return await paging.page(self._ended, query, "endedAt", after)

    async def add_events(self, events: list[Event]) -> None:
        await self._events.insert_many(events, ordered=False)

    async def events(self, game_id: str) -> list[Event]:
        found = self._events.find(events_of(game_id), sort=[("_id", 1)], batch_size=5000)
        return await found.to_list()

    async def chat(self, game_id: str) -> list[Event]:
        lines = events_of(game_id) | {"type": "chat", "text": {"$ne": ""}}
        return await self._events.find(lines, sort=[("_id", 1)]).to_list()

    async def stored_among(self, event_ids: list[str]) -> list[str]:
        return await self._events.distinct("_id", {"_id": {"$in": event_ids}})

    async def confirm(self, game_id: str, events: list[Event]) -> bool:
        """Whether a game and the events that were read of it are still there, and now durable.

        A failover or a power cut can take back what a read has returned. Only the newest document
        can be in doubt, and an update that changes nothing still waits for the write concern.
        """
        same: Document = {"_id": game_id}
        if events:
            same = {"_id": events[-1]["_id"], "at": events[-1]["at"]}
        newest_in = self._events if events else self._games
        return (await newest_in.update_one(same, {"$set": same})).matched_count == 1

    async def beat(self, worker: str, time: int) -> None:
        beat = {"t": time, "at": times.now(), "v": FORMAT}
        await self._heartbeats.update_one({"_id": worker}, {"$set": beat}, upsert=True)

    async def last_beat(self, worker: str) -> int:
        beat = await self._heartbeats.find_one({"_id": worker})
        return beat["t"] if beat else 0
