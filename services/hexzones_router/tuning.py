"""Makes Crossbar faster, and changes nothing that it does."""

import gc

from autobahn.twisted.websocket import WebSocketAdapterProtocol


def install() -> None:
    # Autobahn reads this before it applies the configuration's `tcp_nodelay`.
    WebSocketAdapterProtocol.tcpNoDelay = True
    gc.freeze()
    gc.set_threshold(20_000, 20, 50)
