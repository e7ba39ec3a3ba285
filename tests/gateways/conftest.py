import pytest

from tests.gateways.outside.hexode import Hexode
from tests.gateways.outside.reversi import Reversi
from tests.gateways.outside.tictactoe import TicTacToe
from tests.gateways.outside.wire import Browser
from tests.rig.players import Inbox


class Outside:
    """Makes clients of the gateway's port, and closes them afterwards."""

    def __init__(self, url):
        self._url, self.clients = url, []

    def browser(self, address=None, kind=Browser):
        self.clients.append(kind(self._url, address))
        return self.clients[-1]

    async def hexode(self, address=None):
        return await self.browser(address, Hexode).register()

    async def reversi(self, address=None):
        return await self.browser(address, Reversi).connect()

    async def tictactoe(self, address=None):
        return await self.browser(address, TicTacToe).open()


@pytest.fixture
async def outside(server):
    outside = Outside(server.gateway_url)
    yield outside
    for client in outside.clients:
        await client.close()


@pytest.fixture
async def final_state(players):
    """`await final_state()` is the end of the test's game of Reversi, as a watcher sees it."""
    watcher, rooms = await players.guest(), Inbox()
    await watcher.subscribe("lobby.update", rooms)

    async def wait():
        options = {"size": 8, "passes": False}  # Another test's league may still start games.
        started = await rooms.first(kind="othello", options=options, status="started")
        await rooms.first(id=started["id"], status="over")
        return await watcher.call(f"game.{started['id']}.state")

    return wait
