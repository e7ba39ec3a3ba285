import asyncio
import json
from contextlib import asynccontextmanager

import aiohttp


class Between:
    """Equal to any whole number in a range."""

    def __init__(self, low, high):
        self.low, self.high = low, high

    def __eq__(self, other):
        return type(other) is int and self.low <= other <= self.high

    def __repr__(self):
        return f"<from {self.low} to {self.high}>"


class Text:
    """Equal to any text that holds these words."""

    def __init__(self, words=""):
        self.words = words

    def __eq__(self, other):
        return isinstance(other, str) and other != "" and self.words in other

    def __repr__(self):
        return f"<text with {self.words!r}>"


NOT_OBJECTS = [
    b"{",
    b"[1, 2]",
    b"null",
    b"\xff\xfe",
    b'{"name": "\\ud800"}',
    b'{"a": NaN}',
    b"[" * 30_000,
]
TOO_LARGE = json.dumps({"name": "x" * 70_000}).encode()


class Browser:
    """Plain HTTP with a cookie jar. `address` is what a proxy in front would pass on."""

    def __init__(self, url, address=None):
        self.url = url
        self.http = aiohttp.ClientSession(
            url,
            connector=aiohttp.TCPConnector(force_close=True),
            cookie_jar=aiohttp.CookieJar(unsafe=True),
            headers={"X-Forwarded-For": address} if address else {},
        )

    async def request(self, method, path, body=None, headers=None, **options):
        """The status and the parsed answer. A body of bytes goes as it is."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body)
        headers = {"Content-Type": "application/json"} | (headers or {})
        async with self.http.request(method, path, data=data, headers=headers, **options) as answer:
            return answer.status, await answer.json()

    async def close(self):
        await self.http.close()


class Socket:
    """A WebSocket that reads all the time, as a browser's does."""

    def __init__(self, socket):
        self.socket = socket
        self.close_code = None
        """The server's. aiohttp replaces it if the server has not waited for the answer."""
        self._messages = asyncio.Queue()
        self._reading = asyncio.create_task(self._read())

    async def _read(self):
        while (frame := await self.socket.receive()).type is aiohttp.WSMsgType.TEXT:
            self._messages.put_nowait(frame.json())
        if frame.type is aiohttp.WSMsgType.CLOSE:
            self.close_code = frame.data
        self._messages.put_nowait(None)

    async def send(self, **message):
        await self.socket.send_json(message)

    async def next(self):
        """The next message, or None once the connection has ended."""
        return await asyncio.wait_for(self._messages.get(), 60)

    async def close(self):
        await self.socket.close()
        await self._reading


HANDSHAKE = {
    "Upgrade": "websocket",
    "Connection": "upgrade",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "A" * 22 + "==",
}


@asynccontextmanager
async def plain_connection(port, headers):
    """Sends `GET /` with each character of the headers as one byte. Gives reader and writer."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    try:
        writer.write(f"GET / HTTP/1.1\r\nHost: x\r\n{lines}\r\n".encode("latin-1"))
        yield reader, writer
    finally:
        writer.close()
