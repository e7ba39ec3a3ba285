"""One small league, played to its end, and its table checked against its games."""

import asyncio
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from bench.chaos.game import Game
from hexzones.client import Client
from hexzones.protocol import uris
from hexzones.protocol.messages.leagues import LeagueFormat

TERMS: Mapping[LeagueFormat, Mapping[str, float]] = {
    "round_robin": {},
    "swiss": {"rounds": 3},
    "knockout": {},
    "arena": {"minutes": 0.15},
}


class League:
    def __init__(
        self, format: LeagueFormat, entrants: Sequence[Client], new_game: Callable[[str], Game]
    ) -> None:
        self.id, self.format = "", format
        self.poll_seconds = 2.0
        self.is_under_way = False
        self.was_struck = False
        """Whether a replica of the league service was killed while it was under way."""
        self.is_right = False
        """Whether it finished, with one game for each pairing and each result counted once."""
        self._entrants, self._new_game = entrants, new_game
        self._games: dict[str, Game] = {}

    async def play(self) -> None:
        organiser = self._entrants[0]
        made = await organiser.call(
            "league.create",
            kind="tictactoe",
            clock={"initial": 3600},
            format=self.format,
            **TERMS[self.format],
        )
        self.id = made["id"]
        for entrant in self._entrants:
            await entrant.call(uris.league(self.id, "join"))
        await organiser.call(uris.league(self.id, "start"))
        self.is_under_way = True
        await asyncio.gather(*map(self._take_part, self._entrants))

        points: Counter[str] = Counter()
        for game_id in self._games:
            state = await organiser.call(uris.game(game_id, "state"))
            assert state["result"] is not None
            winner = state["result"]["winner"]
            for seat, player in enumerate(state["players"]):
                points[player["id"]] += 1 if winner is None else 2 * (winner == seat)
        league = await organiser.call(uris.league(self.id, "state"))
        table = Counter(
            {
                row["user"]["id"]: 2 * (row["points"] - sum(bye["points"] for bye in row["byes"]))
                for row in league["standings"]
            }
        )
        self.is_right = table == points and len(self._games) == league["total"]

    async def _take_part(self, entrant: Client) -> None:
        while (league := await entrant.call(uris.league(self.id, "ready")))["status"] == "running":
            (row,) = (row for row in league["standings"] if row["user"]["id"] == entrant.id)
            if (game_id := row["game"]) is None:
                await asyncio.sleep(self.poll_seconds)
                continue
            if game_id not in self._games:
                self._games[game_id] = self._new_game(game_id)
            await self._games[game_id].play_side(entrant)
        self.is_under_way = False
