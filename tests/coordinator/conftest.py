import pytest

from tests.coordinator.hall import Hall


@pytest.fixture
async def hall(players):
    hall = Hall(players)
    yield hall
    await hall.close()
