"""Reads a message without Autobahn's bookkeeping, and offers a service's to `routes` first."""

from collections.abc import Iterator
from typing import Any

import msgpack
from autobahn.websocket.protocol import WebSocketProtocol
from crossbar.router.protocol import WampWebSocketServerProtocol

from hexzones.protocol import uris
from hexzones_router.tuning.routes import BATCHED, route_from_service

_stock_on_message = WampWebSocketServerProtocol.onMessage


def install() -> None:
    WampWebSocketServerProtocol.onMessage = _on_message


def _on_message(self: Any, payload: bytes, isBinary: bool) -> None:
    session, serializer = self._session, self._serializer
    if session is None or isBinary != serializer._serializer.BINARY:
        _stock_on_message(self, payload, isBinary)
        return
    try:
        if session._authrole == uris.SERVICE and serializer.SERIALIZER_ID == BATCHED:
            raws = _unrouted(session, payload)
        else:
            raws = serializer._serializer.unserialize(payload)
        for raw in raws:
            session.onMessage(serializer.MESSAGE_TYPE_MAP[raw[0]].parse(raw))
    except Exception as error:
        # Only the kind of error: its text may quote the message, and so a password.
        self.log.warn("A message could not be routed: {kind}", kind=type(error).__name__)
        self._bailout(WebSocketProtocol.CLOSE_STATUS_CODE_PROTOCOL_ERROR, "WAMP Protocol Error")


def _unrouted(session: Any, batch: bytes) -> Iterator[Any]:
    """Goes through a service's messages in order, and yields those that `routes` leaves."""
    start = 0
    while start < len(batch):
        end = start + 4 + int.from_bytes(batch[start : start + 4])
        packed, start = batch[start + 4 : end], end
        if not (session._session_id and route_from_service(session, packed)):
            yield msgpack.unpackb(packed)
