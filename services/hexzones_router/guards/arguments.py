"""A call reaches a service only if the service can read it and the router can keep track of it."""

from typing import Any

from autobahn.wamp import message
from autobahn.wamp.exception import ProtocolError
from crossbar.router.dealer import _can_cancel

from hexzones.protocol import uris
from hexzones.protocol.errors import Invalid

_PING = uris.full("ping")
_DEPTH = 16
_URI_LENGTH = 256
_LONGEST_TIMEOUT = 24 * 3600


def check(router: Any, session: Any, msg: Any) -> None:
    if isinstance(msg, message.Call):
        # A second call under one id would overwrite the first one's record, and Crossbar would
        # then fail to clear up after the callee, which would keep its registrations for good.
        if (session._session_id, msg.request) in router._dealer._invocations_by_call:
            raise ProtocolError("A call with this request id is still pending.")
        if msg.payload is not None:
            raise Invalid("Send arguments, not an opaque payload.")
        _check_uri(msg.procedure)
        # Autobahn answers this one, and would take an argument named `self` for its own.
        if msg.procedure == _PING and (msg.args or msg.kwargs):
            raise Invalid("This procedure takes no arguments.")
        if msg.timeout:
            # Crossbar tells only a caller that can cancel that its time is up.
            can_be_told = _can_cancel(session, "caller")
            msg.timeout = min(msg.timeout, _LONGEST_TIMEOUT) if can_be_told else None
        msg.transaction_hash = None
        _check_value(msg.args, _DEPTH)
        _check_value(msg.kwargs, _DEPTH)
    elif isinstance(msg, message.Subscribe):
        _check_uri(msg.topic)


def _check_uri(uri: str) -> None:
    if len(uri) > _URI_LENGTH or not uri.isascii():
        raise Invalid(f"A URI is at most {_URI_LENGTH} ASCII characters.")


def _check_value(value: Any, depth: int) -> None:
    """What msgpack cannot carry would leave the caller without an answer."""
    kind = type(value)
    if kind is str:
        if "\0" in value:  # In WAMP's JSON it marks binary data.
            raise Invalid("Text cannot hold the character NUL.")
        if not value.isascii():
            try:
                value.encode()
            except UnicodeEncodeError:
                raise Invalid("Text must be valid Unicode, with no lone surrogate.") from None
    elif kind is int:
        if not -(2**63) <= value < 2**63:
            raise Invalid("An integer must fit in 64 bits.")
    elif kind is dict or kind is list:
        if depth == 0:
            raise Invalid(f"Arguments may be nested at most {_DEPTH} deep.")
        if kind is dict:
            if any(type(key) is not str for key in value):
                raise Invalid("The keys of an object must be text.")
            value = (*value, *value.values())
        for item in value:
            _check_value(item, depth - 1)
    elif not (value is None or kind is bool or kind is float):
        raise Invalid("Arguments may hold only text, numbers, booleans, null, lists and objects.")
