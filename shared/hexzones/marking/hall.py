"""Plays a league's games a few at a time. The league draws them, and this says when each starts."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from functools import cached_property, partial

from hexzones.client.retry import retry
from hexzones.games import new_game
from hexzones.marking.field import together
from hexzones.marking.rota import Pair, Rota
from hexzones.marking.venue import Venue
from hexzones.protocol import uris
from hexzones.protocol.errors import Paused
from hexzones.protocol.messages.leagues import League, LeagueGame

_DRAW_SECONDS = 0.2
"""How often it looks whether the next round has been drawn."""


class Hall(Venue):
    @cached_property
    def _pairing(self) -> set[asyncio.Task[LeagueGame]]:
        return set()

    async def _play_some(self, league: League, jobs: int) -> None:
        if league["finished"] == league["total"]:
            await asyncio.sleep(_DRAW_SECONDS)
        else:
            games = [game for game in await self._games() if game["status"] != "over"]
            await self._play_all(league, games, jobs)

    async def _leave(self) -> None:
        """The games under way are put back."""
        await asyncio.gather(*self._pairing, return_exceptions=True)
        await self._organiser.call(uris.league(self._run.league, "unpair"))

    async def _play_all(self, league: League, games: list[LeagueGame], jobs: int) -> None:
        by_pair: dict[Pair, list[LeagueGame]] = defaultdict(list)
        for game in games:
            by_pair[_unordered(self._seats(game))].append(game)
        rota, changed = Rota(by_pair), asyncio.Event()

        async def table() -> None:
            while not rota.is_done:
                if (pair := rota.take()) is None:
                    changed.clear()
                    await changed.wait()
                    continue
                for game in by_pair[_unordered(pair)]:
                    await self._play_one(league, game)
                stopping = rota.release({place: self._bot(place).pause() for place in pair})
                changed.set()
                await asyncio.gather(*(self._bot(place).close() for place in stopping))
                rota.free(stopping)
                changed.set()

        await together(table() for _ in range(jobs))

    async def _play_one(self, league: League, game: LeagueGame) -> None:
        """A game that is aborted is played again."""
        rules, seats = new_game(league["kind"], league["options"]), self._seats(game)
        while True:
            for seat, place in enumerate(seats):
                await self._bot(place).take_seat(rules, seat)
            game = await retry(partial(self._pair, game["number"]), on=(Paused,))
            if game["status"] != "running":
                break
            await together(self._sit(place, game) for place in seats)
            record = await self._clients[seats[0]].call(uris.game(game["id"], "record"))
            if record["result"] and record["result"]["reason"] != "aborted":
                self._results.add_record(record)
                break

    async def _pair(self, number: int) -> LeagueGame:
        """A stop waits for this call, or its game could start after the others were put back."""
        call = self._organiser.call(uris.league(self._run.league, "pair"), game=number)
        self._pairing.add(pairing := asyncio.create_task(call))
        pairing.add_done_callback(self._pairing.discard)
        return await asyncio.shield(pairing)

    async def _sit(self, place: int, game: LeagueGame) -> None:
        with closing(await self._clients[place].follow(game["id"])) as follower:
            await self._play_seat(place, follower, f"Game {game['number']}")


def _unordered(pair: Sequence[int]) -> Pair:
    return min(pair), max(pair)
