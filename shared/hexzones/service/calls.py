"""What stands between a WAMP invocation and a handler: roles, identity, validation, errors."""

import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError
from pymongo.errors import PyMongoError

from hexzones.client.session import Invocation
from hexzones.protocol import uris
from hexzones.protocol.errors import CallError, Forbidden, Invalid, NotFound, Unavailable
from hexzones.protocol.fields import SECOND_NAME_OF_OPTIONS, Request
from hexzones.protocol.messages.internal import GONE, Connection
from hexzones.service.metrics import ServiceCounter
from hexzones.service.routers import Routers
from hexzones.service.users import Directory

SERVICES = frozenset({uris.SERVICE})
PARTNERS = SERVICES | {uris.PARTNER}
PLAYERS = frozenset({uris.PLAYER})
SIGNED_IN = PARTNERS | PLAYERS
ANYONE = SIGNED_IN | {uris.ANONYMOUS}

REFUSALS = ServiceCounter("hexzones_refusals", "Calls answered with a named error", ["error"])

R = TypeVar("R", bound=Request)

log = logging.getLogger(__name__)


class Caller(NamedTuple):
    role: str
    authid: str
    session: int
    acting_for: str | None = None
    """The user: a player themself, or the one that a service or partner names with `asUser`."""
    relayed_address: str | None = None
    """The address of a gateway's client, which it passes as `fromAddress`."""

    @property
    def user(self) -> str:
        if self.acting_for is None:
            raise Forbidden("Only a user can do this: name one with 'asUser'.")
        return self.acting_for

    @property
    def is_service(self) -> bool:
        """True for a service in its own name. One that acts for a user has that user's rights."""
        return self.role == uris.SERVICE and self.acting_for is None

    @property
    def identity(self) -> str:
        return self.acting_for or self.authid


@dataclass(frozen=True)
class Procedure:
    request: type[Request]
    handler: Callable[..., Awaitable[object]]
    """Takes the caller and the request, after the target if it is served under a prefix."""
    roles: frozenset[str] = SIGNED_IN


class Gate:
    def __init__(self, link: Routers, users: Directory) -> None:
        self._link, self._users = link, users

    async def answer(self, procedure: Procedure, call: Invocation, *target: Any) -> object:
        try:
            if call.role not in procedure.roles:
                raise Forbidden(f"The role {call.role} may not call this procedure.")
            arguments = dict(call.kwargs)
            caller = await self._identify(call, arguments)
            request = parse(procedure.request, call.args, arguments)
            return await procedure.handler(*target, caller, request)
        except Exception as error:
            raise named(error, call.procedure) from None

    async def address(self, caller: Caller) -> str:
        """What rate limits count this caller's attempts under."""
        if caller.role in PARTNERS:
            return caller.relayed_address or caller.identity
        return (await self._connection(caller))["address"]

    async def login(self, caller: Caller) -> str | None:
        """The public id of the token that the caller's connection joined with."""
        return (await self._connection(caller))["token"]

    async def _connection(self, caller: Caller) -> Connection:
        """A session's id is 53 random bits, so only the caller's own router knows it."""
        found: Connection
        async with aclosing(self._link.answers("internal.router.session", caller.session)) as each:
            async for found in each:
                if found["address"] != GONE:
                    break
        return found

    async def _identify(self, call: Invocation, arguments: dict[str, Any]) -> Caller:
        user, address = arguments.pop("asUser", None), None
        if call.role == uris.SERVICE:
            address = arguments.pop("fromAddress", None)
        if user is None:
            user = call.authid if call.role == uris.PLAYER else None
        elif call.role not in PARTNERS:
            raise Forbidden("Only a partner may pass 'asUser'.")
        elif not isinstance(user, str) or not 0 < len(user) <= 128:
            raise Invalid("'asUser' must be a user's id.", field="asUser")
        elif call.role == uris.PARTNER:
            await self.check_own_user(call.authid, user)
        return Caller(call.role, call.authid, call.session, user, address)

    async def check_own_user(self, partner: str, user_id: str) -> None:
        try:
            profile = await self._users.get(user_id)
        except NotFound:
            profile = None
        if profile is None or profile.partner != partner:
            raise Forbidden("A partner acts only for the users that it made with auth.ensure.")
        if profile.banned:
            how = "deleted" if "deleted" in profile.user else "banned"
            raise Forbidden(f"This user is {how}.")


def named(error: Exception, procedure: str) -> CallError:
    """The error that a caller gets for whatever a handler raised."""
    if isinstance(error, PyMongoError):
        log.warning("The database failed: %s", type(error).__name__, extra={"call": procedure})
        error = Unavailable("The database did not answer; try again.")
    elif not isinstance(error, CallError):
        log.error("A handler failed", exc_info=error, extra={"call": procedure})
        error = Unavailable("The server failed; its log says why.")
    REFUSALS.labels(error.name).inc()
    return error


def parse(model: type[R], args: Sequence[Any], kwargs: Mapping[str, Any]) -> R:
    """The request for arguments by position or by name. Null stands for an argument's default."""
    names, optional = _signature(model)
    if len(args) > len(names):
        raise Invalid(f"This procedure takes at most {len(names)} arguments, not {len(args)}.")
    given = dict(zip(names, args, strict=False))
    for name, value in kwargs.items():
        if name == SECOND_NAME_OF_OPTIONS and "options" in names:
            name = "options"
        if name in given:
            how = "both by position and by name" if name in names[: len(args)] else "twice"
            raise Invalid(f"{name!r} is given {how}.", field=name)
        given[name] = value
    try:
        return model.model_validate(
            {name: v for name, v in given.items() if v is not None or name not in optional}
        )
    except ValidationError as error:
        fault = error.errors(include_url=False, include_input=False)[0]
        field = str(fault["loc"][0])[:40]
        if fault["type"] == "missing" and len(fault["loc"]) == 1:
            raise Invalid(f"The argument {field!r} is missing.", field=field) from None
        if fault["type"] == "extra_forbidden" and len(fault["loc"]) == 1:
            raise Invalid(f"There is no argument {field!r}.", field=field) from None
        reason = fault["msg"].removeprefix("Value error, ")
        raise Invalid(f"Bad {field!r}: {reason[0].lower()}{reason[1:]}.", field=field) from None


@cache
def _signature(model: type[Request]) -> tuple[tuple[str, ...], frozenset[str]]:
    fields = {field.alias or name: field for name, field in model.model_fields.items()}
    return tuple(fields), frozenset(name for name in fields if not fields[name].is_required())
