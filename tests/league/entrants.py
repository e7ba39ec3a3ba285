"""Leagues and their entrants, for tests."""

import asyncio
from functools import partial

from hexzones.protocol import uris
from tests.rig.players import eventually, play_randomly

NO_SUCH_LEAGUE = 987_654_321
"""No test may give a league this number: they share a server, in any order."""
UNHURRIED = {"clock": {"perMove": 600}, "awaySeconds": 600}
"""Longer than any test may take."""


class Club:
    """One league, its organiser, and entrants who play by themselves if asked."""

    def __init__(self, players, organiser, league, entrants):
        self.players, self.organiser, self.entrants = players, organiser, entrants
        self.league, self.id = league, league["id"]
        self.call = partial(self.call_as, organiser)
        self.started = set()
        """Every game that an entrant who plays was told of."""
        self._tasks = []

    @classmethod
    async def open(cls, players, entrants=2, kind="tictactoe", **terms):
        organiser, *others = await players.guests(entrants + 1)
        league = await organiser.call("league.create", kind=kind, **UNHURRIED | terms)
        club = cls(players, organiser, league, others)
        for entrant in others:
            await club.call_as(entrant, "join")
        return club

    async def call_as(self, client, action, **arguments):
        return await client.call(uris.league(self.id, action), **arguments)

    async def games(self, status=None):
        page = await self.call("games")
        games = page["games"]
        while page["next"] is not None:
            page = await self.call("games", after=page["next"])
            games += page["games"]
        return [game for game in games if status in (None, game["status"])]

    async def until(self, holds):
        async def probe():
            league = await self.call("state")
            return holds(league) and league

        return await eventually(probe, 120)

    async def finished(self):
        """The final League, once the entrants who play have stopped."""
        league = await self.until(lambda league: league["status"] == "finished")
        await self.stop()
        return league

    async def play(self, *entrants):
        """Has these entrants, by default all, make random moves and ask for the next game."""
        for entrant in entrants or self.entrants:
            news = asyncio.Event()
            await entrant.notices(lambda _, news=news: news.set())
            self._tasks.append(asyncio.create_task(self._play(entrant, news)))

    async def stop(self):
        for task in self._tasks:
            task.cancel()
        outcomes = await asyncio.gather(*self._tasks, return_exceptions=True)
        self._tasks.clear()
        assert not [outcome for outcome in outcomes if isinstance(outcome, Exception)]

    async def _play(self, entrant, news):
        while True:
            news.clear()
            game_id = row_of(await self.call_as(entrant, "ready"), entrant)["game"]
            rooms = [] if game_id else (await entrant.call("lobby.mine"))["rooms"]
            for each in [game_id] if game_id else [room["id"] for room in rooms]:
                self.started.add(each)
                game = await entrant.follow(each)
                await play_randomly(game, each)
                game.close()
                news.set()
            waiting = asyncio.create_task(news.wait())
            try:
                await asyncio.wait([waiting], timeout=1)
            finally:
                waiting.cancel()


def row_of(league, client):
    return next(row for row in league["standings"] if row["user"]["id"] == client.id)


def seats_of(game):
    return tuple(player["id"] for player in game["players"])


async def followers(club, game):
    by_id = {entrant.id: entrant for entrant in club.entrants}
    return [await by_id[user].follow(game["id"]) for user in seats_of(game)]


async def check_against_games(club, league):
    """The table is what the games' own results add up to, and no other game was played."""
    games = await club.games()
    assert len(games) == league["total"] == league["finished"]
    points = dict.fromkeys((entrant.id for entrant in club.entrants), 0)
    for game in games:
        state = await club.organiser.call(uris.game(game["id"], "state"))
        assert (state["players"], state["result"]) == (game["players"], game["result"])
        winner = state["result"]["winner"]
        for seat, user in enumerate(seats_of(state)):
            points[user] += 0.5 if winner is None else winner == seat
    assert {row["user"]["id"]: row["points"] for row in league["standings"]} == points
    database = club.players.server.database()
    try:
        stored = await database["games"].distinct("_id", {"league": club.id})
    finally:
        await database.client.close()
    assert sorted(stored) == sorted(game["id"] for game in games)
    return games
