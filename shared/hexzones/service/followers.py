"""Follows games for a service, without keeping the resting ones awake.

A service leaves a game when it pauses. It asks for the game again when a worker publishes
`uris.GAME_AWAKE`, or when its own sweep finds the game in `internal.games.awake`.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from typing import NamedTuple

from hexzones.client import Follower
from hexzones.protocol.errors import Invalid
from hexzones.service.host import Host
from hexzones.service.outages import keep_trying

OPENINGS_AT_ONCE = 16


class _Key(NamedTuple):
    game: str
    user: str | None


class Followers:
    def __init__(self, host: Host, attend: Callable[[Follower], Awaitable[None]]) -> None:
        """`attend` returns to leave its game. After an outage it is called again."""
        self._host, self._attend = host, attend
        self._tasks: dict[_Key, asyncio.Task[bool]] = {}
        self._wanted: set[_Key] = set()
        """A game that is wanted again just as it is left is followed again."""
        self._announced = asyncio.Semaphore(OPENINGS_AT_ONCE)
        self._swept = asyncio.Semaphore(OPENINGS_AT_ONCE)
        """Two queues, so that a new game does not wait behind all that a sweep has found."""

    def want(self, game_id: str, *, as_user: str | None = None, swept: bool = False) -> None:
        key = _Key(game_id, as_user)
        self._wanted.add(key)
        if key not in self._tasks:
            following = self._follow(key, self._swept if swept else self._announced)
            self._tasks[key] = asyncio.create_task(self._host.attempt(following))

    def leave_all(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        self._tasks.clear()
        self._wanted.clear()

    async def _follow(self, key: _Key, queue: asyncio.Semaphore) -> None:
        """After a failure the game is left, and the next sweep asks for it again."""

        async def visit() -> None:
            async with queue:
                self._wanted.discard(key)
                game = await Follower.open(self._host.link, key.game, as_user=key.user)
            with closing(game):
                await self._attend(game)

        task = asyncio.current_task()
        try:
            with suppress(Invalid):  # Its rules have failed, and the worker has logged why.
                while key in self._wanted:
                    await keep_trying(visit)
        finally:
            if self._tasks.get(key) is task:
                del self._tasks[key]
                self._wanted.discard(key)
