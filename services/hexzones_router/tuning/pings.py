"""Each connection is pinged at its own time.

Autobahn rounds its timers to whole seconds, so with thousands of connections the pings come in
bursts, and moves wait behind them.
"""

from typing import Any

from crossbar.router.protocol import WampWebSocketServerFactory
from twisted.internet import reactor
from twisted.internet.base import DelayedCall


class _Timer:
    """As Autobahn expects, it may be cancelled at any time."""

    __slots__ = ("_call",)

    def __init__(self, call: DelayedCall) -> None:
        self._call = call

    def cancel(self) -> None:
        if self._call.active():
            self._call.cancel()


class _ExactTimers:
    def call_later(self, seconds: float, function: Any, *args: Any) -> _Timer:
        return _Timer(reactor.callLater(seconds, function, *args))


def install() -> None:
    build = WampWebSocketServerFactory.__init__

    def build_with_exact_timers(self: Any, *args: Any, **kwargs: Any) -> None:
        build(self, *args, **kwargs)
        self._batched_timer = _ExactTimers()

    WampWebSocketServerFactory.__init__ = build_with_exact_timers
