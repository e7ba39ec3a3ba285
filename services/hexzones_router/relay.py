"""Passes `/socket.io/` on to the gateway, so that bots find it on the main port too."""

import json
from typing import Any

from twisted.internet.endpoints import HostnameEndpoint, connectProtocol
from twisted.internet.protocol import Protocol
from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET

from hexzones.service.addresses import VOUCHER, client_address, voucher
from hexzones.service.settings import Settings

_OWN_HEADERS = {b"connection", b"content-length", b"transfer-encoding", b"expect"}
_LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_CONNECT_SECONDS = 5


class RelaySettings(Settings):
    gateway_host: str | None = None
    """Where the router reaches the gateway, if that is on another machine."""


class Relay(Resource):  # type: ignore[misc]
    """Takes over the client's connection for one request, or for the life of a WebSocket."""

    isLeaf = True

    def __init__(self) -> None:
        super().__init__()
        self._settings = RelaySettings()

    def render(self, request: Any) -> Any:
        from twisted.internet import reactor  # Crossbar has chosen one by now.

        settings, body = self._settings, request.content.read()
        if "gateway" not in settings.services or request.postpath not in ([], [b""]):
            return _refusal(request, 404, "There is no Socket.IO gateway here.")
        gone: list[Any] = []
        request.notifyFinish().addErrback(gone.append)

        def connected(gateway: _End) -> None:
            if gone:
                gateway.transport.loseConnection()
            else:
                gateway.transport.write(self._head(request, len(body)) + body)
                _splice(request, gateway)

        def failed(_: Any) -> None:
            if not gone:
                request.write(_refusal(request, 503, "The gateway does not answer; try again."))
                request.finish()

        host = settings.gateway_host or _LOOPBACK.get(settings.host, settings.host)
        endpoint = HostnameEndpoint(reactor, host, settings.gateway_port, _CONNECT_SECONDS)
        connectProtocol(endpoint, _End()).addCallbacks(connected, failed)
        return NOT_DONE_YET

    def _head(self, request: Any, length: int) -> bytes:
        headers, secret = request.requestHeaders, self._settings.secret.get_secret_value()
        forwarded = b",".join(headers.getRawHeaders(b"X-Forwarded-For", [])).decode("latin-1")
        peer = request.getClientAddress().host
        address = client_address(peer, forwarded, self._settings.trusted_proxies)
        headers.setRawHeaders(VOUCHER, [voucher(address, secret)])
        _, mark, query = request.uri.partition(b"?")
        lines = [
            b"%s /socket.io/%s%s HTTP/1.1" % (request.method, mark, query),
            # With `close`, the gateway reads no second request that the relay has not seen.
            b"Connection: upgrade, close"
            if headers.hasHeader(b"Upgrade")
            else b"Connection: close",
            b"Content-Length: %d" % length,
        ]
        for name, values in headers.getAllRawHeaders():
            if name.lower() not in _OWN_HEADERS:
                lines += [b"%s: %s" % (name, value) for value in values]
        return b"\r\n".join([*lines, b"", b""])


class _End(Protocol):  # type: ignore[misc]
    """What arrives here leaves by `other`."""

    other: Any = None

    def dataReceived(self, data: bytes) -> None:
        self.other.write(data)

    def connectionLost(self, reason: Any = None) -> None:
        if self.other is not None:
            self.other.unregisterProducer()
            self.other.loseConnection()


def _splice(request: Any, gateway: _End) -> None:
    """Each side reads only as fast as the other writes, so nothing piles up here."""
    client, channel = _End(), request.channel
    channel.setTimeout(None)
    transport, channel.transport = channel.transport, None
    transport.unregisterProducer()
    if hasattr(transport, "wrappedProtocol"):
        transport.wrappedProtocol = client
    elif hasattr(transport.protocol, "wrappedProtocol"):
        transport.protocol.wrappedProtocol = client
    else:
        transport.protocol = client
    client.other, gateway.other = gateway.transport, transport
    for end, other in ((transport, gateway.transport), (gateway.transport, transport)):
        end.setTcpNoDelay(True)
        end.registerProducer(other, True)
    transport.resumeProducing()


def _refusal(request: Any, status: int, message: str) -> bytes:
    request.setResponseCode(status)
    request.setHeader("Content-Type", "application/json")
    return json.dumps({"code": 3, "message": message}).encode()
