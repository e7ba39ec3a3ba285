"""Counts rated games, and answers for the leaderboard and the profiles."""

import asyncio
from collections.abc import Sequence
from datetime import datetime

from hexzones.protocol import times
from hexzones.protocol.league_requests import RatingsOf, Top
from hexzones.protocol.messages.accounts import (
    KindRating,
    Leaderboard,
    RatedKinds,
    Rating,
    UserRatings,
)
from hexzones.protocol.messages.games import PastGame
from hexzones.protocol.requests import Nothing
from hexzones.service.calls import Caller
from hexzones.service.host import Host
from hexzones_league.ratings.documents import StoredRating
from hexzones_league.ratings.skill import Skill, after_game, counts
from hexzones_league.ratings.store import Store, read_skill


class Ratings:
    def __init__(self, host: Host, store: Store) -> None:
        self._host, self._store = host, store
        self._in_order = asyncio.Lock()
        """Only spares retries: the store settles races."""

    async def games_ended(self, results: Sequence[PastGame]) -> None:
        for game in filter(counts, results):
            async with self._in_order:
                await self._count(game)

    async def kinds(self, caller: Caller, request: Nothing) -> RatedKinds:
        return {"kinds": await self._store.kinds()}

    async def top(self, caller: Caller, request: Top) -> Leaderboard:
        ratings = await self._store.top(request.kind)
        profiles = await asyncio.gather(*(self._host.users.get(r["user"]) for r in ratings))
        rows = zip(profiles, ratings, strict=True)
        return {"ratings": [{"user": p.user, **_view(r)} for p, r in rows if not p.banned]}

    async def of(self, caller: Caller, request: RatingsOf) -> UserRatings:
        user = (await self._host.users.get(request.user)).user
        if "deleted" in user:
            return {"user": user, "ratings": []}
        ratings: list[KindRating] = [
            {
                "kind": rating["kind"],
                **_view(rating),
                "before": Skill().rating if rating["games"] == len(rating["history"]) else None,
                "history": [
                    {"at": times.iso(p["at"]), "rating": p["rating"], "game": p["game"]}
                    for p in rating["history"]
                ],
            }
            for rating in await self._store.of(request.user)
        ]
        return {"user": user, "ratings": ratings}

    async def _count(self, game: PastGame) -> None:
        kind, users = game["kind"], [player["id"] for player in game["players"]]
        at = datetime.fromisoformat(game["endedAt"])
        while True:
            skills = after_game(await self._store.skills(kind, users), game["result"]["ranks"])
            by_user = {
                user: skill.having_met(other for other in users if other != user)
                for user, skill in zip(users, skills, strict=True)
            }
            if await self._store.count_game(game["id"], kind, at, by_user):
                return


def _view(stored: StoredRating) -> Rating:
    skill = read_skill(stored)
    return {"rating": skill.rating, "games": skill.games, "provisional": stored["provisional"]}
