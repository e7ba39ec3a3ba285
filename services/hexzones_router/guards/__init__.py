"""What stock Crossbar lets a client do, and this server must not.

Every message of a client passes `_check_and_route` before Crossbar sees it.
"""

import sys
from collections import Counter
from typing import Any

from autobahn.wamp import message
from crossbar.router.router import Router

from hexzones.protocol import uris
from hexzones.protocol.errors import CallError
from hexzones.service.settings import Settings
from hexzones_router.guards import anonymous, arguments, backlog, conduct, flood, http, identity
from hexzones_router.guards.revocation import Revocations

refusals: Counter[str] = Counter()

_TRUSTED = (uris.SERVICE, "trusted")
_ANSWERED = (message.Call, message.Subscribe, message.Register)


def install(settings: Settings, revocations: Revocations) -> None:
    """Raises, so that the router does not start, if Crossbar is not what the guards expect."""
    identity.self_test()
    # A package that Crossbar imports lifts it so far that nested JSON would overflow the stack.
    sys.setrecursionlimit(1000)
    anonymous.install(settings)
    backlog.install()
    conduct.install()
    http.install()
    route = Router.process

    def _check_and_route(router: Any, session: Any, msg: Any) -> None:
        if session._authrole not in _TRUSTED:
            identity.strip_claims(msg)
            try:
                revocations.check(session)
                if settings.rate_limits:
                    flood.check(router, session, msg)
                arguments.check(router, session, msg)
                if session._authrole == uris.ANONYMOUS:
                    anonymous.check(settings, msg)
            except CallError as error:
                refusals[error.name] += 1
                if isinstance(msg, _ANSWERED):
                    refusal = message.Error(msg.MESSAGE_TYPE, msg.request, error.uri, [str(error)])
                    router.send(session, refusal)
                return
            if isinstance(msg, message.Cancel):
                return  # No service stops half way, and Crossbar would swallow the answer.
        route(router, session, msg)

    Router.process = _check_and_route
