"""Hands a ticket to the auth service, and nothing else that a stranger sent in a HELLO."""

import re
from functools import partial
from typing import Any

from autobahn.wamp.exception import ApplicationError
from autobahn.wamp.types import TransportDetails

from hexzones.protocol.errors import RateLimited, Unauthorized, Unavailable
from hexzones.service.settings import Networks, Settings
from hexzones_router import inside
from hexzones_router.sessions import address_of

_PLAUSIBLE = re.compile(r"[!-~]{1,128}")


def create_authenticator(config: Any, controller: Any) -> Any:
    return partial(authenticate, Settings().trusted_proxies)


def authenticate(trusted: Networks, realm: str, authid: Any, details: dict[str, Any]) -> Any:
    ticket = details["ticket"]
    if not all(isinstance(text, str) and _PLAUSIBLE.fullmatch(text) for text in (authid, ticket)):
        refusal = Unauthorized("Join with your user id as the authid and your token as the ticket.")
        raise ApplicationError(refusal.uri, str(refusal))
    address = address_of(TransportDetails.parse(details["transport"]), trusted)
    answer = inside.call(
        "internal.auth.admit", 8, authid=authid, ticket=ticket, fromAddress=address
    )
    return answer.addErrback(_refused_or_unavailable)


def _refused_or_unavailable(failure: Any) -> Any:
    """A client that is told `unauthorized` forgets its token, so only auth may say that."""
    if getattr(failure.value, "error", None) in (Unauthorized("").uri, RateLimited("").uri):
        return failure
    refusal = Unavailable("Signing in is not possible just now; try again.")
    raise ApplicationError(refusal.uri, str(refusal))
