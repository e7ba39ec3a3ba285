import asyncio
from contextlib import asynccontextmanager

import aiohttp
from aiohttp import web

from hexzones_gateway import refusals, sockets
from hexzones_gateway.acting import Actors
from tests.gateways.outside.wire import Browser, Socket
from tests.gateways.stand_in import StandIn
from tests.rig.players import eventually


@asynccontextmanager
async def serving(attend):
    """Gives `connect(address)`. At the end, aiohttp cancels what still runs almost at once."""
    host, app = StandIn(), web.Application()
    served = sockets.Sockets(host, app)

    async def accept(request):
        return await served.serve(request, request.query["address"], attend)

    refusals.install(app, Actors(host))
    refusals.claim(app, [""], "message")
    app.router.add_get("/", accept)
    await (runner := web.AppRunner(app, shutdown_timeout=0.001)).setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    browser = Browser(f"http://127.0.0.1:{runner.addresses[0][1]}")

    async def connect(address):
        return Socket(await browser.http.ws_connect("/", params={"address": address}))

    try:
        yield connect
    finally:
        await runner.cleanup()
        await browser.close()


async def listen(socket):
    async for _ in socket.frames():
        pass


async def test_a_gateway_that_stops_lets_each_connection_end_its_games():
    ended = []

    async def attend(socket):
        await listen(socket)
        await asyncio.sleep(0.2)  # Stands for a slow journal.
        ended.append(socket)

    async with serving(attend) as connect:
        await connect("a")

    assert len(ended) == 1


async def test_one_address_holds_only_so_many_sockets(monkeypatch):
    async def is_admitted():
        try:
            return await connect("a")
        except aiohttp.WSServerHandshakeError as error:
            assert error.status == 429
            return False

    monkeypatch.setattr(sockets, "OPEN_FROM_ONE_ADDRESS", 2)
    async with serving(listen) as connect:
        first, _ = await connect("a"), await connect("a")
        assert not await is_admitted()
        await connect("b")

        await first.close()

        await eventually(is_admitted)
