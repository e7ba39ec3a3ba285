"""A TCP relay on loopback that can go silent without closing anything."""

import asyncio
from contextlib import suppress
from typing import Self
from urllib.parse import urlsplit


class Relay:
    def __init__(self, target_url: str) -> None:
        self._port = urlsplit(target_url).port
        self._upward, self._downward = asyncio.Event(), asyncio.Event()
        self._pumps: set[asyncio.Task] = set()
        self.resume()

    async def __aenter__(self) -> Self:
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_: object) -> None:
        self._server.close()
        self.cut()

    def stall(self) -> None:
        self._upward.clear()
        self._downward.clear()

    def hold_replies(self) -> None:
        self._downward.clear()

    def resume(self) -> None:
        self._upward.set()
        self._downward.set()

    def cut(self) -> None:
        """Ends every connection, and loses what was held up."""
        for pump in self._pumps:
            pump.cancel()

    async def _relay(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        server_reader, server_writer = await asyncio.open_connection("127.0.0.1", self._port)
        self._pumps |= {
            asyncio.create_task(_pump(reader, server_writer, self._upward)),
            asyncio.create_task(_pump(server_reader, writer, self._downward)),
        }


async def _pump(
    reader: asyncio.StreamReader, writer: asyncio.StreamWriter, flowing: asyncio.Event
) -> None:
    try:
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                await flowing.wait()
                writer.write(data)
        await flowing.wait()
    finally:
        writer.close()
