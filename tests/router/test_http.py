"""What the main port takes of a request: how much, and how slowly."""

import asyncio
import io

import aiohttp
import pytest
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport

from hexzones.protocol.limits import MESSAGE_BYTES
from hexzones_router.guards.http import BoundedChannel

FORM = {"Content-Type": "application/x-www-form-urlencoded"}


@pytest.mark.parametrize("chunked", [None, True])
@pytest.mark.parametrize(
    ("size", "status"), [(MESSAGE_BYTES, 405), (MESSAGE_BYTES + 2, 413), (8 * 2**20, 413)]
)
async def test_a_body_over_the_limit_gets_413(server, chunked, size, status):
    body = io.BytesIO(b"a&" * (size // 2))
    request = aiohttp.request("POST", server.url, data=body, headers=FORM, chunked=chunked)
    async with request as answer:
        assert answer.status == status


@pytest.mark.parametrize(
    "start",
    [
        b"Content-Length: 8388608\r\n\r\n",
        b"Content-Length: 8388608\r\nExpect: 100-continue\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\n800000\r\n" + b"a" * (MESSAGE_BYTES + 1),
    ],
    ids=["length", "expect", "chunked"],
)
async def test_the_refusal_does_not_wait_for_the_body(server, start):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(b"POST / HTTP/1.1\r\nHost: x\r\n" + start)
    assert (await reader.read()).startswith(b"HTTP/1.1 413 ")
    writer.close()


@pytest.mark.parametrize(
    ("start", "drip"),
    [
        (b"", b""),
        (b"GET / HTTP/1.1\r\nHost: ", b"x"),
        (b"POST / HTTP/1.1\r\nContent-Length: 99\r\n\r\n", b"x"),
    ],
)
def test_a_silent_or_trickling_connection_is_dropped_on_time(start, drip):
    channel, clock, transport = BoundedChannel(), Clock(), StringTransport()
    channel.timeOut, channel.callLater = 30, clock.callLater
    channel.makeConnection(transport)
    channel.dataReceived(start)
    for _ in range(30):
        assert not transport.disconnecting
        channel.dataReceived(drip)
        clock.advance(1)
    assert transport.disconnecting
