"""The running router and our component in it, for the parts that Crossbar builds by name."""

import secrets
from typing import Any

from twisted.internet import reactor

from hexzones.protocol import uris

NAME = secrets.token_hex(6)
"""New at each start. A session learns it from its WELCOME."""

router: Any = None
component: Any = None


def call(procedure: str, seconds: float, /, **kwargs: Any) -> Any:
    """A Deferred for a service's answer, which fails after `seconds`."""
    return component.call(uris.full(procedure), **kwargs).addTimeout(seconds, reactor)


def service_name(session: Any) -> str | None:
    if session._authrole != uris.SERVICE or not isinstance(session._authextra, dict):
        return None
    name: str | None = session._authextra.get("service")
    return name


def sessions(role: str) -> list[Any]:
    return list(router._authrole_to_sessions.get(role, ()))


def drop_clients(realms: list[Any] | None = None) -> None:
    """By default, those of every realm."""
    for realm in realms or list(router._factory._routers.values()):
        for role in (uris.ANONYMOUS, uris.PLAYER, uris.PARTNER):
            for session in list(realm._authrole_to_sessions.get(role, ())):
                if session._transport is not None:
                    session._transport.transport.abortConnection()  # Crossbar would log each.
