"""The named errors. Each carries one sentence that a person can act on."""

from typing import ClassVar

from hexzones.protocol.uris import ERROR_PREFIX


class CallError(Exception):
    """A call that did not succeed. `field` names the argument at fault, where one is."""

    name: ClassVar[str] = "invalid"

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field

    @property
    def uri(self) -> str:
        return ERROR_PREFIX + self.name


class Invalid(CallError):
    name = "invalid"


class Unauthorized(CallError):
    name = "unauthorized"


class Forbidden(CallError):
    name = "forbidden"


class NotFound(CallError):
    name = "not_found"


class Taken(CallError):
    name = "taken"


class Full(CallError):
    name = "full"


class WrongPassword(CallError):
    name = "wrong_password"


class NotYourTurn(CallError):
    name = "not_your_turn"


class MoveRefused(CallError):
    name = "illegal_move"


class Stale(CallError):
    name = "stale"


class Paused(CallError):
    name = "paused"


class GameOver(CallError):
    name = "game_over"


class RateLimited(CallError):
    name = "rate_limited"


class ProviderFailed(CallError):
    """The OpenID Connect provider did not answer, or not as it must."""

    name = "provider_failed"


class Unavailable(CallError):
    """The call may or may not have taken effect, and is safe to repeat."""

    name = "unavailable"


class Unserved(Unavailable):
    """The router that was asked has nobody to pass the call to. Another may have."""


_BY_URI: dict[str, type[CallError]] = {
    **{ERROR_PREFIX + kind.name: kind for kind in CallError.__subclasses__()},
    "wamp.error.canceled": Unavailable,
    "wamp.error.no_such_procedure": Unserved,
    "wamp.error.no_such_realm": Unavailable,
    "wamp.error.not_authorized": Forbidden,
    "wamp.error.authentication_failed": Unauthorized,
    "wamp.error.procedure_already_exists": Taken,
}


def from_wire(uri: str, message: object, field: str | None = None) -> CallError:
    """The error for a WAMP error URI, the router's own included."""
    return _BY_URI.get(uri, Invalid)(str(message or uri), field=field)
