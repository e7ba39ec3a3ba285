"""One connection cannot take the router's time or memory from the others."""

import time
from typing import Any

from autobahn.wamp import message
from twisted.internet import reactor

from hexzones.protocol import uris
from hexzones.protocol.errors import RateLimited

MESSAGES_PER_SECOND = 500
MESSAGE_BURST = 2000
PENDING_CALLS = 200
SUBSCRIPTIONS = 1000
PARTNER_FACTOR = 20
"""A partner speaks for many users, and gets this many times each limit."""

_PAUSE_SECONDS = 0.25


def check(router: Any, session: Any, msg: Any) -> None:
    factor = PARTNER_FACTOR if session._authrole == uris.PARTNER else 1
    rate, burst = MESSAGES_PER_SECOND * factor, MESSAGE_BURST * factor
    now = time.monotonic()
    left, since = getattr(session, "allowance", (burst, now))
    left = min(burst, left + (now - since) * rate)
    session.allowance = (left - 1 if left >= 1 else left), now
    if left < 1:
        _stop_reading(session)
        raise RateLimited(f"A connection may send {rate} messages a second.")
    if isinstance(msg, message.Call):
        if len(router._dealer._caller_to_invocations.get(session, ())) >= PENDING_CALLS * factor:
            raise RateLimited(f"A connection may wait for {PENDING_CALLS * factor} calls at once.")
    elif (
        isinstance(msg, message.Subscribe)
        and len(router._broker._session_to_subscriptions[session]) >= SUBSCRIPTIONS * factor
    ):
        raise RateLimited(f"A connection may hold {SUBSCRIPTIONS * factor} subscriptions.")


def _stop_reading(session: Any) -> None:
    """Refusing costs time too, so the sender is made to wait."""
    if getattr(session, "reading_paused", False) or session._transport is None:
        return
    socket = session._transport.transport

    def resume_reading() -> None:
        session.reading_paused = False
        socket.resumeProducing()

    session.reading_paused = True
    socket.pauseProducing()
    reactor.callLater(_PAUSE_SECONDS, resume_reading)
