"""Reads a message without Autobahn's bookkeeping, and offers a service's to `routes` first."""

from typing import Any

from autobahn.websocket.protocol import WebSocketProtocol
from crossbar.router.protocol import WampWebSocketServerProtocol

from hexzones.protocol import uris
from hexzones_router.tuning.routes import route_from_service

_stock_on_message = WampWebSocketServerProtocol.onMessage


def install() -> None:
    WampWebSocketServerProtocol.onMessage = _on_message


def _on_message(self: Any, payload: bytes, isBinary: bool) -> None:
    session, codec = self._session, self._serializer._serializer
    if session is None or isBinary != codec.BINARY:
        _stock_on_message(self, payload, isBinary)
        return
    try:
        for raw in codec.unserialize(payload):
            from_service = session._authrole == uris.SERVICE and session._session_id
            if not (from_service and route_from_service(session, raw)):
                session.onMessage(self._serializer.MESSAGE_TYPE_MAP[raw[0]].parse(raw))
    except Exception as error:
        # Only the kind of error: its text may quote the message, and so a password.
        self.log.warn("A message could not be routed: {kind}", kind=type(error).__name__)
        self._bailout(WebSocketProtocol.CLOSE_STATUS_CODE_PROTOCOL_ERROR, "WAMP Protocol Error")
