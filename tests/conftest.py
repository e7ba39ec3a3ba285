import asyncio
import signal

import pytest

from tests.rig.club import running_club
from tests.rig.players import Players
from tests.rig.provider import Provider
from tests.rig.server import Server, running

# A shell's background job ignores SIGINT, and so would the programs that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

_FRAMED_BY_LOCALHOST = {"HEXZONES_EMBED_ORIGINS": "http://localhost:*"}
_PUSH_TO_MOCKS = {"HEXZONES_PUSH_HOSTS": "http://127.0.0.1:*"}
_SLOWEST = ("tests/test_install.py", "tests/marking/", "tests/operations/", "tests/browser/")


def pytest_collection_modifyitems(items):
    """The slowest files go first, so that no core stands idle while the last of them ends."""
    items.sort(key=lambda item: not item.nodeid.startswith(_SLOWEST))


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """One server for all tests that break nothing."""
    yield from running(
        tmp_path_factory, "--no-rate-limits", env=_FRAMED_BY_LOCALHOST | _PUSH_TO_MOCKS
    )


@pytest.fixture(scope="session")
def server(shared_server):
    """A second name, to be overridden. Parameters on this name would restart a server under it."""
    return shared_server


@pytest.fixture(scope="session")
def untuned_server(tmp_path_factory):
    """One server with no short cuts in its router. Its rate limits are on, for their tests."""
    env = _FRAMED_BY_LOCALHOST | {
        "HEXZONES_ROUTER_TUNING": "false",
        "HEXZONES_SERVICES": "auth,dispatcher,worker,league",
        "HEXZONES_TRUSTED_PROXIES": "127.0.0.1",
    }
    yield from running(tmp_path_factory, "--workers=1", env=env)


@pytest.fixture(scope="session")
def provider():
    with Provider() as provider:
        yield provider


@pytest.fixture(scope="session")
def club(tmp_path_factory, provider):
    yield from running_club(tmp_path_factory, provider)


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
