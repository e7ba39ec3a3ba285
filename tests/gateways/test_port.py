"""Who may stay on the gateways' port."""

import asyncio
from contextlib import suppress

import aiohttp
import pytest
from aiohttp import web

from hexzones_gateway.port import listen
from tests.rig.server import free_port

SECONDS = 0.3


@pytest.fixture
async def port():
    async def echo_late(request):
        body = await request.read()
        await asyncio.sleep(2 * SECONDS)
        return web.Response(body=body)

    async def greet_late(request):
        await (socket := web.WebSocketResponse()).prepare(request)
        await asyncio.sleep(2 * SECONDS)
        await socket.send_str("Hello")
        return socket

    app = web.Application()
    app.add_routes([web.post("/", echo_late), web.get("/socket", greet_late)])
    runner = await listen(app, "127.0.0.1", port := free_port(), SECONDS)
    yield port
    await runner.cleanup()


@pytest.mark.parametrize(
    "sent",
    [
        b"",
        b"GET / HTTP/1.1\r\nHo",
        b"GET /none HTTP/1.1\r\nHost: x\r\n\r\nGET",
        b"POST / HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\nhalf",
        b"POST / HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n4\r\nhalf\r\n",
    ],
)
async def test_a_silent_or_half_sent_connection_is_dropped(port, sent):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(sent)
    with suppress(ConnectionResetError):
        await asyncio.wait_for(reader.read(), 20)
    assert reader.at_eof() or reader.exception()
    writer.close()


async def test_a_slow_answer_and_a_quiet_websocket_are_left_alone(port):
    async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http:
        async with http.post("/", data=b"whole", expect100=True) as answer:
            assert await answer.read() == b"whole"
        async with http.ws_connect("/socket") as socket:
            assert await socket.receive_str() == "Hello"
