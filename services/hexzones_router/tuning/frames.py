"""WebSocket frames, in the plain case: one whole message in a frame.

A frame is written just before the reactor waits again, with all the others for that socket. Twisted
would first ask the kernel whether it may write, and afterwards tell it that it no longer wants to.
"""

from typing import Any

from autobahn.websocket.protocol import WebSocketProtocol
from crossbar.router.protocol import WampWebSocketServerProtocol
from twisted.internet import reactor, tcp

_TEXT, _BINARY = 1, 2
_FINAL = _MASKED = 0x80
_LONGEST_SHORT, _TWO_BYTE_LENGTH, _EIGHT_BYTE_LENGTH = 125, 126, 127

_stock_read = WampWebSocketServerProtocol.dataReceived
_stock_send = WampWebSocketServerProtocol.sendFrame
_written: set[Any] = set()


def install() -> None:
    WampWebSocketServerProtocol.dataReceived = _read
    WampWebSocketServerProtocol.sendFrame = _send
    run_timers = reactor.runUntilCurrent

    def run_timers_and_write() -> None:
        run_timers()
        while _written:
            _flush(_written.pop())

    reactor.runUntilCurrent = run_timers_and_write


def _read(self: Any, data: bytes) -> None:
    between_messages = self.state == WebSocketProtocol.STATE_OPEN and not (
        self.data or self.current_frame or self.inside_message
    )
    if between_messages and not self.autoPingRestartOnAnyTraffic and (payload := unmasked(data)):
        self.onMessage(payload, data[0] == _FINAL | _BINARY)
    else:
        _stock_read(self, data)


def unmasked(data: bytes) -> bytes | None:
    """The payload, if `data` is exactly one valid frame with a whole message of under 256 bytes."""
    if len(data) < 6 or data[0] not in (_FINAL | _TEXT, _FINAL | _BINARY) or data[1] < _MASKED:
        return None
    length, start = data[1] - _MASKED, 6
    if length > _LONGEST_SHORT:
        if length != _TWO_BYTE_LENGTH or data[2] or data[3] <= _LONGEST_SHORT:
            return None
        length, start = data[3], 8
    if len(data) != start + length:
        return None
    mask = (data[start - 4 : start] * (length // 4 + 1))[:length]
    payload = (int.from_bytes(data[start:]) ^ int.from_bytes(mask)).to_bytes(length)
    return payload if data[0] == _FINAL | _BINARY or payload.isascii() else None


def _send(self: Any, opcode: int, payload: bytes = b"", **unusual: Any) -> None:
    socket = self.transport
    if unusual or opcode > _BINARY or type(socket) is not tcp.Server:
        _stock_send(self, opcode, payload, **unusual)
        return
    length = len(payload)
    if length <= _LONGEST_SHORT:
        head = bytes((_FINAL | opcode, length))
    elif length < 2**16:
        head = bytes((_FINAL | opcode, _TWO_BYTE_LENGTH, length >> 8, length & 0xFF))
    else:
        head = bytes((_FINAL | opcode, _EIGHT_BYTE_LENGTH)) + length.to_bytes(8)
    socket._tempDataBuffer += head, payload
    socket._tempDataLen += len(head) + length
    _written.add(socket)


def _flush(socket: Any) -> None:
    """What cannot be written now, and any failure, is left to the reactor."""
    if not socket.connected or socket._aborting:
        return
    if socket.disconnecting or socket.doWrite() or socket.dataBuffer:
        socket.startWriting()
