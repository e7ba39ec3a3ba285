"""Makes Crossbar faster. Nothing here changes what a client may do, or what it is told.

Each module replaces one costly path of Crossbar or Autobahn for the plain case, and leaves every
other case to them. `HEXZONES_ROUTER_TUNING=false` turns all of them off.
"""

import gc
from collections.abc import Iterable
from typing import Any

from autobahn.twisted.websocket import WebSocketAdapterProtocol

from hexzones.service.settings import Settings
from hexzones_router.tuning import codecs, frames, lookups, messages, pings, routes, unread_output


def install(settings: Settings, routers: Iterable[Any]) -> None:
    # Autobahn reads this before it applies the configuration's `tcp_nodelay`.
    WebSocketAdapterProtocol.tcpNoDelay = True
    gc.freeze()
    if settings.router_tuning:
        gc.set_threshold(3000)  # Higher, and closed connections would pile up for long.
        lookups.install(routers)
        for part in (unread_output, codecs, frames, messages, pings, routes):
            part.install()
