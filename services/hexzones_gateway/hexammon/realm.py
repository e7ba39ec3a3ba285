"""The connection to the realm `hexammon`. Of several gateways, one serves it and the rest stand by.

Serving it is holding its prefix registration at every router, so no update is published twice.
"""

import asyncio
from collections.abc import Callable, Sequence

from hexzones.client.session import AnySession, Endpoint
from hexzones.protocol import uris
from hexzones.service.host import Host
from hexzones.service.routers import Claim
from hexzones_gateway.hexammon.views import GameState

PREFIX = "net.hexammon."

_LAST_ANSWERS_SECONDS = 2


class Realm:
    def __init__(self, host: Host, endpoint: Endpoint) -> None:
        self._host, self._endpoint = host, endpoint
        self._link = host.new_link(realm="hexammon")
        self._served = asyncio.Event()
        self._claiming = asyncio.Lock()
        self._held: Claim | None = None
        self.on_change: list[Callable[[], None]] = []

    @property
    def is_ours(self) -> bool:
        return self._held is not None

    async def open(self) -> None:
        host = self._host
        self._link.on_join.append(self._claim)
        self._link.on_router_lost.append(self._router_lost)
        self._link.on_lost.append(self._served.clear)
        await host.link.subscribe(uris.SERVICE_LEFT, lambda _: host.spawn(self._claim()))
        host.every(host.settings.sweep_seconds, self._claim)
        host.link.on_join.append(self._until_served)
        host.on_stop.append(self._close)
        self._link.start()

    def publish(self, game_id: str, state: GameState, to: Sequence[str] | None) -> None:
        self._link.publish(f"{PREFIX}game.{game_id}.update", state, to=to)

    async def _claim(self) -> None:
        async with self._claiming:
            if self._held and not await self._held.extend():
                self._hold(None)  # If the other gateway has let go too, one of us gets it below.
            if not self._held and self._link.connected:
                claim = Claim(self._link, PREFIX, self._endpoint)
                try:
                    if await claim.take() is None:
                        self._hold(claim)
                finally:
                    if self._held is not claim:
                        claim.release()
            if self._link.connected:
                self._served.set()

    async def _until_served(self) -> None:
        """Keeps the gateway from being reported healthy before this realm answers."""
        await self._served.wait()

    def _router_lost(self, _: AnySession) -> None:
        if self._held and not self._held.is_held:
            self._hold(None)
        self._host.spawn(self._claim())

    def _hold(self, claim: Claim | None) -> None:
        if self._held:
            self._held.release()
        self._held = claim
        for changed in self.on_change:
            changed()

    async def _close(self) -> None:
        await self._link.finish_answers(_LAST_ANSWERS_SECONDS)
        await self._link.close()
