import asyncio
import re
from contextlib import suppress


class ReverseProxy:
    """Serves a server under `prefix`, which it strips, as nginx does.

    While `answer` is set, such as to `502 Bad Gateway`, every request gets that instead.
    """

    def __init__(self, server, prefix="", *, answer=None, tls=None, port=0):
        self._target, self._prefix, self._tls = server.port, prefix, tls
        self._port, self._writers = port, []
        self.answer = answer
        self.asked = []
        """The path of each request, in order."""

    async def __aenter__(self):
        self._listener = await asyncio.start_server(
            self._serve, "127.0.0.1", self._port, ssl=self._tls
        )
        port = self._listener.sockets[0].getsockname()[1]
        self.origin = f"{'https' if self._tls else 'http'}://127.0.0.1:{port}"
        self.url = self.origin + self._prefix
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        self.lose_server()

    def lose_server(self):
        self.answer = "502 Bad Gateway"
        while self._writers:
            self._writers.pop().transport.abort()

    async def _serve(self, reader, writer):
        self._writers.append(writer)
        with suppress(OSError, asyncio.IncompleteReadError):
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            self.asked.append(path := head.split()[1])
            is_ours = path.startswith(self._prefix + "/")
            if answer := self.answer or (not is_ours and "404 Not Found"):
                writer.write(f"HTTP/1.1 {answer}\r\nConnection: close\r\n".encode())
                writer.write(b"Content-Length: 0\r\n\r\n")
            else:
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
                head = re.sub("(?i)Connection: keep-alive\r", "Connection: close\r", head)
                far_writer.write(head.replace(self._prefix + "/", "/", 1).encode())
                await asyncio.gather(pass_on(reader, far_writer), pass_on(far_reader, writer))
        writer.close()


async def pass_on(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
    writer.close()
