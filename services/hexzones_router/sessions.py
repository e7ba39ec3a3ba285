"""What the router knows of a session."""

from typing import Any

from crossbar.router.session import RouterSession

from hexzones.protocol import uris
from hexzones.service.addresses import client_address
from hexzones.service.settings import Networks


def is_connection(router: Any, session: Any) -> bool:
    """False for the sessions that live inside Crossbar."""
    return isinstance(session, RouterSession) and router.realm != "crossbar"


def token_of(session: Any) -> str | None:
    """The public id of the token that a player or partner joined with."""
    if session._authrole not in (uris.PLAYER, uris.PARTNER):
        return None
    return str(session._authextra["login"])


def address_of(transport_details: Any, trusted: Networks) -> str:
    peer = transport_details.peer.partition(":")[2].rpartition(":")[0].strip("[]")
    headers = transport_details.http_headers_received or {}
    return client_address(peer, headers.get("x-forwarded-for"), trusted)
