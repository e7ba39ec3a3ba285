from uuid import uuid4

import pytest

from hexzones.service.store import open_database


@pytest.fixture
def scratch_url(server):
    """An empty database beside the shared server's own."""
    return f"{server.settings.mongo.rpartition('/')[0]}/scratch{uuid4().hex}"


@pytest.fixture
async def scratch(scratch_url):
    database = open_database(scratch_url, 60)
    yield database
    await database.client.drop_database(database.name)
    await database.client.close()
