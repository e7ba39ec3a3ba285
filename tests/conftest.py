import asyncio
import signal

import pytest

from tests.rig.players import Players
from tests.rig.server import Server

# A shell's background job ignores SIGINT, and so would the programs that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for all tests that break nothing."""
    server = Server(tmp_path_factory.mktemp("server"), "--no-rate-limits")
    try:
        yield server.start()
    finally:
        server.stop()


@pytest.fixture
async def players(server):
    players = Players(server)
    yield players
    await players.close()


@pytest.fixture
def own_server(tmp_path_factory):
    """`await own_server(*flags, env={})` starts a server that this test may break."""
    servers = []

    async def start(*flags, **options):
        servers.append(Server(tmp_path_factory.mktemp("server"), *flags, **options))
        return await asyncio.to_thread(servers[-1].start)

    yield start
    for server in servers:
        server.stop()
