"""The collections `rated_games` and `ratings`.

A game counts by one insert into `rated_games`, with its players' new skills. Its id is unique, so
it counts once; and so is each player's game number, so no two games build on the same skill.
`ratings` follows from those entries, and whoever finds it behind brings it up to date.
"""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from pymongo import DESCENDING, IndexModel
from pymongo.errors import DuplicateKeyError

from hexzones.protocol import limits
from hexzones.service.formats import FORMAT
from hexzones.service.store import Database, Document, insert_new
from hexzones_league.ratings.skill import Skill

_BEST_FIRST = [("provisional", 1), ("mu", DESCENDING)]


class Store:
    def __init__(self, database: Database) -> None:
        self._games, self._ratings = database["rated_games"], database["ratings"]

    async def create_indexes(self) -> None:
        await self._games.create_index("steps", unique=True)
        await self._ratings.create_indexes(
            [IndexModel("user"), IndexModel([("kind", 1), *_BEST_FIRST])]
        )

    async def skills(self, kind: str, users: Sequence[str]) -> list[Skill]:
        query = {"_id": {"$in": [_key(user, kind) for user in users]}}
        found = await self._ratings.find(query, {"history": 0}).to_list()
        known = {rating["user"]: read_skill(rating) for rating in found}
        return [known.get(user, Skill()) for user in users]

    async def count_game(
        self, game_id: str, kind: str, at: datetime, skills: dict[str, Skill]
    ) -> bool:
        """Whether the game has counted, now or before. False if `skills` came from stale ones."""
        steps = [f"{_key(user, kind)} {skill.games}" for user, skill in skills.items()]
        players = [{"user": user, **skill._asdict()} for user, skill in skills.items()]
        entry = {"_id": game_id, "v": FORMAT, "kind": kind, "at": at}
        entries: list[Document] = [entry | {"steps": steps, "players": players}]
        if not await insert_new(self._games, entries[0]):
            in_the_way = {"$or": [{"_id": game_id}, {"steps": {"$in": steps}}]}
            entries = await self._games.find(in_the_way).to_list()
        for found in entries:
            await self._follow(found)
        return any(found["_id"] == game_id for found in entries)

    async def top(self, kind: str) -> list[Document]:
        found = self._ratings.find({"kind": kind}, {"history": 0}, sort=_BEST_FIRST)
        return await found.limit(limits.PAGE).to_list()

    async def of(self, user: str) -> list[Document]:
        return await self._ratings.find({"user": user}, sort=["kind"]).to_list()

    async def _follow(self, entry: Document) -> None:
        for player in entry["players"]:
            skill, kind = read_skill(player), entry["kind"]
            point = {"at": entry["at"], "rating": skill.rating, "game": entry["_id"]}
            fields = player | {"v": FORMAT, "kind": kind, "provisional": skill.provisional}
            with suppress(DuplicateKeyError):
                await self._ratings.update_one(
                    {"_id": _key(player["user"], kind), "games": skill.games - 1},
                    {
                        "$set": fields,
                        "$push": {"history": {"$each": [point], "$slice": -limits.PAGE}},
                    },
                    upsert=skill.games == 1,
                )


def read_skill(stored: Document) -> Skill:
    return Skill(stored["mu"], stored["sigma"], stored["games"])


def _key(user: str, kind: str) -> str:
    return f"{user} {kind}"
