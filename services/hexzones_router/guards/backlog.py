"""A client that does not read is dropped, and the size limit holds only for what clients send."""

from typing import Any

from autobahn.websocket.protocol import WebSocketProtocol
from crossbar.router.protocol import WampWebSocketServerProtocol

UNSENT_BYTES = 4 * 2**20
"""Or four messages of the largest size that a port accepts, if that is more."""


def install() -> None:
    WampWebSocketServerProtocol.sendMessage = _send_message


def _send_message(self: Any, payload: bytes, isBinary: bool = False) -> None:
    # Crossbar does not expect sending to raise, and would skip an event's other receivers.
    if self.state != WebSocketProtocol.STATE_OPEN:
        return
    socket = self.transport
    unsent = len(socket.dataBuffer) - socket.offset + socket._tempDataLen
    if unsent > UNSENT_BYTES and unsent > 4 * self.maxMessagePayloadSize:
        self.dropConnection(abort=True)
    else:
        self.sendFrame(opcode=2 if isBinary else 1, payload=payload)
