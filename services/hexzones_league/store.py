"""The collections `leagues` and `league_games`.

A league's document is the whole truth about its table. `league_games` adds how each game that was
played began and ended, and is written first.
"""

from datetime import datetime

from pymongo import DESCENDING, IndexModel
from pymongo.asynchronous.collection import AsyncCollection
from typing_extensions import TypedDict

from hexzones.protocol.messages.games import Result
from hexzones.service import paging
from hexzones.service.formats import FORMAT
from hexzones.service.store import Database, Document, collection, insert_new
from hexzones_league.league import League

_OPEN = {"status": {"$in": ["waiting", "running"]}}
_RUNNING = {"status": "running"}
_UNANNOUNCED = {"unannounced": True}
_OWN_LEAGUES = 20


class Played(TypedDict):
    game: str
    result: Result
    startedAt: datetime


class StoredGame(Played):
    _id: str
    v: int


class Store:
    def __init__(self, database: Database) -> None:
        self._leagues = database["leagues"]
        """Its documents are defined by `League`."""
        self._games: AsyncCollection[StoredGame] = collection(database, "league_games")

    async def create_indexes(self) -> None:
        await self._leagues.create_indexes(
            [
                IndexModel("number", unique=True),
                IndexModel(["createdAt", "_id"]),
                IndexModel("status", partialFilterExpression=_RUNNING),
                IndexModel("entrants.user.id", partialFilterExpression=_OPEN),
                IndexModel("unannounced", partialFilterExpression=_UNANNOUNCED),
            ]
        )

    async def add(self, league: League) -> bool:
        """False if its id or its number is in use."""
        return await insert_new(self._leagues, league.model_dump(by_alias=True))

    async def replace(self, before: League, after: League) -> bool:
        """False if the league has changed since `before` was read."""
        fields = after.model_dump(by_alias=True, exclude={"id"}) | _UNANNOUNCED
        unchanged = {"_id": before.id, "version": before.version}
        return (await self._leagues.update_one(unchanged, {"$set": fields})).matched_count == 1

    async def league(self, league_id: str) -> League | None:
        return _read(await self._leagues.find_one({"_id": league_id}))

    async def numbered(self, number: int) -> League | None:
        return _read(await self._leagues.find_one({"number": number}))

    async def free_number(self) -> int:
        number = await self._leagues.estimated_document_count() + 1
        taken = self._leagues.find({"number": {"$gte": number}}, {"number": 1}, sort=["number"])
        async with taken:
            async for league in taken:
                if league["number"] != number:
                    break
                number += 1
        return number

    async def listed(self, after: str | None) -> tuple[list[League], str | None]:
        found, following = await paging.page(self._leagues, {}, "createdAt", after)
        return list(map(League.model_validate, found)), following

    async def running(self) -> list[League]:
        return list(map(League.model_validate, await self._leagues.find(_RUNNING).to_list()))

    async def open_with(self, user_id: str) -> list[str]:
        return await self._ids({"entrants.user.id": user_id, **_OPEN})

    async def entered_by(self, user_id: str) -> list[League]:
        """The newest of the user's open leagues."""
        found = self._leagues.find(
            {"entrants.user.id": user_id, **_OPEN}, sort=[("createdAt", DESCENDING)]
        )
        return list(map(League.model_validate, await found.limit(_OWN_LEAGUES).to_list()))

    async def active_entrants(self) -> set[str]:
        """The users who are in an open league, and have not withdrawn from it."""
        found = self._leagues.find(_OPEN, {"entrants.user.id": 1, "entrants.withdrawn": 1})
        return {e["user"]["id"] async for x in found for e in x["entrants"] if not e["withdrawn"]}

    async def unannounced(self) -> list[str]:
        return await self._ids(_UNANNOUNCED)

    async def want_announcement(self, league_id: str) -> None:
        await self._leagues.update_one({"_id": league_id}, {"$set": _UNANNOUNCED})

    async def is_unannounced(self, league_id: str) -> bool:
        return bool(await self._ids({"_id": league_id, **_UNANNOUNCED}))

    async def claim_announcement(self, league_id: str, pause_seconds: float) -> League | None:
        """The league, if it has news and no replica has announced it within the pause."""
        rested = {"$lte": ["$announcedAt", {"$subtract": ["$$NOW", round(pause_seconds * 1000)]}]}
        return _read(
            await self._leagues.find_one_and_update(
                {"_id": league_id, **_UNANNOUNCED, "$expr": rested},
                {"$set": {"unannounced": False}, "$currentDate": {"announcedAt": True}},
            )
        )

    async def add_game(self, league: League, index: int, game: Played) -> None:
        stored = {"$set": {"v": FORMAT, **game}}
        await self._games.update_one({"_id": _game_key(league, index)}, stored, upsert=True)

    async def games(self, league: League, indexes: range) -> dict[int, StoredGame]:
        span = {"$gte": _game_key(league, indexes.start), "$lt": _game_key(league, indexes.stop)}
        found = await self._games.find({"_id": span}).to_list()
        return {int(game["_id"].rpartition(":")[2]): game for game in found}

    async def _ids(self, query: Document) -> list[str]:
        return [league["_id"] for league in await self._leagues.find(query, {"_id": 1}).to_list()]


def _read(document: Document | None) -> League | None:
    return None if document is None else League.model_validate(document)


def _game_key(league: League, index: int) -> str:
    return f"{league.id}:{league.started_in}:{index:06}"
