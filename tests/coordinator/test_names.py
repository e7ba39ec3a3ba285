"""Handing a name from one connection to the next, with the server's database but no sockets."""

import asyncio
from types import SimpleNamespace

import pytest

from hexzones.protocol.errors import Taken
from hexzones_gateway.coordinator import names
from tests.rig.players import new_id


@pytest.fixture
async def hold(server, monkeypatch):
    monkeypatch.setattr(names, "_HANDOVER_PAUSE", 0)
    database, user = server.database(), new_id()
    register = names.Names(
        SimpleNamespace(instance="test", database=database, serve=lambda _: None)
    )
    yield lambda: register.hold(user, None, "127.0.0.1", may_lock=False)
    await database["coordinator_names"].delete_one({"_id": user})
    await database.client.close()


async def test_a_returning_bot_waits_while_its_last_connection_is_signed_out(hold, monkeypatch):
    async def take():
        async with hold():
            pass

    async with hold() as mark_leaving:
        with pytest.raises(Taken):
            await take()
        mark_leaving()
        looks, look = asyncio.Queue(), names.Names._use_of

        def counted(*arguments):
            looks.put_nowait(None)
            return look(*arguments)

        monkeypatch.setattr(names.Names, "_use_of", counted)
        returning = asyncio.create_task(take())
        while looks.qsize() <= names._HANDOVER_TRIES and not returning.done():
            await asyncio.sleep(0)
    await returning
