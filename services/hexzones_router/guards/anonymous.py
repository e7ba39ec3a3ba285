"""A connection that has not signed in may only watch, and is counted by its address.

Crossbar's roles hold one pattern for each prefix and ignore a subscription's `match`. So the role
opens all of `game.` and `league.`, and this guard narrows that.
"""

import re
from typing import Any

from autobahn.wamp import message
from autobahn.wamp.types import TransportDetails
from crossbar.router.auth.anonymous import PendingAuthAnonymous

from hexzones.protocol import uris
from hexzones.protocol.errors import Forbidden
from hexzones.service.settings import Settings
from hexzones_router.sessions import address_of

_OPENED_BY_ROLE = (uris.full("game."), uris.full("league."))
_READS = re.compile(
    r"game\.[^.]+\.(state|history|record|export)|league\.([^.]+\.(state|games)|find)"
)
_UPDATES = re.compile(r"(game|league)\.[^.]+\.update")


def install(settings: Settings) -> None:
    """Services count a caller's use by its authid, and Crossbar would make a new one each time."""
    assign = PendingAuthAnonymous._assign_principal

    def assign_by_address(pending: Any, principal: dict[str, Any]) -> Any:
        transport = TransportDetails.parse(pending._session_details["transport"])
        address = address_of(transport, settings.trusted_proxies)
        return assign(pending, principal | {"authid": f"{uris.ANONYMOUS}-{address}"})

    PendingAuthAnonymous._assign_principal = assign_by_address


def check(settings: Settings, msg: Any) -> None:
    if isinstance(msg, message.Call):
        uri, allowed = msg.procedure, _READS
    elif isinstance(msg, message.Subscribe):
        uri, allowed = msg.topic, _UPDATES
    else:
        return
    if not uri.startswith(_OPENED_BY_ROLE):
        return
    if not settings.anyone_may_watch:
        raise Forbidden("Sign in first: this server shows its games and leagues only to its users.")
    is_pattern = isinstance(msg, message.Subscribe) and msg.match != "exact"
    if is_pattern or not allowed.fullmatch(uri.removeprefix(uris.PREFIX)):
        raise Forbidden("Sign in first: until then you can only watch a game or league by its id.")
