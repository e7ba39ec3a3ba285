"""The players: they sign in, open and join rooms, and keep a number of games going."""

import asyncio
import random
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from itertools import count
from uuid import uuid4

from bench.chaos.game import Game
from bench.chaos.league import TERMS, League
from hexzones.client import Client
from hexzones.protocol.errors import Unavailable
from hexzones.protocol.messages.leagues import LeagueFormat

KINDS = ("hearts", "goofspiel", "othello", "connect4", "dots", "hexzones", "tictactoe", "hexammon")
_SEATS = {"hearts": 4}
_OPTIONS = {"hearts": {"deals": 1}}
_CLOCKS = (None, {"initial": 3600})
_THINK_SECONDS = 4
_LEAGUE_THINK_SECONDS = 2
_ENTRANTS = 4
_ONE_CALL_EACH = ("auth.me", "lobby.mine", "league.list")
_REPLICAS = 2
_PATIENCE_SECONDS = 300


class Crowd:
    def __init__(self, url: str, rng: random.Random) -> None:
        self.games: list[Game] = []
        self.running: set[Game] = set()
        self.leagues: list[League] = []
        self._url, self._rng = url, rng
        self._wanted: int | None = None
        self._started = asyncio.Event()
        self._numbers = count()

    async def keep_playing(self) -> None:
        """One game after another."""
        while self._wanted is None or len(self.games) < self._wanted:
            number = next(self._numbers)
            kind, clock = KINDS[number % len(KINDS)], _CLOCKS[number // len(KINDS) % 2]
            game = self._new_game(room := str(uuid4()), _THINK_SECONDS, _SEATS.get(kind, 2))
            async with self.guests(_SEATS.get(kind, 2)) as (host, *others):
                options = _OPTIONS.get(kind, {})
                await host.call("lobby.create", id=room, kind=kind, clock=clock, options=options)
                for other in others:
                    await other.call("lobby.join", id=room)
                self.running.add(game)
                self._started.set()
                await game.play([host, *others])
                self.running.remove(game)

    async def keep_holding_leagues(self, format: LeagueFormat) -> None:
        async with self.guests(_ENTRANTS) as entrants:
            while self._wanted is None:
                new_game = partial(self._new_game, think_seconds=_LEAGUE_THINK_SECONDS)
                self.leagues.append(league := League(format, entrants, new_game))
                await league.play()

    async def leagues_under_way(self) -> list[League]:
        """Waits until there is one of each format."""
        while len(found := [each for each in self.leagues if each.is_under_way]) < len(TERMS):
            await asyncio.sleep(0.1)
        return found

    def _new_game(self, game_id: str, think_seconds: float, seats: int = 2) -> Game:
        think_seconds = think_seconds if self._wanted is None else 0
        self.games.append(Game(game_id, self._rng.random(), think_seconds, seats))
        return self.games[-1]

    def finish(self, games: int) -> None:
        """No more thinking, and no new game once there have been this many."""
        self._wanted = games
        for league in self.leagues:
            league.poll_seconds = 0.2
        for game in self.games:
            game.think_seconds = 0
            game.hurry()

    async def until_running(self, games: int) -> None:
        while len(self.running) < games:
            self._started.clear()
            await self._started.wait()

    async def served(self, asker: Client) -> None:
        """Until each player of a running game has moved again, and each replica has had a call."""
        calls = [asker.call(name) for name in _ONE_CALL_EACH for _ in range(_REPLICAS)]
        await asyncio.gather(*(game.takes_moves() for game in self.running), *calls)

    @asynccontextmanager
    async def guests(self, wanted: int) -> AsyncIterator[list[Client]]:
        async with AsyncExitStack() as stack:
            clients: list[Client] = []
            while len(clients) < wanted:
                try:
                    client = await Client.guest(self._url, f"Player {len(clients)}")
                except Unavailable:
                    continue
                client.patience = _PATIENCE_SECONDS
                stack.push_async_callback(client.close)
                clients.append(client)
            yield clients
