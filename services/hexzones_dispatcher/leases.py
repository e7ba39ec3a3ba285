"""Presence for users who have no connection of their own. Stored, to outlast a router."""

from datetime import timedelta

from hexzones.protocol import times, uris
from hexzones.protocol.messages.basic import Empty
from hexzones.protocol.requests import Lease
from hexzones.service.calls import Caller
from hexzones.service.host import Host
from hexzones_dispatcher.store import Store


class Leases:
    def __init__(self, host: Host, store: Store) -> None:
        self._host, self._store = host, store
        self._joins = self._restored_joins = 0
        host.link.on_join.append(self._router_joined)
        host.every(host.settings.sweep_seconds, self._restore)

    async def set(self, caller: Caller, request: Lease) -> Empty:
        for user in request.users if caller.role == uris.PARTNER else ():
            await self._host.gate.check_own_user(caller.authid, user)
        if request.users:
            until = times.now() + timedelta(seconds=request.seconds)
            await self._store.set_leases(request.users, until)
            await self._tell_routers(dict.fromkeys(request.users, request.seconds))
        return {}

    async def _restore(self) -> None:
        if (joins := self._joins) != self._restored_joins:
            leases, now = await self._store.leases(), times.now()
            await self._tell_routers({u: (end - now).total_seconds() for u, end in leases.items()})
            self._restored_joins = joins

    async def _tell_routers(self, seconds_by_user: dict[str, float]) -> None:
        await self._host.link.tell_each("internal.router.lease", seconds_by_user)

    async def _router_joined(self) -> None:
        self._joins += 1
