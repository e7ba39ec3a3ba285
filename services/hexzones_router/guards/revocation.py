"""A revoked token stops working at once, on the connections that it has already opened.

Crossbar's `wamp.session.kill` only says goodbye, which a client is free to ignore.
"""

from collections import defaultdict
from typing import Any

from hexzones.protocol.errors import Unauthorized
from hexzones.protocol.messages.basic import Empty
from hexzones.protocol.messages.internal import Logins
from hexzones_router.sessions import token_of

_CHECK_SECONDS = 0.5
_CHECKS = 10
"""A connection is kept for this many checks at most, until its pending calls are answered."""
_REMEMBERED_SECONDS = 60
"""A ticket may have been accepted just before it was revoked, with its session still to join."""


class Revocations:
    def __init__(self, clock: Any) -> None:
        self._clock = clock
        self._sessions: defaultdict[str, set[Any]] = defaultdict(set)
        self._revoked: set[str] = set()

    def joined(self, session: Any) -> None:
        session.revoked = False
        if token := token_of(session):
            self._sessions[token].add(session)
            if token in self._revoked:
                self._end(session)

    def left(self, session: Any) -> None:
        if token := token_of(session):
            self._sessions[token].discard(session)
            if not self._sessions[token]:
                del self._sessions[token]

    def revoke(self, tokens: list[str]) -> Empty:
        self._revoked.update(tokens)
        self._clock.callLater(_REMEMBERED_SECONDS, self._revoked.difference_update, tokens)
        for token in tokens:
            for session in self._sessions.get(token, ()):
                self._end(session)
        return {}

    def in_use(self) -> Logins:
        """For an auth service that may have revoked some while it could not reach this router."""
        return {"logins": list(self._sessions)}

    def check(self, session: Any) -> None:
        if session.revoked:
            raise Unauthorized("You are logged out; log in again.")

    def _end(self, session: Any) -> None:
        session.revoked = True
        self._clock.callLater(_CHECK_SECONDS, self._drop, session, _CHECKS - 1)

    def _drop(self, session: Any, checks_left: int) -> None:
        transport, router = session._transport, session._router
        if transport is None:
            return
        if checks_left and router and router._dealer._caller_to_invocations.get(session):
            self._clock.callLater(_CHECK_SECONDS, self._drop, session, checks_left - 1)
        else:
            transport.dropConnection(True)
