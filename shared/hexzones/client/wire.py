"""A WebSocket that carries WAMP messages in MessagePack."""

import asyncio
import re
from collections.abc import Callable
from typing import Any
from urllib.parse import urljoin

import msgpack
from picows import (
    WSError,
    WSFrame,
    WSHandshakeError,
    WSListener,
    WSMsgType,
    WSTransport,
    WSUpgradeResponse,
    ws_connect,
)

from hexzones.protocol import limits
from hexzones.protocol.errors import Invalid, Unavailable

PING_SECONDS = 4
"""A wire that is silent this long is pinged, and closed after as long again without a pong."""

_MOST_REDIRECTS = 5
_LARGEST_FRAME = 32 * 2**20
_BATCH_BYTES = 8 * 2**10
"""Small enough that the router starts on a burst while the rest is still being written."""

Message = list[Any]


class Wire(WSListener):
    """A client's wire: each message goes out at once, and none may pass the size limit."""

    subprotocol = "wamp.2.msgpack"

    def __init__(self, on_message: Callable[[Message], None], on_close: Callable[[], None]) -> None:
        self._on_message, self._on_close = on_message, on_close
        self._socket: WSTransport | None = None
        self._fragments: list[bytes] = []
        self._pack = msgpack.Packer(buf_size=1024).pack

    async def open(self, url: str, seconds: float) -> None:
        try:
            async with asyncio.timeout(seconds):
                for _ in range(_MOST_REDIRECTS + 1):
                    try:
                        return await self._connect(url, seconds)
                    except WSHandshakeError as error:
                        url = _redirected(url, error.response)
        except OSError as error:
            raise Unavailable(f"Cannot reach {url}: {str(error) or 'no answer'}.") from None
        except (WSError, ValueError):
            raise Unavailable(f"What answers at {url} is not a Hexzones server.") from None
        raise Unavailable(f"{url} redirects more than {_MOST_REDIRECTS} times.")

    async def _connect(self, url: str, seconds: float) -> None:
        await ws_connect(
            lambda: self,
            url,
            extra_headers={"Sec-WebSocket-Protocol": self.subprotocol},
            websocket_handshake_timeout=seconds,
            enable_auto_ping=True,
            auto_ping_idle_timeout=PING_SECONDS,
            auto_ping_reply_timeout=PING_SECONDS,
            max_frame_size=_LARGEST_FRAME,
            max_redirects=0,  # It follows only those to `ws` URLs, and proxies name `https` ones.
            read_buffer_init_size=4096,
        )
        if self._socket is None:  # picows reports success if the other end hangs up unanswered.
            raise ConnectionResetError("it closed the connection")

    def send(self, message: Message) -> None:
        """Does nothing once the wire is closed."""
        try:
            packed = self._pack(message)
        except (TypeError, ValueError, OverflowError) as error:
            raise Invalid(f"The arguments cannot be sent: {error}.") from None
        if self._socket is not None:
            self._write(self._socket, packed)

    def close(self) -> None:
        socket, self._socket = self._socket, None
        if socket is not None:
            socket.disconnect(graceful=False)

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._socket = transport

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self._socket = None
        self._on_close()

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        kind = frame.msg_type
        if self._socket is None:
            return
        if kind == WSMsgType.BINARY and frame.fin:
            self._read(frame.get_payload_as_bytes())
        elif kind in (WSMsgType.BINARY, WSMsgType.CONTINUATION):
            self._fragments.append(frame.get_payload_as_bytes())
            if frame.fin:
                whole, self._fragments = b"".join(self._fragments), []
                self._read(whole)
        elif kind == WSMsgType.CLOSE:
            self.close()

    def _write(self, socket: WSTransport, packed: bytes) -> None:
        # The router would hang up, and the call would be repeated in vain.
        if len(packed) > limits.MESSAGE_BYTES:
            raise Invalid(f"A message is at most {limits.MESSAGE_BYTES // 1024} KiB.")
        socket.send(WSMsgType.BINARY, packed)

    def _read(self, packed: bytes) -> None:
        self._on_message(msgpack.unpackb(packed, strict_map_key=False))


def _redirected(url: str, answer: WSUpgradeResponse | None) -> str:
    """Where a refused handshake is to be tried next. Or it raises, with what the answer means."""
    if answer is None:
        raise Unavailable(f"What answers at {url} is not a Hexzones server.")
    status = f"{answer.status.value} {answer.status.phrase}"
    if answer.status in (301, 302, 303, 307, 308) and "Location" in answer.headers:
        target = re.sub("^http", "ws", urljoin(url, answer.headers["Location"]))
        if url.lower().startswith("wss:") and not target.startswith("wss:"):
            raise Unavailable(f"{url} redirects to {target}, which is not encrypted.")
        return target
    if answer.status in (502, 504):
        raise Unavailable(f"The proxy at {url} answers {status}: it cannot reach the server.")
    if answer.status in (401, 403, 429) or answer.status >= 500:
        raise Unavailable(f"{url} answers {status}.")
    raise Unavailable(f"What answers at {url} is not a Hexzones server ({status}).")


class BatchingWire(Wire):
    """A service's wire: what is sent in one turn of the event loop goes out in one write."""

    subprotocol = "wamp.2.msgpack.batched"

    def __init__(self, on_message: Callable[[Message], None], on_close: Callable[[], None]) -> None:
        super().__init__(on_message, on_close)
        self._batch = bytearray()
        self._call_soon = asyncio.get_running_loop().call_soon

    def close(self) -> None:
        self._flush()
        super().close()

    def _write(self, socket: WSTransport, packed: bytes) -> None:
        batch = self._batch
        if not batch:
            self._call_soon(self._flush)
        batch += len(packed).to_bytes(4)
        batch += packed
        if len(batch) > _BATCH_BYTES:
            self._flush()

    def _flush(self) -> None:
        if self._batch and self._socket is not None:
            self._socket.send(WSMsgType.BINARY, self._batch)
        self._batch.clear()

    def _read(self, packed: bytes) -> None:
        start = 0
        while start < len(packed):
            end = start + 4 + int.from_bytes(packed[start : start + 4])
            self._on_message(msgpack.unpackb(packed[start + 4 : end], strict_map_key=False))
            start = end
