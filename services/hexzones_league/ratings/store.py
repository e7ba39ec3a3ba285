"""The collections `rated_games` and `ratings`.

A game counts by one insert into `rated_games`, with its players' new skills. Its id is unique, so
it counts once; and so is each player's game number, so no two games build on the same skill.
`ratings` follows from those entries, and whoever finds it behind brings it up to date.
"""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from pymongo import DESCENDING, IndexModel
from pymongo.asynchronous.collection import AsyncCollection
from pymongo.errors import DuplicateKeyError

from hexzones.protocol import limits
from hexzones.service.formats import FORMAT
from hexzones.service.store import Database, collection, insert_new
from hexzones_league.ratings.documents import Point, RatedGame, StoredRating, StoredSkill
from hexzones_league.ratings.skill import Skill

_BEST_FIRST = [("provisional", 1), ("mu", DESCENDING)]


class Store:
    def __init__(self, database: Database) -> None:
        self._games: AsyncCollection[RatedGame] = collection(database, "rated_games")
        self._ratings: AsyncCollection[StoredRating] = collection(database, "ratings")

    async def create_indexes(self) -> None:
        await self._games.create_index("steps", unique=True)
        await self._ratings.create_indexes(
            [IndexModel("user"), IndexModel([("kind", 1), *_BEST_FIRST])]
        )

    async def skills(self, kind: str, users: Sequence[str]) -> list[Skill]:
        query = {"_id": {"$in": [_key(user, kind) for user in users]}}
        found = await self._ratings.find(query, {"history": 0}).to_list()
        known = {rating["user"]: await self._with_opponents(rating) for rating in found}
        return [known.get(user, Skill()) for user in users]

    async def count_game(
        self, game_id: str, kind: str, at: datetime, skills: dict[str, Skill]
    ) -> bool:
        """Whether the game has counted, now or before. False if `skills` came from stale ones."""
        steps = [f"{_key(user, kind)} {skill.games}" for user, skill in skills.items()]
        players = [_stored(user, skill) for user, skill in skills.items()]
        entries: list[RatedGame] = [
            {
                "_id": game_id,
                "v": FORMAT,
                "kind": kind,
                "at": at,
                "steps": steps,
                "players": players,
            }
        ]
        if not await insert_new(self._games, entries[0]):
            in_the_way = {"$or": [{"_id": game_id}, {"steps": {"$in": steps}}]}
            entries = await self._games.find(in_the_way).to_list()
        for found in entries:
            await self._follow(found)
        return any(found["_id"] == game_id for found in entries)

    async def recall_opponents(self) -> None:
        """Completes the ratings that were stored without their `opponents`."""
        after = ""
        while page := await self._ratings.find(
            {"_id": {"$gt": after}}, {"history": 0}, sort=["_id"], limit=limits.PAGE
        ).to_list():
            for rating in page:
                await self._with_opponents(rating)
            after = page[-1]["_id"]

    async def kinds(self) -> list[str]:
        return await self._ratings.distinct("kind")

    async def top(self, kind: str) -> list[StoredRating]:
        found = self._ratings.find({"kind": kind}, {"history": 0}, sort=_BEST_FIRST)
        return await found.limit(limits.PAGE).to_list()

    async def of(self, user: str) -> list[StoredRating]:
        return await self._ratings.find({"user": user}, sort=["kind"]).to_list()

    async def _with_opponents(self, rating: StoredRating) -> Skill:
        """Where a stored rating names no opponents, they are found from its games, and kept."""
        skill, key = read_skill(rating), rating["_id"]
        if "opponents" in rating:
            return skill
        own_steps = {"steps": {"$elemMatch": {"$gt": f"{key} ", "$lt": f"{key}!"}}}
        async with self._games.find(own_steps, {"players.user": 1}) as games:
            async for game in games:
                users = [player["user"] for player in game["players"]]
                skill = skill.having_met(user for user in users if user != rating["user"])
                if not skill.provisional:
                    break
        found = {"opponents": skill.opponents, "provisional": skill.provisional}
        await self._ratings.update_one({"_id": key, "games": skill.games}, {"$set": found})
        return skill

    async def _follow(self, entry: RatedGame) -> None:
        for player in entry["players"]:
            skill, kind = read_skill(player), entry["kind"]
            point: Point = {"at": entry["at"], "rating": skill.rating, "game": entry["_id"]}
            fields = {**player, "v": FORMAT, "kind": kind, "provisional": skill.provisional}
            with suppress(DuplicateKeyError):
                await self._ratings.update_one(
                    {"_id": _key(player["user"], kind), "games": skill.games - 1},
                    {
                        "$set": fields,
                        "$push": {"history": {"$each": [point], "$slice": -limits.PAGE}},
                    },
                    upsert=skill.games == 1,
                )


def read_skill(stored: StoredSkill) -> Skill:
    return Skill(stored["mu"], stored["sigma"], stored["games"], tuple(stored.get("opponents", ())))


def _stored(user: str, skill: Skill) -> StoredSkill:
    mu, sigma, games, opponents = skill
    return {"user": user, "mu": mu, "sigma": sigma, "games": games, "opponents": opponents}


def _key(user: str, kind: str) -> str:
    return f"{user} {kind}"
