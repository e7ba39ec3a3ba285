"""One player's part of the collections `games` and `events`."""

from collections.abc import AsyncIterator, Mapping
from typing import Literal

from pymongo.asynchronous.collection import AsyncCollection

from hexzones.protocol.users import User
from hexzones.service import paging
from hexzones.service.renames import outdated
from hexzones.service.store import Database, Document, collection
from hexzones_worker.documents import Event, StoredGame
from hexzones_worker.store import Page, events_of

Status = Literal["live", "over"]

_ORDER: dict[Status, str] = {"live": "createdAt", "over": "endedAt"}


class PlayerStore:
    def __init__(self, database: Database) -> None:
        self._games: AsyncCollection[StoredGame] = collection(database, "games")
        self._events: AsyncCollection[Event] = collection(database, "events")

    async def games(
        self, user_id: str, status: Status, after: str | None, size: int
    ) -> Page[StoredGame]:
        query = {"status": status, "players.id": user_id}
        return await paging.page(self._games, query, _ORDER[status], after, size=size)

    async def running_ids(self, user_id: str) -> list[str]:
        found = self._games.find({"status": "live", "players.id": user_id}, {"_id": 1})
        return [game["_id"] async for game in found]

    async def seats(
        self, user: User, status: Status, *, only_outdated: bool
    ) -> AsyncIterator[dict[str, int]]:
        """The user's seat by game, a page at a time."""
        player = outdated(user) if only_outdated else {"id": user["id"]}
        query = {"status": status, "players": {"$elemMatch": player}}
        order, after = _ORDER[status], None
        while True:
            games, after = await paging.page(
                self._games, query, order, after, fields={"players.id": 1, order: 1}
            )
            if games:
                yield {g["_id"]: [p["id"] for p in g["players"]].index(user["id"]) for g in games}
            if after is None:
                return

    async def rename(self, game_ids: list[str], user: User) -> None:
        """A deleted user has no public list of games."""
        change: Document = {"$set": {"players.$[copy]": user}}
        if "deleted" in user:
            change["$pull"] = {"listedFor": user["id"]}
        copy = {"copy.id": user["id"], "copy.deleted": {"$ne": True}}
        await self._games.update_many({"_id": {"$in": game_ids}}, change, array_filters=[copy])

    async def blank_chat(self, seats: Mapping[str, int]) -> None:
        """A line's id is the sender's text too."""
        lines = [events_of(game) | {"type": "chat", "seat": seat} for game, seat in seats.items()]
        await self._events.update_many({"$or": lines}, {"$set": {"text": "", "id": None}})
