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
    start = 0
    while start < len(data):
        between_messages = self.state == WebSocketProtocol.STATE_OPEN and not (
            self.data or self.current_frame or self.inside_message or self.failedByMe
        )
        if not (frame := between_messages and unmasked(data, start)):
            _stock_read(self, data[start:])
            return
        if self.autoPingTimeoutCall and self.autoPingRestartOnAnyTraffic:
            self._cancelAutoPingTimeoutCall()
        self.onMessage(frame[0], data[start] == _FINAL | _BINARY)
        start = frame[1]


def unmasked(data: bytes, at: int) -> tuple[bytes, int] | None:
    """The payload and the end of the frame at `at`, if it is valid and holds a whole message.

    Frames of 64 KiB or more are left out, and with them any that passes a port's limit.
    """
    if len(data) < at + 6 or data[at] not in (_FINAL | _TEXT, _FINAL | _BINARY):
        return None
    length, start = data[at + 1] - _MASKED, at + 6
    if length == _TWO_BYTE_LENGTH:
        length, start = data[at + 2] << 8 | data[at + 3], at + 8
        if length <= _LONGEST_SHORT:
            return None
    elif not 0 < length <= _LONGEST_SHORT:
        return None
    end = start + length
    if len(data) < end:
        return None
    mask = (data[start - 4 : start] * (length // 4 + 1))[:length]
    payload = (int.from_bytes(data[start:end]) ^ int.from_bytes(mask)).to_bytes(length)
    return (payload, end) if data[at] == _FINAL | _BINARY or payload.isascii() else None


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
