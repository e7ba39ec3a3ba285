"""A plain call, its result and a plain event, routed with no Deferred and few objects.

The permissions and the tables are Crossbar's, and a client's call has already passed the guards.
Whatever is refused, or has an option that a move does not need, takes Crossbar's own way.
"""

from functools import lru_cache
from itertools import count
from typing import Any

import msgpack
import msgspec
from autobahn.wamp import message
from crossbar.router.dealer import Dealer
from crossbar.router.protocol import WampWebSocketServerProtocol
from crossbar.router.role import RouterRoleStaticAuth

from hexzones.protocol import wamp

BATCHED = "msgpack.batched"


class _Message(msgspec.Struct, array_like=True, forbid_unknown_fields=True, gc=False):
    request: int
    options: dict[str, Any]


class _Yield(_Message, tag=wamp.YIELD):
    args: msgspec.Raw


class _Publish(_Message, tag=wamp.PUBLISH):
    topic: str
    args: msgspec.Raw


_decode = msgspec.msgpack.Decoder(_Yield | _Publish).decode
_encode = msgspec.msgpack.Encoder().encode
_stock_route_call = Dealer.processCall
_publications = count(1)


def install() -> None:
    Dealer.processCall = _route_call


def route_from_service(session: Any, packed: bytes) -> bool:
    """Whether the message has been dealt with. Its arguments are read only to change format."""
    try:
        plain = _decode(packed)
    except msgspec.ValidationError:
        return False
    if type(plain) is _Publish:
        return _route_event(session, plain.options, plain.topic, plain.args)
    return not plain.options and _route_result(session, plain.request, plain.args)


def _route_call(dealer: Any, session: Any, call: message.Call) -> None:
    uri = call.procedure
    permit = not call.marshal_options() and _permit(dealer._router, session._authrole, uri, "call")
    if permit and permit["disclose"] and call.payload is None:
        registration = dealer._registration_map.best_matching_observation(uri)
        if callee := _only_callee(registration):
            request = dealer._request_id_gen.next()
            dealer._add_invoke_request(request, registration, session, call, callee, None, permit)
            details = {
                "caller": session._session_id,
                "caller_authid": session._authid,
                "caller_authrole": session._authrole,
            }
            if registration.match != "exact":
                details["procedure"] = uri
            payload = (call.args or [], call.kwargs) if call.kwargs else (call.args or [],)
            socket = callee._transport
            codec = socket._serializer._serializer
            invocation = [wamp.INVOCATION, request, registration.id, details, *payload]
            socket.sendMessage(codec.serialize(invocation), codec.BINARY)
            return
    _stock_route_call(dealer, session, call)


def _route_result(session: Any, request: int, args: msgspec.Raw) -> bool:
    dealer = session._router._dealer
    pending = dealer._invocations.get(request)
    if pending is None or pending.canceled or not _is_socket(pending.caller):
        return False
    if pending.callee is not session or _has_limit(pending.registration, session):
        return False
    dealer._remove_invoke_request(pending)
    socket = pending.caller._transport
    socket.sendMessage(*_encoded(socket, [wamp.RESULT, pending.call.request, {}, args]))
    return True


def _route_event(session: Any, options: dict[str, Any], topic: str, args: msgspec.Raw) -> bool:
    router, audience = session._router, options.get("eligible_authid")
    excluded = options.get("exclude_authid", ())
    known = 1 + bool(audience) + bool(excluded)
    if options.get("exclude_me") is not False or len(options) != known:
        return False
    permit = _permit(router, session._authrole, topic, "publish")
    if not permit or permit["disclose"]:
        return False
    publication = next(_publications)
    for subscription in router._broker._subscription_map.match_observations(topic):
        details = {} if subscription.match == "exact" else {"topic": topic}
        event = [wamp.EVENT, subscription.id, publication, details, args]
        encoded: dict[str, tuple[bytes, bool]] = {}
        for receiver in tuple(subscription.observers):
            if (audience and receiver._authid not in audience) or receiver._authid in excluded:
                continue
            if not _is_socket(receiver):
                router.send(receiver, message.Event.parse(_decoded(event)))
                continue
            socket = receiver._transport
            name = socket._serializer.SERIALIZER_ID
            if name not in encoded:
                encoded[name] = _encoded(socket, event)
            socket.sendMessage(*encoded[name])
    return True


@lru_cache(maxsize=2**13)
def _permit(router: Any, role_name: str, uri: str, action: str) -> Any:
    """The role's answer, if it is a yes and the URI is well formed. Roles never change."""
    role = router._roles.get(role_name)
    if type(role) is RouterRoleStaticAuth and message._URI_PAT_LOOSE_NON_EMPTY.match(uri):
        permit = role.authorize(None, uri, action, None)
        return permit["allow"] and permit
    return None


def _only_callee(registration: Any) -> Any:
    if registration is None or len(registration.observers) != 1:
        return None
    callee = registration.observers[0]
    return callee if _is_socket(callee) and not _has_limit(registration, callee) else None


def _has_limit(registration: Any, callee: Any) -> bool:
    extra = registration.observers_extra.get(callee)
    return bool(extra and extra.concurrency)


def _is_socket(session: Any) -> bool:
    return isinstance(session._transport, WampWebSocketServerProtocol)


def _encoded(socket: Any, raw: list[Any]) -> tuple[bytes, bool]:
    """A message that ends in packed arguments, in the socket's format, and whether it is binary."""
    name, codec = socket._serializer.SERIALIZER_ID, socket._serializer._serializer
    if name == "msgpack":
        return _encode(raw), True
    if name == BATCHED:
        packed = _encode(raw)
        return len(packed).to_bytes(4) + packed, True
    return codec.serialize(_decoded(raw)), codec.BINARY


def _decoded(raw: list[Any]) -> list[Any]:
    return [*raw[:-1], msgpack.unpackb(raw[-1])]
