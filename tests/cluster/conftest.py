import pytest

from tests.rig.players import Players


@pytest.fixture
async def sides(server):
    """A `Players` for each router."""
    sides = [Players(door) for door in server.routers]
    yield sides
    for side in sides:
        await side.close()
