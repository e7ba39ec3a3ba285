"""The network between one service and one router, as a relay that a run can break."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress


class Link:
    def __init__(self, host: str, port: int) -> None:
        self._router = host, port
        self._ends: set[asyncio.StreamWriter] = set()
        self._refuses = False
        self._carries = asyncio.Event()
        self._carries.set()

    @property
    def is_in_use(self) -> bool:
        return bool(self._ends)

    async def listen(self, port: int) -> asyncio.Server:
        return await asyncio.start_server(self._relay, "127.0.0.1", port)

    @contextmanager
    def cut(self) -> Iterator[None]:
        """Both ends learn of it at once, and new connections fail."""
        self._refuses = True
        for end in self._ends:
            end.transport.abort()
        try:
            yield
        finally:
            self._refuses = False

    @contextmanager
    def silenced(self) -> Iterator[None]:
        """Nothing gets through and nobody is told. What was held up arrives afterwards."""
        self._carries.clear()
        try:
            yield
        finally:
            self._carries.set()

    async def _relay(self, reader: asyncio.StreamReader, near: asyncio.StreamWriter) -> None:
        ends = {near}
        with suppress(OSError, asyncio.CancelledError):
            await self._carries.wait()
            far_reader, far = await asyncio.open_connection(*self._router)
            ends.add(far)
            if not self._refuses:
                self._ends |= ends
                await asyncio.gather(self._pass(reader, far), self._pass(far_reader, near))
        self._ends -= ends
        for end in ends:
            end.close()

    async def _pass(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError):
            while (data := await reader.read(2**16)) and await self._carries.wait():
                writer.write(data)
                await writer.drain()
        await self._carries.wait()
        writer.close()
