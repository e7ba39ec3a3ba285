"""Clears away a deleted league. Its games stay in their players' histories, and in the ratings."""

import asyncio

from hexzones.protocol import uris
from hexzones.service.host import Host
from hexzones_league.games import Games
from hexzones_league.league import League
from hexzones_league.store import Store
from hexzones_league.views import Views


class Deletion:
    def __init__(self, host: Host, store: Store, games: Games, views: Views) -> None:
        self._host, self._store, self._games, self._views = host, store, games, views
        host.every(host.settings.sweep_seconds, self._sweep)

    async def clear(self, league: League) -> None:
        self._host.link.publish(
            uris.league(league.id, "update"), self._views.league(league), to=None
        )
        await asyncio.gather(*(self._games.abort(game, "organiser") for game in league.pairings))
        await self._store.remove(league.id)

    async def _sweep(self) -> None:
        """Finishes for a replica that died half-way."""
        for league in await self._store.deleted():
            await self.clear(league)
