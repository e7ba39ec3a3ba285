"""Plays an arena, which pairs its entrants itself: so they rest, but for those with a core."""

import asyncio
import random
from collections import Counter
from contextlib import AsyncExitStack, closing, suppress

from hexzones.client.entrant import Entrant
from hexzones.marking.field import together
from hexzones.marking.rota import IDLE_BOTS, IDLE_MEGABYTES
from hexzones.marking.venue import Venue
from hexzones.protocol import uris
from hexzones.protocol.errors import Forbidden
from hexzones.protocol.messages.leagues import League

_LOOK_SECONDS = 1


class ArenaHall(Venue):
    _in_play = 0
    """How many bots have a game whose end is not in their log yet."""

    async def _play_some(self, league: League, jobs: int) -> None:
        """Whoever has played least is next, unless a stop has left somebody in a game."""
        rows = {self._places[row["user"]["id"]]: row for row in league["standings"]}
        resting = {place for place, row in rows.items() if not row["withdrawn"]}
        turns = Counter(
            {place: -1 if row["game"] else row["played"] for place, row in rows.items()}
        )
        loaded: dict[int, float] = {}
        entrants: dict[int, Entrant] = {}

        async def chair(_: int) -> None:
            while resting:
                place = min(resting, key=lambda each: (turns[each], random.random()))
                resting.remove(place)
                loaded.pop(place, None)
                with suppress(Forbidden):  # They have been removed.
                    await self._play_one(league, place, entrants[place])
                    loaded[place] = self._bot(place).pause()
                    if len(loaded) > IDLE_BOTS or sum(loaded.values()) > IDLE_MEGABYTES:
                        del loaded[place]
                        await self._bot(place).close()
                    turns[place] = max(turns[place], rows[place]["played"]) + 1
                    resting.add(place)

        async with AsyncExitStack() as stack:
            for place in resting:
                entrant = await Entrant.open(self._clients[place], league["id"])
                entrants[place] = stack.enter_context(closing(entrant))
                if not rows[place]["resting"]:
                    await self._rest(place)
            await self._organiser.call(uris.league(league["id"], "pause"), paused=False)
            chairs = asyncio.create_task(together(map(chair, range(jobs * league["seats"]))))
            stack.push_async_callback(asyncio.wait, [chairs])
            stack.callback(chairs.cancel)
            while (await self._state())["status"] != "finished" or self._in_play:
                await asyncio.sleep(_LOOK_SECONDS)
                if chairs.done():
                    chairs.result()

    async def _leave(self) -> None:
        """A pause keeps the arena's time for the next run."""
        await self._organiser.call(uris.league(self._run.league, "pause"))

    async def _play_one(self, league: League, place: int, entrant: Entrant) -> None:
        await self._bot(place).start(league["kind"])
        await self._rest(place, resting=False)
        entrant.ready()
        with closing(await entrant.next_game()) as game:
            self._in_play += 1
            try:
                await self._rest(place)  # At once, so that the arena keeps nobody waiting for it.
                await self._play_seat(place, game, f"Game {game.id[:8]}")
            finally:
                self._in_play -= 1

    async def _rest(self, place: int, *, resting: bool = True) -> None:
        await self._clients[place].call(uris.league(self._run.league, "rest"), resting=resting)
