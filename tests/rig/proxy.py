import asyncio
from contextlib import suppress


class Proxy:
    """A link to a server that a test can break. `lose` holds the directions that go nowhere."""

    def __init__(self, server):
        self._target = server.port
        self._writers = []
        self.lose = set()

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        self.cut()

    def cut(self):
        """Closes the connections so far, and lets new ones through."""
        self.lose = set()
        while self._writers:
            self._writers.pop().transport.abort()

    async def _connect(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
        self._writers += [writer, far_writer]
        await asyncio.gather(
            self._pass(reader, far_writer, "requests"), self._pass(far_reader, writer, "replies")
        )

    async def _pass(self, reader, writer, direction):
        with suppress(OSError):
            while data := await reader.read(65536):
                if direction not in self.lose:
                    writer.write(data)
        if direction not in self.lose:
            writer.close()
