"""The collections `leagues` and `league_games`.

A league's document is the whole truth about its table. `league_games` adds how each game that was
played began and ended, and is written first.
"""

from collections.abc import Iterable
from datetime import datetime

from cachetools import LRUCache
from pymongo import DESCENDING, IndexModel
from pymongo.asynchronous.collection import AsyncCollection

from hexzones.protocol.users import User
from hexzones.service import paging
from hexzones.service.formats import FORMAT
from hexzones.service.renames import outdated
from hexzones.service.store import Database, Document, collection, insert_new
from hexzones_league import documents
from hexzones_league.documents import Played, StoredGame
from hexzones_league.league import League

_OPEN = {"status": {"$in": ["waiting", "running"]}}
_RUNNING = {"status": "running"}
_FINISHED = {"status": "finished"}
_TIMED = {"startsAt": {"$gt": paging.EPOCH}}
_UNANNOUNCED = {"unannounced": True}
_DELETED = {"deleted": True}
_KEPT = {"deleted": {"$ne": True}}
_STAMP = {"stamp": 1}
_OWN_LEAGUES = 20
_REMEMBERED = 256


class Store:
    def __init__(self, database: Database) -> None:
        self._leagues = database["leagues"]
        """Its documents are defined by `documents`."""
        self._games: AsyncCollection[StoredGame] = collection(database, "league_games")
        self._known: LRUCache[str, League] = LRUCache(_REMEMBERED)
        """Spares reading a large league whose stamp has not changed."""

    async def create_indexes(self) -> None:
        await self._leagues.create_indexes(
            [
                IndexModel("number", unique=True),
                IndexModel(["createdAt", "_id"]),
                IndexModel("status", partialFilterExpression=_RUNNING),
                IndexModel("startsAt", partialFilterExpression=_TIMED),
                IndexModel("entrants.user.id", partialFilterExpression=_OPEN),
                IndexModel(["entrants.user.id", "_id"], partialFilterExpression=_FINISHED),
                IndexModel("creator.id"),
                IndexModel("unannounced", partialFilterExpression=_UNANNOUNCED),
                IndexModel("deleted", partialFilterExpression=_DELETED),
            ]
        )
        await self._games.create_index("game")

    async def add(self, league: League) -> bool:
        """False if its id or its number is in use."""
        return await insert_new(self._leagues, league.model_dump(by_alias=True))

    async def replace(self, before: League, after: League) -> bool:
        """False if the league has changed since `before` was read."""
        update = documents.changes(before, after)
        update["$set"] |= _UNANNOUNCED
        unchanged = {"_id": before.id, "version": before.version, "stamp": before.stamp}
        if is_replaced := (await self._leagues.update_one(unchanged, update)).matched_count == 1:
            self._known[after.id] = after
        return is_replaced

    async def league(self, league_id: str) -> League | None:
        """A deleted league too, until it is removed."""
        return await self._whole(await self._leagues.find_one({"_id": league_id}, _STAMP))

    async def numbered(self, number: int) -> League | None:
        return await self._whole(await self._leagues.find_one({"number": number, **_KEPT}, _STAMP))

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
        """Without their fixtures."""
        brief = dict.fromkeys(documents.BULK, 0)
        found, following = await paging.page(self._leagues, _KEPT, "createdAt", after, fields=brief)
        return list(map(documents.read, found)), following

    async def running(self) -> list[League]:
        return await self._all(_RUNNING)

    async def due_to_start(self, now: datetime) -> list[str]:
        return await self._ids({"startsAt": {**_TIMED["startsAt"], "$lte": now}})

    async def deleted(self) -> list[League]:
        return await self._all(_DELETED)

    async def remove(self, league_id: str) -> None:
        """A deleted league, with the games of all its runs."""
        await self._games.delete_many({"_id": {"$gt": f"{league_id}:", "$lt": f"{league_id};"}})
        await self._leagues.delete_one({"_id": league_id, **_DELETED})
        self._known.pop(league_id, None)

    async def open_with(self, user_id: str) -> list[str]:
        return await self._ids({"entrants.user.id": user_id, **_OPEN})

    async def with_outdated(self, user: User) -> set[str]:
        """The leagues that show the user otherwise."""
        entered = {"entrants": {"$elemMatch": outdated(user, "user.")}}
        queries = entered | _OPEN, entered | _FINISHED, outdated(user, "creator.")
        return {league_id for query in queries for league_id in await self._ids(query)}

    async def entered_by(self, user_id: str) -> list[League]:
        """The newest of the user's open leagues."""
        return await self._all(
            {"entrants.user.id": user_id, **_OPEN}, [("createdAt", DESCENDING)], _OWN_LEAGUES
        )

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
        return await self._whole(
            await self._leagues.find_one_and_update(
                {"_id": league_id, **_UNANNOUNCED, "$expr": rested},
                {"$set": {"unannounced": False}, "$currentDate": {"announcedAt": True}},
                _STAMP,
            )
        )

    async def add_game(self, league: League, index: int, game: Played) -> None:
        stored = {"$set": {"v": FORMAT, **game}}
        await self._games.update_one({"_id": _game_key(league, index)}, stored, upsert=True)

    async def games(self, league: League, indexes: Iterable[int]) -> dict[int, StoredGame]:
        keys = [_game_key(league, index) for index in indexes]
        return {_index(game): game async for game in self._games.find({"_id": {"$in": keys}})}

    async def index_of(self, league: League, game_id: str) -> int | None:
        """Of a game that was played in this run of the league."""
        found = [game async for game in self._games.find({"game": game_id})]
        return next((_index(g) for g in found if g["_id"] == _game_key(league, _index(g))), None)

    async def _ids(self, query: Document) -> list[str]:
        return [league["_id"] for league in await self._leagues.find(query, {"_id": 1}).to_list()]

    async def _all(
        self, query: Document, sort: list[tuple[str, int]] | None = None, limit: int = 0
    ) -> list[League]:
        found = await self._leagues.find(query, _STAMP, sort=sort, limit=limit).to_list()
        return [league for stamped in found if (league := await self._whole(stamped))]

    async def _whole(self, stamped: Document | None) -> League | None:
        if stamped is None:
            return None
        known = self._known.get(stamped["_id"])
        if known is not None and known.stamp == stamped["stamp"]:
            return known
        if (document := await self._leagues.find_one({"_id": stamped["_id"]})) is None:
            return None
        league = self._known[stamped["_id"]] = documents.read(document)
        return league


def _game_key(league: League, index: int) -> str:
    return f"{league.id}:{league.started_in}:{index:06}"


def _index(game: StoredGame) -> int:
    return int(game["_id"].rpartition(":")[2])
