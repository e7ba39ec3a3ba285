"""A connection sends only what its part in WAMP calls for, and in order. Or it is ended.

Crossbar takes an ERROR from anyone as the answer to anyone's call. It asks the authenticator once
for every AUTHENTICATE, and after two that succeed it never forgets the session.
"""

from typing import Any

from autobahn.wamp import message
from autobahn.websocket.protocol import WebSocketProtocol
from crossbar.router.session import RouterSession

from hexzones.protocol import uris

JOINS_PER_CONNECTION = 10

_FROM_CLIENTS = frozenset(
    {message.Call, message.Cancel, message.Subscribe, message.Unsubscribe, message.Goodbye}
    | {message.Publish, message.Register}  # For the roles to refuse, with their own error.
)


def install() -> None:
    take = RouterSession.onMessage

    def take_in_order(session: Any, msg: Any) -> None:
        if _is_in_order(session, type(msg)):
            take(session, msg)
        elif not session._transport.failedByMe:
            reason = f"{type(msg).__name__.upper()} is not expected here."
            session._transport._fail_connection(
                WebSocketProtocol.CLOSE_STATUS_CODE_PROTOCOL_ERROR, reason
            )

    RouterSession.awaited, RouterSession.joins = message.Hello, 0
    RouterSession.onMessage = take_in_order


def _is_in_order(session: Any, kind: type) -> bool:
    if session._session_id is not None:
        session.awaited = message.Hello
        return kind in _FROM_CLIENTS or session._authrole == uris.SERVICE
    if kind is not session.awaited:
        return False
    if kind is message.Hello:
        session.awaited, session.joins = message.Authenticate, session.joins + 1
    else:
        session.awaited = None
    return bool(session.joins <= JOINS_PER_CONNECTION)
