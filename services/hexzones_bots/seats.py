"""Keeps one opponent playing in each seat that a computer holds, while its game needs one."""

import asyncio
from contextlib import closing, suppress

from hexzones.client import Follower
from hexzones.protocol import uris
from hexzones.protocol.errors import Invalid, Unavailable
from hexzones.protocol.messages.internal import ComputerGames, ComputersWanted
from hexzones.protocol.users import computer_level
from hexzones.service.host import Host
from hexzones_bots.opponent import Opponent
from hexzones_bots.pool import Pool

_OPENINGS_AT_ONCE = 16
_RETRY_SECONDS = 0.5

Seat = tuple[str, str]
"""A game's id and a computer's."""


class Seats:
    def __init__(self, host: Host, pool: Pool) -> None:
        self._host, self._pool = host, pool
        self._held: set[Seat] = set()
        self._wanted: set[Seat] = set()
        """A seat that is wanted again just as its opponent leaves is taken again."""
        self._announced = asyncio.Semaphore(_OPENINGS_AT_ONCE)
        self._found = asyncio.Semaphore(_OPENINGS_AT_ONCE)
        """Two queues, so that a new game does not wait behind all that a sweep has found."""

    async def watch(self) -> None:
        host = self._host
        await host.link.subscribe(uris.COMPUTERS_WANTED, lambda g: self._take(g, self._announced))
        host.every(host.settings.sweep_seconds, self._sweep)

    async def _sweep(self) -> None:
        active: ComputerGames = await self._host.link.call("internal.games.computers")
        for game in active["games"]:
            self._take(game, self._found)

    def _take(self, game: ComputersWanted, queue: asyncio.Semaphore) -> None:
        for seat in ((game["id"], user) for user in game["computers"]):
            self._wanted.add(seat)
            if seat not in self._held:
                self._held.add(seat)
                self._host.spawn(self._hold(seat, queue))

    async def _hold(self, seat: Seat, queue: asyncio.Semaphore) -> None:
        """After a failure the seat is free, and the next sweep takes it again."""
        try:
            while seat in self._wanted:
                self._wanted.remove(seat)
                try:
                    await self._play(*seat, queue)
                except Unavailable:
                    self._wanted.add(seat)
                    await asyncio.sleep(_RETRY_SECONDS)
        finally:
            self._held.remove(seat)
            self._wanted.discard(seat)

    async def _play(self, game_id: str, user_id: str, queue: asyncio.Semaphore) -> None:
        with suppress(Invalid):  # Its rules have failed, and the worker has logged why.
            async with queue:
                follower = await Follower.open(self._host.link, game_id, as_user=user_id)
            with closing(follower):
                await Opponent(follower, str(computer_level(user_id)), self._pool).play()
