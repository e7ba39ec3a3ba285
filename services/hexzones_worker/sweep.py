"""Finds an owner for every game that cannot wait for a caller. Resting games are left alone."""

import asyncio
import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta

from hexzones.protocol import times, uris
from hexzones.protocol.errors import Invalid, NotFound
from hexzones.protocol.fields import Key, Request
from hexzones.protocol.messages.internal import AwakeGame, AwakeGames
from hexzones.protocol.users import computer_level
from hexzones.service.calls import Caller
from hexzones_worker.documents import Setup
from hexzones_worker.worker import Worker

_AT_ONCE = 16
_IDLE_AT_ONCE = 2
_IDLE_PER_SWEEP = 500


class Which(Request):
    kind: Key | None = None
    with_computers: bool = False


class Sweep:
    def __init__(self, worker: Worker) -> None:
        self._worker, self._host = worker, worker.host
        self._dropped: set[str] = set()
        self.now = self._host.every(self._host.settings.sweep_seconds, self._wake_active)
        self._host.every(self._host.settings.sweep_seconds, self._wake_idle)
        self._host.link.on_router_lost.append(lambda _: self.now())

    def dropped(self, game_id: str) -> None:
        """Its log may hold an event that was never published, even with nobody online."""
        self._dropped.add(game_id)
        self.now()

    async def awake(self, caller: Caller, request: Which) -> AwakeGames:
        """For services that may have missed a `GAME_AWAKE`."""
        games = await self._worker.store.active(
            self._worker.presence.users, kind=request.kind, with_computers=request.with_computers
        )
        return {"games": list(map(_awake, games))}

    async def _wake_active(self) -> None:
        dropped = set(self._dropped)
        active = [g["_id"] for g in await self._worker.store.active(self._worker.presence.users)]
        await self._wake([*active, *dropped.difference(active)], _AT_ONCE)
        self._dropped -= dropped

    async def _wake_idle(self) -> None:
        """Their owner then ends them, or notes that they were played more recently."""
        if time.monotonic() >= self._worker.abandons_from:
            since = times.now() - timedelta(seconds=self._host.settings.game_idle_seconds)
            await self._wake(await self._worker.store.idle(since, _IDLE_PER_SWEEP), _IDLE_AT_ONCE)

    async def _wake(self, game_ids: Iterable[str], at_once: int) -> None:
        link = self._host.link
        asked = list(game_ids)
        unowned = set(asked).intersection(*await link.call_each("internal.router.unowned", asked))
        orphans = (game_id for game_id in asked if game_id in unowned)

        async def wake_some() -> None:
            for game_id in orphans:
                with suppress(Invalid, NotFound):  # It cannot be replayed, and has said so.
                    await link.call(uris.game(game_id, "wake"))

        wakers = (wake_some() for _ in range(at_once))
        for outcome in await asyncio.gather(*wakers, return_exceptions=True):
            if outcome is not None:
                raise outcome


def _awake(game: Setup) -> AwakeGame:
    computers = [player["id"] for player in game["players"] if computer_level(player["id"])]
    return {"id": game["_id"], "kind": game["kind"], "computers": computers}
