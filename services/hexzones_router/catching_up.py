"""Lets a service bring this router up to date after a lost link. One runs in each realm."""

import time
from collections.abc import Generator
from typing import Any

from autobahn.twisted.wamp import ApplicationSession
from twisted.internet.defer import inlineCallbacks

from hexzones.protocol import uris
from hexzones.protocol.messages.basic import Empty
from hexzones.protocol.messages.internal import EventsMissed, Uptime
from hexzones_router import inside


class CatchingUp(ApplicationSession):  # type: ignore[misc]
    @inlineCallbacks  # type: ignore[untyped-decorator]
    def onJoin(self, details: Any) -> Generator[Any, Any, None]:
        self._started = time.monotonic()
        yield self.register(self._uptime, uris.full("internal.router.uptime"))
        yield self.register(self._start_over, uris.full("internal.router.start_over"))

    def _uptime(self) -> Uptime:
        return {"seconds": time.monotonic() - self._started}

    def _start_over(self) -> Empty:
        """Events were lost on their way here. A client catches up when it connects again."""
        self.log.warn("Events for this router were lost, so its clients must connect again")
        inside.drop_clients([self._transport._router])
        inside.component.tell(uris.EVENTS_MISSED, EventsMissed(router=inside.NAME))
        return {}
