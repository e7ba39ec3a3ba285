"""The connection to the realm `hexammon`. Of several gateways, one serves it and the rest stand by.

Serving it is holding its prefix registration, so no update is published twice.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

from hexzones.client.session import Endpoint
from hexzones.protocol import uris
from hexzones.protocol.errors import Taken
from hexzones.service.host import Host
from hexzones_gateway.hexammon.views import GameState

PREFIX = "net.hexammon."

_LAST_ANSWERS_SECONDS = 2


class Realm:
    def __init__(self, host: Host, endpoint: Endpoint) -> None:
        self._host, self._endpoint = host, endpoint
        self._link = host.new_link(realm="hexammon")
        self._served = asyncio.Event()
        self._claiming = asyncio.Lock()
        self.is_ours = False
        self.on_change: list[Callable[[], None]] = []

    async def open(self) -> None:
        host = self._host
        self._link.on_join.append(self._claim)
        self._link.on_lost.append(self._lost)
        await host.link.subscribe(uris.SERVICE_LEFT, lambda _: host.spawn(self._claim()))
        host.every(host.settings.sweep_seconds, self._claim)
        host.link.on_join.append(self._until_served)
        host.on_stop.append(self._close)
        self._link.start()

    def publish(self, game_id: str, state: GameState, to: Sequence[str] | None) -> None:
        self._link.publish(f"{PREFIX}game.{game_id}.update", state, to=to)

    async def _claim(self) -> None:
        async with self._claiming:
            if self.is_ours or not self._link.connected:
                return
            with suppress(Taken):
                await self._link.session.register(PREFIX, "prefix", self._endpoint, shared=False)
                self._set_ours(self._link.connected)
            self._served.set()

    async def _until_served(self) -> None:
        """Keeps the gateway from being reported healthy before this realm answers."""
        await self._served.wait()

    def _lost(self) -> None:
        self._served.clear()
        self._set_ours(False)

    def _set_ours(self, is_ours: bool) -> None:
        self.is_ours = is_ours
        for changed in self.on_change:
            changed()

    async def _close(self) -> None:
        if self._link.connected:
            await self._link.session.finish_answers(_LAST_ANSWERS_SECONDS)
        await self._link.close()
