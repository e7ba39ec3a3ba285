"""An HTTP request is small and comes in good time, or its connection is ended.

Twisted takes a body of any size and parses it as a form before a page can refuse it. It also
starts its timeout again at every byte, so a client that trickles can stay for ever.
"""

import json
from typing import Any

from twisted.web import http

from hexzones.protocol import limits

_LINGER_SECONDS = 5

# In Engine.IO's shape: only its clients have a reason to send a body.
_BODY = json.dumps({"code": 3, "message": f"A message is at most {limits.MESSAGE_BYTES} bytes."})
_REFUSAL = (
    "HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Type: application/json\r\n"
    f"Content-Length: {len(_BODY)}\r\n\r\n{_BODY}"
).encode()


def install() -> None:
    http.HTTPChannel = BoundedChannel


class _TooLarge(Exception):
    pass


class BoundedChannel(http.HTTPChannel):  # type: ignore[misc]
    _is_refused = False

    def resetTimeout(self) -> None:
        """The timeout runs from the last answer until the next request is whole."""

    def dataReceived(self, data: bytes) -> None:
        if self._is_refused:
            return
        try:
            super().dataReceived(data)
        except _TooLarge:
            self._refuse()

    def _maybeChooseTransferDecoder(self, header: bytes, data: bytes) -> Any:
        """Called for each header. The decoder keeps the `handleContentChunk` that it finds now."""
        request = self.requests[-1]
        request.handleContentChunk, request._parsePOSTFormSubmission = self._keep, False
        return super()._maybeChooseTransferDecoder(header, data)

    def allHeadersReceived(self) -> None:
        if (self.length or 0) > limits.MESSAGE_BYTES:
            raise _TooLarge
        super().allHeadersReceived()

    def _keep(self, chunk: bytes) -> None:
        content = self.requests[-1].content
        if content.tell() + len(chunk) > limits.MESSAGE_BYTES:
            raise _TooLarge
        content.write(chunk)

    def _refuse(self) -> None:
        """Closing at once would reset a client that is still sending, before it read the cause."""
        self._is_refused = True
        self.transport.write(_REFUSAL)
        self.transport.loseWriteConnection()
        self.setTimeout(_LINGER_SECONDS)
