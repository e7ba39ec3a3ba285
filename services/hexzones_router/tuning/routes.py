"""A plain call, its result and a plain event, routed with no Deferred and few objects.

The permissions and the tables are Crossbar's, and a client's call has already passed the guards.
Whatever is refused, or has an option that a move does not need, takes Crossbar's own way.
"""

from itertools import count
from typing import Any

from autobahn.wamp import message
from crossbar.router.dealer import Dealer
from crossbar.router.protocol import WampWebSocketServerProtocol
from crossbar.router.role import RouterRoleStaticAuth

from hexzones.protocol import wamp

Raw = list[Any]

_stock_route_call = Dealer.processCall
_publications = count(1)


def install() -> None:
    Dealer.processCall = _route_call


def route_from_service(session: Any, raw: Raw) -> bool:
    """Whether the message has been dealt with."""
    match raw:
        case [wamp.YIELD, int(request), options, list(args)] if options == {}:
            return _route_result(session, request, args)
        case [wamp.PUBLISH, _, dict(options), str(topic), list(args)]:
            return _route_event(session, options, topic, args)
    return False


def _route_call(dealer: Any, session: Any, call: message.Call) -> None:
    uri = call.procedure
    permit = not call.marshal_options() and _permit(dealer._router, session, uri, "call")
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
            _send(callee, [wamp.INVOCATION, request, registration.id, details, *payload])
            return
    _stock_route_call(dealer, session, call)


def _route_result(session: Any, request: int, args: Raw) -> bool:
    dealer = session._router._dealer
    pending = dealer._invocations.get(request)
    if pending is None or pending.canceled or not _is_socket(pending.caller):
        return False
    if pending.callee is not session or _has_limit(pending.registration, session):
        return False
    dealer._remove_invoke_request(pending)
    _send(pending.caller, [wamp.RESULT, pending.call.request, {}, args])
    return True


def _route_event(session: Any, options: dict[str, Any], topic: str, args: Raw) -> bool:
    router, audience = session._router, options.get("eligible_authid")
    excluded = options.get("exclude_authid", ())
    known = 1 + bool(audience) + bool(excluded)
    if options.get("exclude_me") is not False or len(options) != known:
        return False
    permit = _permit(router, session, topic, "publish")
    if not permit or permit["disclose"]:
        return False
    publication = next(_publications)
    for subscription in router._broker._subscription_map.match_observations(topic):
        details = {} if subscription.match == "exact" else {"topic": topic}
        event = [wamp.EVENT, subscription.id, publication, details, args]
        encoded: dict[str, bytes] = {}
        for receiver in tuple(subscription.observers):
            if (audience and receiver._authid not in audience) or receiver._authid in excluded:
                continue
            if not _is_socket(receiver):
                router.send(receiver, message.Event.parse(event))
                continue
            socket = receiver._transport
            codec, name = socket._serializer._serializer, socket._serializer.SERIALIZER_ID
            if name not in encoded:
                encoded[name] = codec.serialize(event)
            socket.sendMessage(encoded[name], codec.BINARY)
    return True


def _permit(router: Any, session: Any, uri: str, action: str) -> Any:
    """The role's answer, if it is a yes and the URI is well formed."""
    role = router._roles.get(session._authrole)
    if type(role) is RouterRoleStaticAuth and message._URI_PAT_LOOSE_NON_EMPTY.match(uri):
        permit = role.authorize(session, uri, action, None)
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


def _send(session: Any, raw: Raw) -> None:
    socket = session._transport
    codec = socket._serializer._serializer
    socket.sendMessage(codec.serialize(raw), codec.BINARY)
