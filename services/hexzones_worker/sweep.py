"""Finds an owner for every game that cannot wait for a caller. Resting games are left alone."""

import asyncio
import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta

from hexzones.protocol import times, uris
from hexzones.protocol.errors import Invalid, NotFound
from hexzones.protocol.messages.internal import ComputerGames
from hexzones.protocol.requests import Nothing
from hexzones.protocol.users import computer_level
from hexzones.service.calls import Caller
from hexzones_worker.worker import Worker

_AT_ONCE = 16
_IDLE_AT_ONCE = 2
_IDLE_PER_SWEEP = 500


class Sweep:
    def __init__(self, worker: Worker) -> None:
        self._worker, self._host = worker, worker.host
        self._dropped: set[str] = set()
        self.now = self._host.every(self._host.settings.sweep_seconds, self._wake_active)
        self._host.every(self._host.settings.sweep_seconds, self._wake_idle)

    def dropped(self, game_id: str) -> None:
        """Its log may hold an event that was never published, even with nobody online."""
        self._dropped.add(game_id)
        self.now()

    async def computers(self, caller: Caller, request: Nothing) -> ComputerGames:
        """The computers' seats in the active games, for bots that missed being told."""
        games = await self._worker.store.active(self._worker.presence.users, with_computers=True)
        return {
            "games": [
                {"id": game_id, "computers": list(filter(computer_level, users))}
                for game_id, users in games.items()
            ]
        }

    async def _wake_active(self) -> None:
        dropped = set(self._dropped)
        active = await self._worker.store.active(self._worker.presence.users)
        await self._wake([*active, *(dropped - active.keys())], _AT_ONCE)
        self._dropped -= dropped

    async def _wake_idle(self) -> None:
        """Their owner then ends them, or notes that they were played more recently."""
        if time.monotonic() >= self._worker.abandons_from:
            since = times.now() - timedelta(seconds=self._host.settings.game_idle_seconds)
            await self._wake(await self._worker.store.idle(since, _IDLE_PER_SWEEP), _IDLE_AT_ONCE)

    async def _wake(self, game_ids: Iterable[str], at_once: int) -> None:
        link = self._host.link
        orphans = iter(await link.call("internal.router.unowned", list(game_ids)))

        async def wake_some() -> None:
            for game_id in orphans:
                with suppress(Invalid, NotFound):  # It cannot be replayed, and has said so.
                    await link.call(uris.game(game_id, "wake"))

        wakers = (wake_some() for _ in range(at_once))
        for outcome in await asyncio.gather(*wakers, return_exceptions=True):
            if outcome is not None:
                raise outcome
