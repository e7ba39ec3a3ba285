"""Offers a service's messages to `routes` before Autobahn makes objects of them."""

from typing import Any

from autobahn.websocket.protocol import WebSocketProtocol
from crossbar.router.protocol import WampWebSocketServerProtocol

from hexzones.protocol import uris
from hexzones_router.tuning.routes import route_from_service

_take_any = WampWebSocketServerProtocol.onMessage


def install() -> None:
    WampWebSocketServerProtocol.onMessage = _take


def _take(self: Any, payload: bytes, isBinary: bool) -> None:
    session, serializer = self._session, self._serializer
    if session is None or session._authrole != uris.SERVICE:
        _take_any(self, payload, isBinary)
        return
    try:
        for raw in serializer._serializer.unserialize(payload):
            if not (session._session_id and route_from_service(session, raw)):
                session.onMessage(serializer.MESSAGE_TYPE_MAP[raw[0]].parse(raw))
    except Exception:
        self.log.failure("A service's message could not be routed")
        self._bailout(WebSocketProtocol.CLOSE_STATUS_CODE_INTERNAL_ERROR, "WAMP Internal Error")
