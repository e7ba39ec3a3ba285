"""What HAProxy needs to run `balancer/haproxy.cfg` on loopback, where there is no Docker."""

import asyncio
import os
import shutil
import socket
import struct
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any

HAPROXY = shutil.which("haproxy", path=f"{os.environ.get('PATH')}{os.pathsep}/usr/sbin")
CONFIG = Path(__file__).parents[2] / "balancer/haproxy.cfg"

_HEADER_BYTES, _IPV4, _ANSWER, _THE_NAME_ASKED = 12, 1, 0x8180, 0xC00C


class _Answers(asyncio.DatagramProtocol):
    def __init__(self, addresses: Sequence[str]) -> None:
        self._addresses = addresses

    def connection_made(self, transport: Any) -> None:
        self._transport = transport

    def datagram_received(self, query: bytes, asker: Any) -> None:
        question = query[_HEADER_BYTES : query.index(0, _HEADER_BYTES) + 5]
        found = self._addresses if int.from_bytes(question[-4:-2]) == _IPV4 else ()
        header = query[:2] + struct.pack("!5H", _ANSWER, 1, len(found), 0, 0)
        record = struct.pack("!3HIH", _THE_NAME_ASKED, _IPV4, 1, 0, 4)
        records = b"".join(record + socket.inet_aton(address) for address in found)
        self._transport.sendto(header + question + records, asker)


@asynccontextmanager
async def name_server(addresses: Sequence[str]) -> AsyncIterator[str]:
    """Answers every name with what `addresses` holds by then. Yields its own host and port."""
    transport, _ = await asyncio.get_running_loop().create_datagram_endpoint(
        lambda: _Answers(addresses), local_addr=("127.0.0.1", 0)
    )
    with closing(transport):
        yield f"127.0.0.1:{transport.get_extra_info('sockname')[1]}"
